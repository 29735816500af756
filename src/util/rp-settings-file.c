#include "util/rp-settings-file.h"

#include "util/rp-file.h"

char *
rp_settings_file_dup_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "reprise", "settings.ini", NULL);
}

GKeyFile *
rp_settings_file_load (GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *path = rp_settings_file_dup_path ();

  if (!g_file_test (path, G_FILE_TEST_EXISTS)
      || g_key_file_load_from_file (file, path, G_KEY_FILE_KEEP_COMMENTS, error))
    return g_steal_pointer (&file);

  rp_file_prefix_error (error, path);
  return NULL;
}

gboolean
rp_settings_file_save (GKeyFile *file, GError **error)
{
  g_autofree char *path = rp_settings_file_dup_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  gsize size;
  char *text = g_key_file_to_data (file, &size, NULL);
  g_autoptr (GBytes) contents = g_bytes_new_take (text, size);
  g_autofree char *target = rp_file_resolve (path);

  if (!rp_file_make_directory (folder, error))
    return FALSE;
  if (rp_file_publish (target, contents, TRUE, error))
    return TRUE;

  rp_file_prefix_error (error, path);
  return FALSE;
}
