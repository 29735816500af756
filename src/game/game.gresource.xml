<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise/hook">
    <file alias="libreprise-hook.so">hook.so</file>
    <file alias="run">linux/run.sh</file>
  </gresource>
</gresources>
