app_sources += files(
  'rind-cases.c',
  'rind-columns.c',
  'rind-corrections.c',
  'rind-evaluation.c',
  'rind-survey.c',
  'rind-tables.c',
)
