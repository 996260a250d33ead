<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/inspector">
    <file>rind-table-view.ui</file>
  </gresource>
</gresources>
