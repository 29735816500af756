<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise/layouts">
    <file>arcade.json</file>
    <file>minimal.json</file>
    <file>neon.json</file>
    <file>paper.json</file>
    <file>studio.json</file>
  </gresource>
</gresources>
