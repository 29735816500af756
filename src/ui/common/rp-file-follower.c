#include "ui/common/rp-file-follower.h"

#include "library/scan/rp-watcher.h"
#include "util/rp-file.h"

struct _RpFileFollower
{
  GObject parent_instance;

  RpWatcher *watcher;
  GHashTable *stamps; /* by path */
};

G_DEFINE_FINAL_TYPE (RpFileFollower, rp_file_follower, G_TYPE_OBJECT)

static guint changed_signal;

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
    g_signal_emit (self, changed_signal, 0);
}

void
rp_file_follower_add (RpFileFollower *self, const char *path)
{
  gint64 stamp;

  if (path == NULL || !g_path_is_absolute (path) || g_hash_table_contains (self->stamps, path))
    return;

  stamp = rp_file_get_stamp (path);
  g_hash_table_insert (self->stamps, g_strdup (path), g_memdup2 (&stamp, sizeof stamp));
  watch_folders (self);
}

static void
rp_file_follower_finalize (GObject *object)
{
  RpFileFollower *self = RP_FILE_FOLLOWER (object);

  g_object_unref (self->watcher);
  g_hash_table_unref (self->stamps);

  G_OBJECT_CLASS (rp_file_follower_parent_class)->finalize (object);
}

static void
rp_file_follower_class_init (RpFileFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_file_follower_finalize;

  changed_signal = g_signal_new ("changed", RP_TYPE_FILE_FOLLOWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
rp_file_follower_init (RpFileFollower *self)
{
  self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->watcher = rp_watcher_new ();
  g_signal_connect_object (self->watcher, "changed", G_CALLBACK (folder_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

RpFileFollower *
rp_file_follower_new (void)
{
  return g_object_new (RP_TYPE_FILE_FOLLOWER, NULL);
}
