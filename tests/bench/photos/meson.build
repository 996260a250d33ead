executable('bench-pixels', 'bench-pixels.c', dependencies: io_dep)
executable('bench-folder', 'bench-folder.c', dependencies: app_dep)
