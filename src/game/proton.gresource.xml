<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise/hook">
    <file>version.dll</file>
  </gresource>
</gresources>
