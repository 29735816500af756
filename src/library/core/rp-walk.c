#include "library/core/rp-walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "model/chart/rp-chart.h"
#include "model/formats/rp-replay-file.h"
#include "trace/rp-trace.h"
#include "util/rp-file.h"

typedef struct
{
  RpWalk *walk;
  GHashTable *seen; /* paths of files and folders */
  GQueue folders;
  const char *excluded;
} Walker;

static void
add_unreadable (RpWalk *walk, const char *path, int code)
{
  RpUnreadable unreadable = { g_string_chunk_insert (walk->strings, path), g_strerror (code) };

  g_array_append_val (walk->unreadable, unreadable);
}

gboolean
rp_walk_wants_file (const char *path)
{
  return rp_replay_has_extension (path) || rp_chart_has_extension (path)
         || rp_trace_has_extension (path);
}

static void
visit (Walker *walker, const char *found_path, const GStatBuf *status)
{
  GArray *files = rp_replay_has_extension (found_path)  ? walker->walk->replays
                  : rp_trace_has_extension (found_path) ? walker->walk->traces
                                                        : walker->walk->charts;
  gboolean wanted = S_ISDIR (status->st_mode) || rp_walk_wants_file (found_path);
  char *path;

  if (!wanted || g_hash_table_contains (walker->seen, found_path)
      || (walker->excluded != NULL && rp_file_is_within (found_path, walker->excluded)))
    return;

  path = g_string_chunk_insert (walker->walk->strings, found_path);
  g_hash_table_add (walker->seen, path);

  if (S_ISDIR (status->st_mode))
    g_queue_push_tail (&walker->folders, path);
  else if (S_ISREG (status->st_mode))
    {
      RpFoundFile file = { path, rp_file_stamp (status), status->st_mtime };

      g_array_append_val (files, file);
    }
}

static void
read_folder (Walker *walker, const char *folder)
{
  DIR *listing = opendir (folder);
  const struct dirent *entry;

  if (listing == NULL)
    {
      add_unreadable (walker->walk, folder, errno);
      return;
    }

  g_ptr_array_add (walker->walk->directories, (gpointer) folder);

  while ((entry = readdir (listing)) != NULL)
    {
      g_autofree char *path = NULL;
      GStatBuf status;

      /* Chart folders are full of images and songs, which need no stat(). */
      if (entry->d_name[0] == '.'
          || (entry->d_type == DT_REG && !rp_walk_wants_file (entry->d_name)))
        continue;

      path = g_build_filename (folder, entry->d_name, NULL);
      if (fstatat (dirfd (listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        visit (walker, path, &status);
    }

  closedir (listing);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const RpFoundFile *first = a, *second = b;

  return (first->modified < second->modified) - (first->modified > second->modified);
}

/* By identity rather than by path, as a folder can be mounted in two places. */
static gboolean
is_first_visit (GHashTable *visited, const char *folder)
{
  GStatBuf status;

  return g_stat (folder, &status) != 0
         || g_hash_table_add (visited,
                              g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                                               (guint64) status.st_dev, (guint64) status.st_ino));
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
  self->directories = g_ptr_array_new ();
  self->strings = g_string_chunk_new (65536);

  for (; *roots != NULL; roots++)
    {
      GStatBuf status;
      gboolean exists = g_stat (*roots, &status) == 0;

      if (exists)
        visit (&walker, *roots, &status);
      else
        add_unreadable (self, *roots, errno);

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
