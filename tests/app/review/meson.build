tests += {'review': files('test-review.c', '../../support/rind-test-review.c')}
