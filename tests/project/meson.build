scripts += {'project': files('test_project.py')}
