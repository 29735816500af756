#include "app/video/rp-queue.h"

#include <glib/gi18n.h>

#include "platform/rp-awake.h"
#include "util/rp-file.h"
#include "util/rp-lock.h"

#define FILE_NAME "queue.json"
#define FILE_VERSION 1
#define MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)
/* A thousand short jobs must not write the whole file a thousand times. */
#define SAVE_INTERVAL_MS 1000

struct _RpQueue
{
  GObject parent_instance;

  RpHandle lock; /* -1 until the queue is taken */
  GListStore *jobs;
  RpJob *running;
  RpAwake awake; /* while a job runs */
  RpGame *game;
  gboolean is_started;
  gboolean is_unsaved;
  char *notice;
  char *failure;
  guint save_source; /* while a save is recent */
};

enum
{
  PROP_RUNNING = 1,
  PROP_N_UNFINISHED,
  PROP_FAILURE,
  PROP_NOTICE,
  N_PROPS
};

enum
{
  RENDERS_ADDED,
  JOB_ENDED,
  PROBLEM,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (RpQueue, rp_queue, G_TYPE_OBJECT)

/* The store keeps it alive. NULL past the end. */
static RpJob *
get_job (RpQueue *self, guint index)
{
  RpJob *job = g_list_model_get_item (G_LIST_MODEL (self->jobs), index);

  if (job != NULL)
    g_object_unref (job);
  return job;
}

gboolean
rp_queue_save (RpQueue *self, GError **error)
{
  g_autoptr (json_object) root = json_object_new_object ();
  json_object *jobs = json_object_new_array ();
  g_autofree char *path = rp_folder_dup_path (RP_FOLDER_DATA, FILE_NAME);

  for (guint i = 0; get_job (self, i) != NULL; i++)
    json_object_array_add (jobs, rp_job_to_json (get_job (self, i)));

  rp_json_set_int (root, "version", FILE_VERSION);
  json_object_object_add (root, "jobs", jobs);

  self->is_unsaved = !rp_json_save (root, path, error);
  return !self->is_unsaved;
}

static void save_soon (RpQueue *self);

static void
end_save_interval (gpointer data)
{
  RpQueue *self = data;

  self->save_source = 0;
  if (self->is_unsaved)
    save_soon (self);
}

static void
save_soon (RpQueue *self)
{
  g_autoptr (GError) error = NULL;

  self->is_unsaved = TRUE;
  if (self->save_source != 0)
    return;

  if (rp_queue_save (self, &error))
    self->save_source = g_timeout_add_once (SAVE_INTERVAL_MS, end_save_interval, self);
  else
    g_signal_emit (self, signals[PROBLEM], 0, error->message);
}

static void
set_running (RpQueue *self, RpJob *job)
{
  if (job == NULL)
    rp_awake_clear (&self->awake);
  else if (self->running == NULL)
    self->awake = rp_awake_keep ();

  g_set_object (&self->running, job);
  if (job != NULL)
    rp_job_start (job, self->game);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RUNNING]);
}

static RpJob *
find_waiting (RpQueue *self)
{
  for (guint i = 0; get_job (self, i) != NULL; i++)
    if (rp_job_get_state (get_job (self, i)) == RP_JOB_WAITING)
      return get_job (self, i);

  return NULL;
}

static void
advance (RpQueue *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_N_UNFINISHED]);
  if (self->running == NULL || rp_job_get_state (self->running) != RP_JOB_RUNNING)
    set_running (self, self->is_started ? find_waiting (self) : NULL);
}

static void
on_job_state (RpQueue *self, GParamSpec *spec, RpJob *job)
{
  if (rp_job_get_state (job) == RP_JOB_RUNNING)
    return;

  save_soon (self);
  if (rp_job_is_over (job))
    g_signal_emit (self, signals[JOB_ENDED], 0, job);
  advance (self);
}

static void
append (RpQueue *self, GPtrArray *jobs)
{
  for (guint i = 0; i < jobs->len; i++)
    g_signal_connect_object (jobs->pdata[i], "notify::state", G_CALLBACK (on_job_state), self,
                             G_CONNECT_SWAPPED);

  g_list_store_splice (self->jobs, g_list_model_get_n_items (G_LIST_MODEL (self->jobs)), 0,
                       jobs->pdata, jobs->len);
}

/* Returns whether all of them could be read. */
static gboolean
append_stored (RpQueue *self, json_object *stored)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (g_object_unref);

  if (!json_object_is_type (stored, json_type_array))
    return FALSE;

  for (gsize i = 0; i < json_object_array_length (stored); i++)
    {
      RpJob *job = rp_job_from_json (json_object_array_get_idx (stored, i));

      if (job != NULL)
        g_ptr_array_add (jobs, job);
    }

  append (self, jobs);
  return jobs->len == json_object_array_length (stored);
}

static gboolean
set_aside (RpQueue *self, const char *path, GError **error)
{
  g_autofree char *aside = rp_file_dup_sibling_path (path, C_ ("file name", "damaged"));
  g_autofree char *shown = g_filename_display_name (aside);

  self->notice = g_strdup_printf (
    _ ("The saved queue was damaged, so jobs may be missing. It is kept as “%s”."), shown);
  self->is_unsaved = rp_file_rename (path, aside, FALSE, error);
  return self->is_unsaved;
}

/* A file that is merely unreadable or newer is left as it is. */
static gboolean
load (RpQueue *self, const char *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (json_object) root = rp_json_load (path, MAX_FILE_SIZE, &failure);
  int version = json_object_get_int (json_object_object_get (root, "version"));

  if (failure != NULL && !g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (version > FILE_VERSION)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("The queue comes from a newer Reprise"));
  else
    return (version == FILE_VERSION && append_stored (self, json_object_object_get (root, "jobs")))
           || set_aside (self, path, error);

  return FALSE;
}

static void
rp_queue_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  RpQueue *self = RP_QUEUE (object);

  if (id == PROP_RUNNING)
    g_value_set_object (value, self->running);
  else if (id == PROP_N_UNFINISHED)
    g_value_set_uint (value, rp_queue_count_unfinished (self));
  else
    g_value_set_string (value, id == PROP_FAILURE ? self->failure : self->notice);
}

static void
rp_queue_dispose (GObject *object)
{
  RpQueue *self = RP_QUEUE (object);

  rp_queue_pause (self);
  g_clear_object (&self->running);
  rp_awake_clear (&self->awake);

  if (self->is_unsaved)
    rp_queue_save (self, NULL);
  g_clear_handle_id (&self->save_source, g_source_remove);

  G_OBJECT_CLASS (rp_queue_parent_class)->dispose (object);
}

static void
rp_queue_finalize (GObject *object)
{
  RpQueue *self = RP_QUEUE (object);

  g_object_unref (self->jobs);
  g_free (self->notice);
  g_free (self->failure);
  g_clear_object (&self->game);
  rp_handle_close (self->lock);

  G_OBJECT_CLASS (rp_queue_parent_class)->finalize (object);
}

static void
rp_queue_class_init (RpQueueClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->get_property = rp_queue_get_property;
  G_OBJECT_CLASS (klass)->dispose = rp_queue_dispose;
  G_OBJECT_CLASS (klass)->finalize = rp_queue_finalize;

  properties[PROP_RUNNING] = g_param_spec_object ("running", NULL, NULL, RP_TYPE_JOB, flags);
  properties[PROP_N_UNFINISHED] =
    g_param_spec_uint ("n-unfinished", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_FAILURE] = g_param_spec_string ("failure", NULL, NULL, NULL, flags);
  properties[PROP_NOTICE] = g_param_spec_string ("notice", NULL, NULL, NULL, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  signals[RENDERS_ADDED] = g_signal_new ("renders-added", RP_TYPE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[JOB_ENDED] = g_signal_new ("job-ended", RP_TYPE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                     NULL, G_TYPE_NONE, 1, RP_TYPE_JOB);
  signals[PROBLEM] = g_signal_new ("problem", RP_TYPE_QUEUE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
rp_queue_init (RpQueue *self)
{
  self->lock = -1;
  self->jobs = g_list_store_new (RP_TYPE_JOB);
}

RpQueue *
rp_queue_new (void)
{
  return g_object_new (RP_TYPE_QUEUE, NULL);
}

static gboolean
lock_and_load (RpQueue *self, GError **error)
{
  g_autofree char *path = rp_folder_dup_path (RP_FOLDER_DATA, FILE_NAME);
  g_auto (RpHandle) lock = rp_lock_take ("queue.lock", _ ("The queue is in use"), error);

  if (lock < 0)
    return FALSE;

  if (g_file_test (path, G_FILE_TEST_EXISTS) && !load (self, path, error))
    {
      rp_file_prefix_error (error, path);
      g_list_store_remove_all (self->jobs);
      g_clear_pointer (&self->notice, g_free);
      return FALSE;
    }

  self->lock = g_steal_fd (&lock);
  return TRUE;
}

gboolean
rp_queue_take (RpQueue *self, GError **error)
{
  GError *failure = NULL;

  if (self->lock >= 0)
    return TRUE;

  g_clear_pointer (&self->failure, g_free);
  if (!lock_and_load (self, &failure))
    {
      self->failure = g_strdup (failure->message);
      g_propagate_error (error, failure);
    }

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FAILURE]);
  if (self->notice != NULL)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_NOTICE]);
  advance (self);
  return self->failure == NULL;
}

RpQueue *
rp_queue_open (GError **error)
{
  g_autoptr (RpQueue) self = rp_queue_new ();

  return rp_queue_take (self, error) ? g_steal_pointer (&self) : NULL;
}

const char *
rp_queue_get_failure (RpQueue *self)
{
  return self->failure;
}

const char *
rp_queue_get_notice (RpQueue *self)
{
  return self->notice;
}

void
rp_queue_start (RpQueue *self, RpGame *game)
{
  g_set_object (&self->game, game);
  self->is_started = TRUE;
  advance (self);
}

void
rp_queue_pause (RpQueue *self)
{
  self->is_started = FALSE;
  if (self->running != NULL)
    rp_job_suspend (self->running);
}

RpGame *
rp_queue_get_game (RpQueue *self)
{
  return self->game;
}

RpJob *
rp_queue_get_running (RpQueue *self)
{
  return self->running;
}

GListModel *
rp_queue_get_jobs (RpQueue *self)
{
  return G_LIST_MODEL (self->jobs);
}

guint
rp_queue_count_unfinished (RpQueue *self)
{
  guint count = 0;

  for (guint i = 0; get_job (self, i) != NULL; i++)
    count += !rp_job_is_over (get_job (self, i));

  return count;
}

static void
add (RpQueue *self, GPtrArray *jobs)
{
  append (self, jobs);
  save_soon (self);
  advance (self);
}

gboolean
rp_queue_add_conversions (RpQueue *self, GPtrArray *items, RpVideoFormat format, gboolean overwrite,
                          GError **error)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (g_object_unref);

  if (!rp_queue_take (self, error))
    return FALSE;

  for (guint i = 0; i < items->len; i++)
    g_ptr_array_add (jobs, rp_job_new_conversion (items->pdata[i], format, overwrite));

  add (self, jobs);
  return TRUE;
}

GHashTable *
rp_queue_dup_outputs (RpQueue *self)
{
  GHashTable *outputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; get_job (self, i) != NULL; i++)
    if (!rp_job_is_over (get_job (self, i)))
      g_hash_table_add (outputs, g_strdup (rp_job_get_output (get_job (self, i))));

  return outputs;
}

gboolean
rp_queue_add_renders (RpQueue *self, const RpRenderOrder *order, GError **error)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) taken = NULL;

  if (!rp_render_order_check (order, error) || !rp_queue_take (self, error))
    return FALSE;

  taken = rp_queue_dup_outputs (self);
  for (guint i = 0; i < (order->run != NULL ? 1 : order->rows->len); i++)
    {
      const RpRunRow *row = order->run != NULL ? NULL : order->rows->pdata[i];
      char *output = rp_render_order_dup_output (order, row, taken);

      g_ptr_array_add (jobs, rp_job_new_render (order->run != NULL ? order->run->path : row->path,
                                                order->chart_path, order->ghost_path, output,
                                                &order->options));
      g_hash_table_add (taken, output);
    }

  add (self, jobs);
  g_signal_emit (self, signals[RENDERS_ADDED], 0, jobs->len);
  return TRUE;
}

gboolean
rp_queue_add_footage (RpQueue *self, const RpFootageOrder *order, GError **error)
{
  g_autoptr (GPtrArray) jobs = g_ptr_array_new_with_free_func (g_object_unref);

  if (!rp_footage_order_check (order, error) || !rp_queue_take (self, error))
    return FALSE;

  g_ptr_array_add (jobs, rp_job_new_footage (order));
  add (self, jobs);
  g_signal_emit (self, signals[RENDERS_ADDED], 0, jobs->len);
  return TRUE;
}

void
rp_queue_clear_finished (RpQueue *self)
{
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->jobs)); i-- > 0;)
    if (rp_job_is_over (get_job (self, i)))
      g_list_store_remove (self->jobs, i);

  save_soon (self);
  advance (self);
}
