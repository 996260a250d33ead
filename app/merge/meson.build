app_sources += files('rind-merge.c', 'rind-merge-annotations.c', 'rind-work.c')
