<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise/gl">
    <file>shaders/bloom.glsl</file>
    <file>shaders/pass-vertex.glsl</file>
    <file>shaders/pass.glsl</file>
  </gresource>
</gresources>
