#include "game/playback/rp-level-copy.h"

#include "game/link/rp-game-folder.h"
#include "model/chart/rp-chart-files.h"
#include "shared/rp-protocol.h"
#include "util/rp-file.h"

/* Each copy gets the letter case that the chart gives it. */
static gboolean
copy_files (GHashTable *paths, const char *folder, GCancellable *cancellable, GError **error)
{
  GHashTableIter iter;
  gpointer name, path;

  g_hash_table_iter_init (&iter, paths);
  while (g_hash_table_iter_next (&iter, &name, &path))
    {
      g_autofree char *to_path = g_canonicalize_filename (name, folder);
      g_autofree char *parent = g_path_get_dirname (to_path);
      g_autoptr (GFile) from = g_file_new_for_path (path), to = g_file_new_for_path (to_path);

      if (!rp_file_make_directory (parent, error)
          || !g_file_copy (from, to, G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS,
                           cancellable, NULL, NULL, error))
        return FALSE;
    }

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
rp_level_copy_to_game (const char *game_folder, const char *chart_path, GBytes *text,
                       GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = rp_game_folder_dup_hook_path (game_folder, RP_LEVEL_COPY_FOLDER);
  g_autofree char *copy_path = g_build_filename (folder, RP_LEVEL_COPY_CHART, NULL);
  g_autoptr (GHashTable) paths = NULL;
  g_autoptr (RpChartFiles) files = rp_chart_files_new (chart_path, cancellable);
  g_autoptr (GBytes) rewritten = NULL;

  /* A run that was played on the copy itself. */
  if (rp_file_is_within (chart_path, folder))
    return TRUE;

  rewritten = rp_chart_files_gather (files, text, &paths);
  return rp_chart_files_check (files, error) && rp_file_remove_tree (folder, error)
         && rp_file_make_directory (folder, error) && copy_files (paths, folder, cancellable, error)
         && rp_file_publish (copy_path, rewritten, TRUE, error);
}
