<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/merge">
    <file>rind-merge-dialog.ui</file>
  </gresource>
</gresources>
