app_sources += files(
  'rind-document-edits.c',
  'rind-document.c',
  'rind-folder-memory.c',
  'rind-history.c',
  'rind-journal.c',
  'rind-label-list.c',
  'rind-label-source.c',
  'rind-packing.c',
  'rind-relabel.c',
  'rind-saver.c',
  'rind-shelf.c',
  'rind-store.c',
  'rind-supply.c',
  'rind-workspace-jobs.c',
  'rind-workspace-open.c',
  'rind-workspace.c',
)
app_deps += dependency('libxxhash')
