foreach name : ['green-fruit.safetensors', 'strawsnake.safetensors', 'README.md']
  import('fs').copyfile(name, install: true, install_dir: data_dir / 'models')
endforeach
