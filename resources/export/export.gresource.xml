<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/export">
    <file>rind-export-dialog.ui</file>
  </gresource>
</gresources>
