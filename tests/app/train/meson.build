scripts += {'train': files('test_train.py')}
