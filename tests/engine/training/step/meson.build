tests += {'golden-training': files('test-golden-training.c')}
