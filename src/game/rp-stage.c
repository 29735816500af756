#include "game/rp-stage.h"

#include "chart/rp-chart-files.h"
#include "chart/rp-dialect.h"
#include "game/rp-game-folder.h"
#include "hook/rp-protocol.h"
#include "util/rp-file.h"

#define ASSET_PATTERN                                                                              \
  "\"[^\"\\n]{1,1024}\\.(?:ogg|mp3|wav|aiff?|flac|png|jpe?g|mp4|m4v|webm|mov|avi|mkv|ogv)\""

/* A chart is anyone's text, so only what lies below its own folder is taken. It gets the letter
 * case that the chart gives it. */
static gboolean
copy_asset (const char *chart_path, const char *to_folder, const char *name,
            GCancellable *cancellable, GError **error)
{
  g_autofree char *from_folder = g_path_get_dirname (chart_path);
  g_autofree char *found = rp_chart_find_file (chart_path, name);
  g_autofree char *from_path = rp_file_resolve (found != NULL ? found : chart_path);
  g_autofree char *to_path = g_canonicalize_filename (name, to_folder);
  g_autofree char *parent = g_path_get_dirname (to_path);
  g_autoptr (GFile) from = g_file_new_for_path (from_path);
  g_autoptr (GFile) to = g_file_new_for_path (to_path);

  if (found == NULL || !rp_file_is_within (from_path, from_folder)
      || !rp_file_is_within (to_path, to_folder))
    return TRUE;

  return rp_file_make_directory (parent, error)
         && g_file_copy (from, to, G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS,
                         cancellable, NULL, NULL, error);
}

gboolean
rp_stage_chart (const char *game_folder, const char *chart_path, GBytes *text,
                GCancellable *cancellable, GError **error)
{
  g_autofree char *stage = rp_game_folder_dup_hook_path (game_folder, RP_STAGE_FOLDER);
  g_autofree char *staged = g_build_filename (stage, RP_STAGED_CHART, NULL);
  g_autoptr (GRegex) asset = g_regex_new (ASSET_PATTERN, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  /* A run that was played on the staged copy itself. */
  if (rp_file_is_within (chart_path, stage))
    return TRUE;

  if (!rp_file_remove_tree (stage, error) || !rp_file_make_directory (stage, error)
      || !rp_file_publish (staged, text, TRUE, error))
    return FALSE;

  g_regex_match_full (asset, g_bytes_get_data (text, NULL), (gssize) g_bytes_get_size (text), 0, 0,
                      &match, NULL);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *quoted = g_match_info_fetch (match, 0);
      g_autofree char *name =
        g_strdelimit (rp_span_dup_string ((RpSpan){ quoted, strlen (quoted) }), "\\", '/');

      if (g_hash_table_add (seen, g_strdup (name))
          && !copy_asset (chart_path, stage, name, cancellable, error))
        return FALSE;
    }

  return TRUE;
}
