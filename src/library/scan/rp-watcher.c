#include "library/scan/rp-watcher.h"

#include "library/core/rp-walk.h"
#include "platform/rp-files.h"
#include "platform/rp-folders.h"
#include "platform/rp-portal.h"
#include "platform/rp-process.h"

/* Long enough for the mod to finish a save and its backup. */
#define SETTLE_MS 400
#define LEAST_REST_MS 2000
/* A large folder is listed less often, so that listing takes a small share of the time. */
#define REST_PER_WORK 20

struct _RpWatcher
{
  GObject parent_instance;

  GHashTable *monitors; /* by path */
  GObject *mounts;
  guint settle_source;

  /* Silent folders are listed now and then, on another thread. */
  GStrv given;
  GStrv polled; /* those of `given` that are silent, or on Windows all */
  guint64 digest;
  GCancellable *cancellable;
  guint rest_source;
};

typedef struct
{
  GStrv directories;
  guint64 digest;
  GTimeSpan duration;
} Listing;

G_DEFINE_FINAL_TYPE (RpWatcher, rp_watcher, G_TYPE_OBJECT)

static guint changed_signal;

static void
settled_cb (gpointer data)
{
  RpWatcher *self = data;

  self->settle_source = 0;
  g_signal_emit (self, changed_signal, 0);
}

static void
queue_changed (RpWatcher *self)
{
  if (self->settle_source == 0)
    self->settle_source = g_timeout_add_once (SETTLE_MS, settled_cb, self);
}

/* The mod also writes settings and logs here, which are no reason to scan. */
static void
file_changed_cb (RpWatcher *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  const char *path = g_file_peek_path (file);

  if (rp_walk_wants_file (path) || g_hash_table_contains (self->monitors, path)
      || (event == G_FILE_MONITOR_EVENT_CREATED && g_file_test (path, G_FILE_TEST_IS_DIR)))
    queue_changed (self);

  /* Its monitor would follow the folder to wherever it went; the next scan asks for a new one. */
  if (event == G_FILE_MONITOR_EVENT_DELETED)
    g_hash_table_remove (self->monitors, path);
}

static void
mounts_changed_cb (RpWatcher *self)
{
  g_hash_table_remove_all (self->monitors);
  queue_changed (self);
}

static void
monitor_free (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static void
listing_free (gpointer data)
{
  g_strfreev (((Listing *) data)->directories);
  g_free (data);
}

/* The document portal and network drives do not report their changes. */
static gboolean
is_silent (const char *directory)
{
  g_autoptr (GFile) file = g_file_new_for_path (directory);
  g_autoptr (GFileInfo) info =
    g_file_query_filesystem_info (file, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE, NULL, NULL);

  return rp_portal_holds (directory)
         || (info != NULL
             && g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE));
}

/* Of the subfolders' names, and the stamps of the wanted files. */
static guint64
digest_directory (const char *directory)
{
  g_autoptr (GDir) listing = g_dir_open (directory, 0, NULL);
  guint64 digest = listing != NULL ? g_str_hash (directory) : 0;
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (directory, name, NULL);
      RpFileStatus status;

      if (!rp_file_query (path, &status, NULL))
        continue;
      if (status.type == G_FILE_TYPE_DIRECTORY)
        digest += g_str_hash (path);
      else if (rp_walk_wants_file (name))
        digest += g_str_hash (path) ^ (guint64) status.stamp;
    }

  return digest;
}

/* Windows reports what happens in a folder, but not that the folder itself goes or comes back. */
static guint64
digest_identity (const char *directory)
{
  RpFileStatus status;

  return rp_file_query (directory, &status, NULL) ? g_str_hash (directory) ^ status.id.index : 0;
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Listing *listing = data;
  g_auto (GStrv) candidates = g_steal_pointer (&listing->directories);
  g_autoptr (GStrvBuilder) silent = g_strv_builder_new ();
  gint64 start = g_get_monotonic_time ();

  for (char **path = candidates; *path != NULL && !g_cancellable_is_cancelled (cancellable); path++)
    {
      gboolean is_listed = is_silent (*path);

      if (is_listed || rp_process_is_on_windows)
        {
          g_strv_builder_add (silent, *path);
          listing->digest += is_listed ? digest_directory (*path) : digest_identity (*path);
        }
    }

  listing->directories = g_strv_builder_end (silent);
  listing->duration = g_get_monotonic_time () - start;
  g_task_return_boolean (task, TRUE);
}

static void start_listing (RpWatcher *self, GStrv directories);

static void
rested_cb (gpointer data)
{
  RpWatcher *self = data;

  self->rest_source = 0;
  start_listing (self, self->polled);
}

/* The watcher is gone if the listing was cancelled. */
static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Listing *listing = g_task_get_task_data (G_TASK (result));
  RpWatcher *self = user_data;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  g_strfreev (self->polled);
  self->polled = g_steal_pointer (&listing->directories);
  if (self->polled[0] != NULL)
    self->rest_source = g_timeout_add_once (
      MAX (LEAST_REST_MS, listing->duration * REST_PER_WORK / G_TIME_SPAN_MILLISECOND), rested_cb,
      self);

  if (listing->digest != self->digest)
    {
      self->digest = listing->digest;
      /* A monitor would stay with the folder that went. */
      if (rp_process_is_on_windows)
        g_hash_table_remove_all (self->monitors);
      queue_changed (self);
    }
}

static void
stop_listing (RpWatcher *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->rest_source, g_source_remove);
}

static void
start_listing (RpWatcher *self, GStrv directories)
{
  Listing *listing = g_new0 (Listing, 1);
  g_autoptr (GTask) task = NULL;

  stop_listing (self);
  self->cancellable = g_cancellable_new ();
  listing->directories = g_strdupv (directories);
  task = g_task_new (NULL, self->cancellable, listed_cb, self);
  g_task_set_task_data (task, listing, listing_free);
  g_task_run_in_thread (task, list_in_thread);
}

void
rp_watcher_set_directories (RpWatcher *self, const char *const *directories)
{
  g_autoptr (GHashTable) previous = g_steal_pointer (&self->monitors);

  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);
  if (self->given == NULL || !g_strv_equal ((const char *const *) self->given, directories))
    {
      g_strfreev (self->given);
      self->given = g_strdupv ((GStrv) directories);
      start_listing (self, self->given);
    }

  for (; *directories != NULL; directories++)
    {
      gpointer path, monitor;

      if (g_hash_table_steal_extended (previous, *directories, &path, &monitor))
        g_hash_table_insert (self->monitors, path, monitor);
      else if (!g_hash_table_contains (self->monitors, *directories)
               && !rp_portal_holds (*directories))
        {
          g_autoptr (GFile) file = g_file_new_for_path (*directories);

          monitor = g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);
          if (monitor == NULL)
            continue;

          g_signal_connect_object (monitor, "changed", G_CALLBACK (file_changed_cb), self,
                                   G_CONNECT_SWAPPED);
          g_hash_table_insert (self->monitors, g_strdup (*directories), monitor);
          queue_changed (self);
        }
    }
}

static void
rp_watcher_finalize (GObject *object)
{
  RpWatcher *self = RP_WATCHER (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_hash_table_unref (self->monitors);
  stop_listing (self);
  g_strfreev (self->given);
  g_strfreev (self->polled);
  g_object_unref (self->mounts);

  G_OBJECT_CLASS (rp_watcher_parent_class)->finalize (object);
}

static void
rp_watcher_class_init (RpWatcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_watcher_finalize;

  changed_signal = g_signal_new ("changed", RP_TYPE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
rp_watcher_init (RpWatcher *self)
{
  self->monitors = g_hash_table_new (g_str_hash, g_str_equal);
  self->mounts = rp_mount_monitor_get ();
  g_signal_connect_object (self->mounts, "mounts-changed", G_CALLBACK (mounts_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

RpWatcher *
rp_watcher_new (void)
{
  return g_object_new (RP_TYPE_WATCHER, NULL);
}
