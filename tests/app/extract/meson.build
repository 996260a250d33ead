tests += {'extract-stages': files('test-extract-stages.c')}
scripts += {'extract': files('test_extract.py')}
