tests += {'merge': files('test-merge.c', '../../support/rind-test-review.c')}
