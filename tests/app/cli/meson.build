scripts += {'command-line': files('test_command_line.py')}
