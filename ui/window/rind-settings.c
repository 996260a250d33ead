/* Settings lie in a plain file rather than in dconf, which forgets them where there is no session bus: over SSH, or in
 * a container. */
#include "ui/window/rind-settings.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#include "engine/rind-paths.h"
#include "rind-config.h"

#define MAX_RECENT 8

static GSettings *
create_settings (void)
{
  g_autofree char *schema_dir = rind_dup_data_path ("desktop");
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "rind", "settings.ini", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (schema_dir, NULL, TRUE, &error);

  if (source == NULL)
    g_error ("Rind is not fully installed: %s", error->message);

  g_autoptr (GSettingsSchema) schema = g_settings_schema_source_lookup (source, RIND_APP_ID, FALSE);
  g_autoptr (GSettingsBackend) backend =
      g_keyfile_settings_backend_new (path, g_settings_schema_get_path (schema), "rind");

  return g_settings_new_full (schema, backend, NULL);
}

GSettings *
rind_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = create_settings ();
  return settings;
}

void
rind_settings_reset (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (rind_settings_get (), "settings-schema", &schema, NULL);

  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);

  for (char **key = keys; *key != NULL; key++)
    g_settings_reset (rind_settings_get (), *key);
}

GStrv
rind_settings_dup_recent (void)
{
  g_autoptr (GVariant) paths = g_settings_get_value (rind_settings_get (), "recent-folders");

  return g_variant_dup_bytestring_array (paths, NULL);
}

void
rind_settings_add_recent (const char *path)
{
  g_auto (GStrv) earlier = rind_settings_dup_recent ();
  const char *paths[MAX_RECENT] = { path };
  int n_paths = 1;

  if (g_strcmp0 (earlier[0], path) == 0)
    return;
  for (char **other = earlier; *other != NULL && n_paths < MAX_RECENT; other++)
    if (!g_str_equal (*other, path))
      paths[n_paths++] = *other;
  g_settings_set_value (rind_settings_get (), "recent-folders", g_variant_new_bytestring_array (paths, n_paths));
}
