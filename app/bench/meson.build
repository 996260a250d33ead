app_sources += files('rind-bench.c')
