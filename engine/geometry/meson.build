engine_sources += files('rind-ring.c')

subdir('masks')
subdir('editing')
