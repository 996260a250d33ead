scripts += {'window-extract': files('test_dialogs.py')}
