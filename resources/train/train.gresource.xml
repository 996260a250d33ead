<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/train">
    <file>rind-curve-view.ui</file>
    <file>rind-start-item.ui</file>
    <file>rind-train-button.ui</file>
    <file>rind-train-dialog.ui</file>
    <file>rind-train-form.ui</file>
    <file>rind-train-outcome.ui</file>
  </gresource>
</gresources>
