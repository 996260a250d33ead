scripts += {'yolo': files('test_yolo.py')}
