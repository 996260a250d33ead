tests += {'json': files('test-json.c'), 'number': files('test-number.c')}
