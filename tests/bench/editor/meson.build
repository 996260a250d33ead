shared_module('loop-clock', 'loop-clock.c', dependencies: dependency('glib-2.0'))
