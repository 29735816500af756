#include "app/library/rp-file-follower.h"

#include "library/scan/rp-watcher.h"
#include "model/chart/rp-chart.h"
#include "util/rp-file.h"

struct _RpFileFollower
{
  RpWatcher *watcher;
  GHashTable *stamps; /* by path */
  RpChangedFunc changed;
  gpointer data;
};

/* A file is watched through its folder, since saving it often puts a new file in its place. */
static void
watch_folders (RpFileFollower *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) folders = NULL;
  GHashTableIter iter;
  gpointer path;

  for (g_hash_table_iter_init (&iter, self->stamps); g_hash_table_iter_next (&iter, &path, NULL);)
    {
      g_autofree char *target = rp_file_resolve (path);
      g_autofree char *folder = g_path_get_dirname (path),
                      *target_folder = g_path_get_dirname (target);

      g_strv_builder_add_many (builder, folder, target_folder, NULL);
    }

  folders = g_strv_builder_end (builder);
  rp_watcher_set_directories (self->watcher, (const char *const *) folders);
}

static void
folder_changed_cb (RpFileFollower *self)
{
  gboolean has_changed = FALSE;
  GHashTableIter iter;
  gpointer path, known;

  watch_folders (self);
  for (g_hash_table_iter_init (&iter, self->stamps); g_hash_table_iter_next (&iter, &path, &known);)
    {
      gint64 stamp = rp_file_get_stamp (path);

      has_changed |= stamp != *(gint64 *) known;
      *(gint64 *) known = stamp;
    }

  if (has_changed)
    self->changed (self->data);
}

void
rp_file_follower_add (RpFileFollower *self, const char *path)
{
  g_autofree char *file =
    path != NULL && g_path_is_absolute (path) ? rp_chart_dup_file_path (path) : NULL;
  gint64 stamp;

  if (file == NULL || g_hash_table_contains (self->stamps, file))
    return;

  stamp = rp_file_get_stamp (file);
  g_hash_table_insert (self->stamps, g_steal_pointer (&file), g_memdup2 (&stamp, sizeof stamp));
  watch_folders (self);
}

RpFileFollower *
rp_file_follower_new (RpChangedFunc changed, gpointer data)
{
  RpFileFollower *self = g_new (RpFileFollower, 1);

  self->watcher = rp_watcher_new ();
  self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->changed = changed;
  self->data = data;
  g_signal_connect_swapped (self->watcher, "changed", G_CALLBACK (folder_changed_cb), self);
  return self;
}

void
rp_file_follower_free (RpFileFollower *self)
{
  g_signal_handlers_disconnect_by_data (self->watcher, self);
  g_object_unref (self->watcher);
  g_hash_table_unref (self->stamps);
  g_free (self);
}
