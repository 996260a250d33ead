<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/canvas">
    <file>rind-canvas.ui</file>
  </gresource>
</gresources>
