tests += {'inspect': [files('test-inspect.c'), document_fixture]}
