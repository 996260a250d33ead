scripts += {'segment': files('test_segment.py')}
