ui_sources += files('rind-folder-field.c', 'rind-job-view.c')
ui_sources += gnome.compile_resources('jobs-resources', '../../resources/jobs/jobs.gresource.xml',
  source_dir: '../../resources/jobs',
  c_name: 'rind_jobs',
)
