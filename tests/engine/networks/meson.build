tests += {'golden': files('test-golden.c')}
