#include "game/playback/rp-level-copy.h"

#include "game/link/rp-game-folder.h"
#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-chart.h"
#include "model/chart/rp-dialect.h"
#include "shared/rp-protocol.h"
#include "util/rp-file.h"

#define ASSET_PATTERN "\"[^\"\\n]{1,1024}\\.(?:" RP_CHART_FILE_EXTENSIONS ")\""
#define BORROWED_FOLDER "reprise-borrowed"

typedef struct
{
  const char *chart_path;
  const char *folder;
  GCancellable *cancellable;
  GHashTable *new_names;    /* each name that was met, to the one for the game or to NULL */
  GHashTable *read_folders; /* whose charts have been looked through */
  GHashTable *lent_files;   /* that those charts name below their own folder */
} LevelCopy;

/* The quoted names of sounds, pictures and videos, as RpSpans. */
static GArray *
find_asset_names (GBytes *chart)
{
  g_autoptr (GRegex) asset = g_regex_new (ASSET_PATTERN, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *names = g_array_new (FALSE, FALSE, sizeof (RpSpan));
  gsize size;
  const char *text = g_bytes_get_data (chart, &size);

  g_regex_match_full (asset, size > 0 ? text : "", (gssize) size, 0, 0, &match, NULL);
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      g_array_append_vals (names, &(RpSpan){ text + start, end - start }, 1);
    }

  return names;
}

static char *
dup_asset_name (RpSpan quoted)
{
  return g_strdelimit (rp_span_dup_string (quoted), "\\", '/');
}

static char *
resolve_asset (const char *chart_path, const char *name)
{
  g_autofree char *found = rp_chart_find_file (chart_path, name);

  return found != NULL ? rp_file_resolve (found) : NULL;
}

static void
note_lent_files (LevelCopy *self, const char *folder, const char *chart_name)
{
  g_autofree char *path = g_build_filename (folder, chart_name, NULL);
  g_autoptr (GBytes) text = rp_file_read (path, RP_CHART_MAX_SIZE, NULL);
  g_autoptr (GArray) names = text != NULL ? find_asset_names (text) : NULL;
  g_autoptr (GHashTable) met = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autofree char *name = dup_asset_name (g_array_index (names, RpSpan, i));
      g_autofree char *asset =
        g_hash_table_add (met, g_strdup (name)) ? resolve_asset (path, name) : NULL;

      if (asset != NULL && rp_file_is_within (asset, folder))
        g_hash_table_add (self->lent_files, g_steal_pointer (&asset));
    }
}

/* Whether a chart in `folder` or above it names the file. */
static gboolean
is_lent (LevelCopy *self, const char *path, const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autoptr (GDir) dir =
    g_hash_table_add (self->read_folders, g_strdup (folder)) ? g_dir_open (folder, 0, NULL) : NULL;
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL
         && !g_cancellable_is_cancelled (self->cancellable))
    if (rp_chart_has_extension (name))
      note_lent_files (self, folder, name);

  return g_hash_table_contains (self->lent_files, path)
         || (!g_str_equal (parent, folder) && is_lent (self, path, parent));
}

/* A chart is anyone's text, so only a level's files are taken: those below the chart's own folder,
 * and those that another chart uses below its own, as a stripped chart shares its source's. */
static gboolean
belongs_to_a_level (LevelCopy *self, const char *path)
{
  g_autofree char *own_folder = g_path_get_dirname (self->chart_path);
  g_autofree char *folder = g_path_get_dirname (path);

  return rp_file_is_within (path, own_folder) || is_lent (self, path, folder);
}

/* The copy gets the letter case that the chart gives it, or a new name if its own leads out of the
 * copy's folder. */
static gboolean
copy_asset (LevelCopy *self, const char *name, GError **error)
{
  g_autofree char *from_path = resolve_asset (self->chart_path, name);
  g_autofree char *to_path = g_canonicalize_filename (name, self->folder);
  g_autofree char *parent = NULL;
  g_autoptr (GFile) from = NULL, to = NULL;

  g_hash_table_insert (self->new_names, g_strdup (name), NULL);
  if (from_path == NULL || !belongs_to_a_level (self, from_path))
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
  g_autoptr (GArray) names = find_asset_names (chart);
  g_autoptr (GString) rewritten = g_string_new (NULL);
  gsize size;
  const char *text = g_bytes_get_data (chart, &size), *rest = text;

  for (guint i = 0; i < names->len; i++)
    {
      RpSpan quoted = g_array_index (names, RpSpan, i);
      g_autofree char *name = dup_asset_name (quoted);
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
  g_autoptr (GHashTable) read_folders =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) lent_files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GBytes) rewritten = NULL;
  LevelCopy copy = { chart_path, folder, cancellable, new_names, read_folders, lent_files };

  /* A run that was played on the copy itself. */
  if (rp_file_is_within (chart_path, folder))
    return TRUE;

  return rp_file_remove_tree (folder, error) && rp_file_make_directory (folder, error)
         && (rewritten = copy_assets (&copy, text, error)) != NULL
         && rp_file_publish (copy_path, rewritten, TRUE, error);
}
