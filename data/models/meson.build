bundled_models = []
foreach name : ['green-fruit.safetensors', 'strawsnake.safetensors', 'README.md']
  bundled_models += import('fs').copyfile(name, install: true, install_dir: data_dir / 'models')
endforeach
