app_sources += files(
  'rind-document-edits.c',
  'rind-document.c',
  'rind-history.c',
  'rind-label-list.c',
  'rind-relabel.c',
)
