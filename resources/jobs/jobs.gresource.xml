<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/rind/Rind/jobs">
    <file>rind-folder-field.ui</file>
    <file>rind-job-message.ui</file>
    <file>rind-job-view.ui</file>
  </gresource>
</gresources>
