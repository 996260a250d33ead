scripts += {'model-files': files('test_model_files.py')}
