tests += {'merge': files('test-merge.c', '../../support/rind-test-review.c')}
scripts += {'merge-folders': files('test_merge_folders.py')}
