<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/inspector">
    <file>rind-contender-chooser.ui</file>
    <file>rind-gallery.ui</file>
    <file>rind-inspect-page.ui</file>
    <file>rind-occlusion-panel.ui</file>
    <file>rind-overview.ui</file>
    <file>rind-probe-panel.ui</file>
    <file>rind-summary-view.ui</file>
    <file>rind-table-view.ui</file>
    <file>rind-tables-view.ui</file>
  </gresource>
</gresources>
