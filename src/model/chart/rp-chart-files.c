#include "model/chart/rp-chart-files.h"

#include "util/rp-file-name.h"

char *
rp_chart_find_file (const char *chart_path, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (chart_path);
  g_autofree char *path = rp_file_find_in_any_case (folder, name);

  return path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path)
                                                                    : NULL;
}

char *
rp_chart_find_song (const char *chart_path, const char *name)
{
  static const char *const extensions[] = { "ogg", "mp3", "wav", "flac" };
  const char *dot = strrchr (name, '.');
  char *path = rp_chart_find_file (chart_path, name);

  for (guint i = 0; path == NULL && dot != NULL && i < G_N_ELEMENTS (extensions); i++)
    {
      g_autofree char *other = g_strdup_printf ("%.*s.%s", (int) (dot - name), name, extensions[i]);

      path = rp_chart_find_file (chart_path, other);
    }

  return path;
}
