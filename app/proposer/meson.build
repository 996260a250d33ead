app_sources += files('rind-proposal-cache.c', 'rind-proposer.c')
