configure_file(input: 'version-1.json', output: 'version-1.json', copy: true)
tests += {'labelme': files('test-labelme.c', '../../support/rind-test-review.c')}
scripts += {'labelme-files': files('test_labelme_files.py')}
