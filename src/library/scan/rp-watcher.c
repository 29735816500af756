#include "library/scan/rp-watcher.h"

#include "library/core/rp-walk.h"
#include "library/scan/rp-poller.h"
#include "platform/rp-folders.h"
#include "platform/rp-portal.h"
#include "platform/rp-process.h"

/* Long enough for the mod to finish a save and its backup. */
#define SETTLE_MS 400

struct _RpWatcher
{
  GObject parent_instance;

  GHashTable *monitors; /* by path */
  GObject *mounts;
  guint settle_source;
  RpPoller *poller;
};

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

  /* Merely reading a database opens its log for writing, which must not set off another scan. */
  if (rp_walk_wants_file (path)
      || (event == G_FILE_MONITOR_EVENT_CHANGED && rp_walk_heeds_file (path))
      || g_hash_table_contains (self->monitors, path)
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
listing_changed_cb (gpointer data)
{
  RpWatcher *self = data;

  /* A monitor would stay with the folder that went. */
  if (rp_process_is_on_windows)
    g_hash_table_remove_all (self->monitors);
  queue_changed (self);
}

void
rp_watcher_set_directories (RpWatcher *self, const char *const *directories)
{
  g_autoptr (GHashTable) previous = g_steal_pointer (&self->monitors);

  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);
  rp_poller_set_directories (self->poller, directories);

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
  rp_poller_free (self->poller);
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
  self->poller = rp_poller_new (listing_changed_cb, self);
  self->mounts = rp_mount_monitor_get ();
  g_signal_connect_object (self->mounts, "mounts-changed", G_CALLBACK (mounts_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

RpWatcher *
rp_watcher_new (void)
{
  return g_object_new (RP_TYPE_WATCHER, NULL);
}
