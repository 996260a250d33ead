ui_sources += files(
  'rind-application.c',
  'rind-flag-list.c',
  'rind-job-bar.c',
  'rind-label-panel.c',
  'rind-launch.c',
  'rind-list-row.c',
  'rind-model-chooser.c',
  'rind-opener.c',
  'rind-photo-row.c',
  'rind-photo-sidebar.c',
  'rind-preferences.c',
  'rind-rename-dialog.c',
  'rind-review-bar.c',
  'rind-settings.c',
  'rind-shape-list.c',
  'rind-side-panel.c',
  'rind-stage.c',
  'rind-trouble-bar.c',
  'rind-widgets.c',
  'rind-main-window.c',
  'rind-workspace-view.c',
)
ui_sources += gnome.compile_resources('window-resources', '../../resources/window/window.gresource.xml',
  source_dir: ['../../resources/window', '../../data/desktop'],
  c_name: 'rind_window',
)
ui_deps += dependency('yaml-0.1')
ui_sources += schemas
