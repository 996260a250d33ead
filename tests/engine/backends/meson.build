tests += {'ops': files('rind-examples.c', 'test-ops.c')}
