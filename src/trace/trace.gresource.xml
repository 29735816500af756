<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise/trace">
    <file>adofai.schema</file>
    <file>container.schema</file>
    <file>crimsonland.schema</file>
  </gresource>
</gresources>
