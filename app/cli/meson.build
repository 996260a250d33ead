cli_sources = files(
  'rind-cli.c',
  'rind-command-bench.c',
  'rind-command-convert.c',
  'rind-command-evaluate.c',
  'rind-command-extract.c',
  'rind-command-merge.c',
  'rind-command-segment.c',
  'rind-command-train.c',
  'rind-command.c',
  'rind-evaluate-files.c',
  'rind-heap.c',
  'rind-terminal.c',
)
