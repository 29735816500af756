#include "library/core/rp-walk.h"

#include "library/core/rp-tufreplay-db.h"
#include "model/chart/rp-chart.h"
#include "model/formats/rp-replay-file.h"
#include "trace/rp-trace.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"
#include "util/rp-zip.h"

typedef struct
{
  RpWalk *walk;
  GHashTable *seen; /* paths of files and folders */
  GQueue folders;
  const char *excluded;
} Walker;

static void
add_unreadable (RpWalk *walk, const char *path, const GError *error)
{
  RpUnreadable unreadable = { g_string_chunk_insert (walk->strings, path),
                              g_intern_string (error->message) };

  g_array_append_val (walk->unreadable, unreadable);
}

gboolean
rp_walk_wants_file (const char *path)
{
  return rp_replay_has_extension (path) || rp_chart_has_extension (path)
         || rp_trace_has_extension (path) || rp_zip_has_extension (path)
         || rp_tufreplay_is_database (path);
}

gboolean
rp_walk_heeds_file (const char *path)
{
  return rp_walk_wants_file (path) || rp_tufreplay_is_log (path);
}

static void
visit_row (const char *path, const RpFileStatus *status, gpointer data)
{
  RpWalk *walk = data;
  RpFoundFile row = { g_string_chunk_insert (walk->strings, path), status->stamp,
                      status->modified };

  g_array_append_val (walk->replays, row);
}

static void
read_database (RpWalk *walk, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!rp_tufreplay_visit (path, visit_row, walk, &error))
    add_unreadable (walk, path, error);
}

static void
visit (const char *found_path, const RpFileStatus *status, gpointer data)
{
  Walker *walker = data;
  GArray *files = rp_replay_has_extension (found_path)  ? walker->walk->replays
                  : rp_trace_has_extension (found_path) ? walker->walk->traces
                                                        : walker->walk->charts;
  gboolean wanted = status->type == G_FILE_TYPE_DIRECTORY || rp_walk_wants_file (found_path);
  char *path;

  if (!wanted || g_hash_table_contains (walker->seen, found_path)
      || (walker->excluded != NULL && rp_file_is_within (found_path, walker->excluded)))
    return;

  path = g_string_chunk_insert (walker->walk->strings, found_path);
  g_hash_table_add (walker->seen, path);

  if (status->type == G_FILE_TYPE_DIRECTORY)
    g_queue_push_tail (&walker->folders, path);
  else if (status->type == G_FILE_TYPE_REGULAR && rp_tufreplay_is_database (path))
    read_database (walker->walk, path);
  else if (status->type == G_FILE_TYPE_REGULAR)
    {
      RpFoundFile file = { path, status->stamp, status->modified };

      g_array_append_val (files, file);
    }
}

static void
read_folder (Walker *walker, const char *folder)
{
  g_autoptr (GError) error = NULL;

  if (rp_folder_visit (folder, rp_walk_wants_file, visit, walker, &error))
    g_ptr_array_add (walker->walk->directories, (gpointer) folder);
  else
    add_unreadable (walker->walk, folder, error);
}

RP_DEFINE_COMPARE (compare_newest_first, RpFoundFile, modified, -1)

/* By identity rather than by path, as a folder can be mounted in two places. */
static gboolean
is_first_visit (GHashTable *visited, const char *folder)
{
  RpFileStatus status;

  return !rp_file_query (folder, &status, NULL)
         || g_hash_table_add (visited, g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                                                        status.id.volume, status.id.index));
}

RpWalk *
rp_walk_new (const char *const *roots, const char *excluded, GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  RpWalk *self = g_new0 (RpWalk, 1);
  Walker walker = { self, seen, G_QUEUE_INIT, excluded };
  const char *folder;

  self->replays = g_array_new (FALSE, FALSE, sizeof (RpFoundFile));
  self->charts = g_array_new (FALSE, FALSE, sizeof (RpFoundFile));
  self->traces = g_array_new (FALSE, FALSE, sizeof (RpFoundFile));
  self->unreadable = g_array_new (FALSE, FALSE, sizeof (RpUnreadable));
  self->directories = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  self->strings = g_string_chunk_new (65536);

  for (; *roots != NULL; roots++)
    {
      g_autoptr (GError) error = NULL;
      RpFileStatus status;
      gboolean exists = rp_file_query (*roots, &status, &error);

      if (exists)
        visit (*roots, &status, &walker);
      else
        add_unreadable (self, *roots, error);

      /* A missing folder is watched for its return, and a single file through its folder. */
      if (rp_walk_wants_file (*roots))
        {
          g_autofree char *parent = g_path_get_dirname (*roots);

          g_ptr_array_add (self->directories, g_string_chunk_insert (self->strings, parent));
        }
      else if (!exists)
        g_ptr_array_add (self->directories, g_string_chunk_insert (self->strings, *roots));
    }

  while ((folder = g_queue_pop_head (&walker.folders)) != NULL)
    if (!g_cancellable_is_cancelled (cancellable) && is_first_visit (visited, folder))
      read_folder (&walker, folder);

  g_array_sort (self->replays, compare_newest_first);
  return self;
}

void
rp_walk_free (RpWalk *self)
{
  g_array_unref (self->replays);
  g_array_unref (self->charts);
  g_array_unref (self->traces);
  g_array_unref (self->unreadable);
  g_ptr_array_unref (self->directories);
  g_string_chunk_free (self->strings);
  g_free (self);
}
