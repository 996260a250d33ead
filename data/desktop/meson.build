# Rind carries its own compiled schema, so that it is found under any prefix and installing needs no further step.
schemas = custom_target('gschemas.compiled',
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir', '@OUTDIR@', meson.current_source_dir()],
  install: adwaita.found(),
  install_dir: data_dir / 'desktop',
)

if adwaita.found()
  install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
  foreach file : [['desktop', 'desktop', 'applications'], ['metainfo.xml', 'xml', 'metainfo']]
    i18n.merge_file(
      input: '@0@.@1@.in'.format(app_id, file[0]),
      output: '@0@.@1@'.format(app_id, file[0]),
      type: file[1],
      po_dir: meson.project_source_root() / 'po',
      install: true,
      install_dir: get_option('datadir') / file[2],
    )
  endforeach
endif
