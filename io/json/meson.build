io_sources += files('rind-json.c', 'rind-json-lexer.c', 'rind-json-reader.c', 'rind-json-writer.c', 'rind-number.c')
io_deps += dependency('yajl')
