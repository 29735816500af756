#include "library/scan/rp-poller.h"

#include "library/core/rp-walk.h"
#include "platform/rp-files.h"
#include "platform/rp-portal.h"
#include "platform/rp-process.h"

#define LEAST_REST_MS 2000
/* A large folder is listed less often, so that listing takes a small share of the time. */
#define REST_PER_WORK 20

struct _RpPoller
{
  RpPollerFunc changed;
  gpointer data;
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
      else if (rp_walk_heeds_file (name))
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

static void start_listing (RpPoller *self, GStrv directories);

static void
rested_cb (gpointer data)
{
  RpPoller *self = data;

  self->rest_source = 0;
  start_listing (self, self->polled);
}

/* The poller is gone if the listing was cancelled. */
static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Listing *listing = g_task_get_task_data (G_TASK (result));
  RpPoller *self = user_data;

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
      self->changed (self->data);
    }
}

static void
stop_listing (RpPoller *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->rest_source, g_source_remove);
}

static void
start_listing (RpPoller *self, GStrv directories)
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
rp_poller_set_directories (RpPoller *self, const char *const *directories)
{
  if (self->given != NULL && g_strv_equal ((const char *const *) self->given, directories))
    return;

  g_strfreev (self->given);
  self->given = g_strdupv ((GStrv) directories);
  start_listing (self, self->given);
}

RpPoller *
rp_poller_new (RpPollerFunc changed, gpointer data)
{
  RpPoller *self = g_new (RpPoller, 1);

  *self = (RpPoller){ .changed = changed, .data = data };
  return self;
}

void
rp_poller_free (RpPoller *self)
{
  stop_listing (self);
  g_strfreev (self->given);
  g_strfreev (self->polled);
  g_free (self);
}
