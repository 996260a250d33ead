tests += {'plot': files('test-plot.c')}
scripts += {'reports': files('test_reports.py')}
