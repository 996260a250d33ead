scripts += {'mask-files': files('test_mask_files.py')}
