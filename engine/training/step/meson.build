engine_sources += files(
  'rind-batch.c',
  'rind-derive.c',
  'rind-objective.c',
  'rind-targets.c',
  'rind-trainer.c',
)
