#include "game/playback/rp-level-copy.h"

#include "game/link/rp-game-folder.h"
#include "model/chart/rp-chart-files.h"
#include "shared/rp-protocol.h"
#include "util/rp-file.h"

#define BORROWED_FOLDER "reprise-borrowed"

typedef struct
{
  RpChartFiles *files;
  const char *folder;
  GCancellable *cancellable;
  GHashTable *new_names; /* each name that was met, to the one for the game or to NULL */
} LevelCopy;

/* The copy gets the letter case that the chart gives it, or a new name if its own leads out of the
 * copy's folder. */
static gboolean
copy_asset (LevelCopy *self, const char *name, GError **error)
{
  g_autofree char *from_path = rp_chart_files_find (self->files, name);
  g_autofree char *to_path = g_canonicalize_filename (name, self->folder);
  g_autofree char *parent = NULL;
  g_autoptr (GFile) from = NULL, to = NULL;

  g_hash_table_insert (self->new_names, g_strdup (name), NULL);
  if (from_path == NULL)
    return TRUE;

  if (!rp_file_is_within (to_path, self->folder))
    {
      char *new_name = g_strdup_printf (BORROWED_FOLDER "/%u%s",
                                        g_hash_table_size (self->new_names), strrchr (name, '.'));

      g_hash_table_insert (self->new_names, g_strdup (name), new_name);
      g_free (to_path);
      to_path = g_build_filename (self->folder, new_name, NULL);
    }

  parent = g_path_get_dirname (to_path);
  from = g_file_new_for_path (from_path);
  to = g_file_new_for_path (to_path);
  return rp_file_make_directory (parent, error)
         && g_file_copy (from, to, G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS,
                         self->cancellable, NULL, NULL, error);
}

/* Returns the chart's text with the names that its assets have in the copy. */
static GBytes *
copy_assets (LevelCopy *self, GBytes *chart, GError **error)
{
  g_autoptr (GArray) names = rp_chart_find_file_names (chart);
  g_autoptr (GString) rewritten = g_string_new (NULL);
  gsize size;
  const char *text = g_bytes_get_data (chart, &size), *rest = text;

  for (guint i = 0; i < names->len; i++)
    {
      RpSpan quoted = g_array_index (names, RpSpan, i);
      g_autofree char *name = rp_chart_unquote_file_name (quoted);
      const char *new_name;

      if (!g_hash_table_contains (self->new_names, name) && !copy_asset (self, name, error))
        return NULL;

      new_name = g_hash_table_lookup (self->new_names, name);
      if (new_name == NULL)
        continue;

      g_string_append_len (rewritten, rest, quoted.start - rest);
      g_string_append_printf (rewritten, "\"%s\"", new_name);
      rest = quoted.start + quoted.length;
    }

  g_string_append_len (rewritten, rest, text + size - rest);
  return g_string_free_to_bytes (g_steal_pointer (&rewritten));
}

gboolean
rp_level_copy_to_game (const char *game_folder, const char *chart_path, GBytes *text,
                       GCancellable *cancellable, GError **error)
{
  g_autofree char *folder = rp_game_folder_dup_hook_path (game_folder, RP_LEVEL_COPY_FOLDER);
  g_autofree char *copy_path = g_build_filename (folder, RP_LEVEL_COPY_CHART, NULL);
  g_autoptr (GHashTable) new_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (RpChartFiles) files = rp_chart_files_new (chart_path, cancellable);
  g_autoptr (GBytes) rewritten = NULL;
  LevelCopy copy = { files, folder, cancellable, new_names };

  /* A run that was played on the copy itself. */
  if (rp_file_is_within (chart_path, folder))
    return TRUE;

  return rp_file_remove_tree (folder, error) && rp_file_make_directory (folder, error)
         && (rewritten = copy_assets (&copy, text, error)) != NULL
         && rp_file_publish (copy_path, rewritten, TRUE, error);
}
