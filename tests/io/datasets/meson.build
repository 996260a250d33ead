tests += {'outlines': files('test-outlines.c')}
scripts += {'cases': files('test_cases.py'), 'sources': files('test_sources.py')}
