tests += {'json': files('test-json.c'), 'number': files('test-number.c')}
tests += {'files': files('../test-files.c')}
