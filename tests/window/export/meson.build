scripts += {'window-export': files('test_export.py')}
