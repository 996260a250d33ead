i18n.gettext('rind', preset: 'glib')
