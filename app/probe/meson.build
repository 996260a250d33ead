app_sources += files(
  'rind-leaf.c',
  'rind-probe-job.c',
  'rind-probe.c',
  'rind-sweep.c',
)
