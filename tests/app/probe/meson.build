tests += {'probe': files('test-probe.c')}
