scripts += {'convert': files('test_convert.py'), 'consumers': files('test_consumers.py')}
