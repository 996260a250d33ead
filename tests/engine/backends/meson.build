tests += {'ops': files('test-ops.c')}
