<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise/trace">
    <file>games/adofai.schema</file>
    <file>container.schema</file>
    <file>games/crimsonland.schema</file>
  </gresource>
</gresources>
