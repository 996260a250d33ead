<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/extract">
    <file>rind-extract-dialog.ui</file>
    <file>rind-pair-row.ui</file>
    <file>rind-stage-view.ui</file>
  </gresource>
</gresources>
