subdir('models')
subdir('sample')
subdir('desktop')
