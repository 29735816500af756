#include "app/video/rp-job.h"

#include <glib/gi18n.h>

#include "app/video/rp-job-kinds-private.h"
#include "model/analysis/rp-describe.h"

#define POLL_INTERVAL_MS 20
#define PROGRESS_INTERVAL (250 * G_TIME_SPAN_MILLISECOND)
#define PROGRESS_STEPS 10000

struct _RpJob
{
  GObject parent_instance;

  char *input;
  char *output;
  const RpJobKind *kind;
  json_object *options;
  RpJobState state;
  char *message;

  RpGame *game; /* the queue's */
  GThread *thread;
  GCancellable *cancellable;
  guint poll_source;
  gint64 start_time;
  gint64 report_time;

  /* Written by the thread; the first two atomically. */
  int progress;
  gboolean has_returned;
  GError *error;
};

static const char *const state_names[RP_N_JOB_STATES] = { "waiting", "running", "done",
                                                          "skipped", "failed",  "cancelled" };
static guint changed_signal;

G_DEFINE_FINAL_TYPE (RpJob, rp_job, G_TYPE_OBJECT)

static void
set_state (RpJob *self, RpJobState state, const char *message)
{
  g_free (self->message);
  self->message = g_utf8_make_valid (message, -1);
  self->state = state;
  g_signal_emit (self, changed_signal, 0);
}

static void
store_progress (double fraction, gpointer data)
{
  g_atomic_int_set (&((RpJob *) data)->progress, (int) (fraction * PROGRESS_STEPS));
}

static gpointer
work (gpointer data)
{
  RpJob *self = data;
  GStrv notes =
    self->kind->run (&(RpJobParams){ self->input, self->output, self->options, store_progress, self,
                                     self->cancellable, self->game },
                     &self->error);

  g_atomic_int_set (&self->has_returned, TRUE);
  return notes;
}

/* A job that got through before it heard of being stopped is done. */
static void
join (RpJob *self, RpJobState if_stopped)
{
  g_auto (GStrv) notes = g_thread_join (g_steal_pointer (&self->thread));
  g_autofree char *text = notes != NULL ? g_strjoinv ("\n", notes) : NULL;
  g_autoptr (GError) error = g_steal_pointer (&self->error);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_object (&self->cancellable);

  if (error == NULL)
    set_state (self, RP_JOB_DONE, text);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    set_state (self, if_stopped, "");
  else
    set_state (self, RP_JOB_FAILED, error->message);
}

static gboolean
poll_thread (gpointer data)
{
  RpJob *self = data;

  if (g_atomic_int_get (&self->has_returned))
    join (self, RP_JOB_CANCELLED);
  else if (g_get_monotonic_time () > self->report_time + PROGRESS_INTERVAL)
    {
      self->report_time = g_get_monotonic_time ();
      g_signal_emit (self, changed_signal, 0);
    }

  return G_SOURCE_CONTINUE;
}

void
rp_job_start (RpJob *self, RpGame *game)
{
  g_return_if_fail (self->state == RP_JOB_WAITING);

  self->game = game;
  self->progress = 0;
  self->has_returned = FALSE;
  self->start_time = self->report_time = g_get_monotonic_time ();
  self->cancellable = g_cancellable_new ();
  self->thread = g_thread_new ("job", work, self);
  self->poll_source = g_timeout_add (POLL_INTERVAL_MS, poll_thread, self);
  set_state (self, RP_JOB_RUNNING, "");
}

void
rp_job_suspend (RpJob *self)
{
  if (self->thread == NULL)
    return;

  g_cancellable_cancel (self->cancellable);
  join (self, RP_JOB_WAITING);
}

void
rp_job_cancel (RpJob *self)
{
  if (self->state == RP_JOB_WAITING)
    set_state (self, RP_JOB_CANCELLED, "");
  else
    g_cancellable_cancel (self->cancellable);
}

void
rp_job_retry (RpJob *self)
{
  if (self->state == RP_JOB_FAILED || self->state == RP_JOB_CANCELLED)
    set_state (self, RP_JOB_WAITING, "");
}

static void
rp_job_finalize (GObject *object)
{
  RpJob *self = RP_JOB (object);

  g_free (self->input);
  g_free (self->output);
  g_free (self->message);
  json_object_put (self->options);

  G_OBJECT_CLASS (rp_job_parent_class)->finalize (object);
}

static void
rp_job_class_init (RpJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_job_finalize;

  changed_signal =
    g_signal_new ("changed", RP_TYPE_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
rp_job_init (RpJob *self)
{
}

/* Takes the options. */
static RpJob *
create (const char *kind, const char *input, const char *output, json_object *options)
{
  RpJob *self = g_object_new (RP_TYPE_JOB, NULL);

  self->kind = rp_job_kind_find (kind);
  self->input = g_canonicalize_filename (input, NULL);
  self->output = g_canonicalize_filename (output, NULL);
  self->options = options;
  set_state (self, RP_JOB_WAITING, "");

  return self;
}

RpJob *
rp_job_new_conversion (const RpBatchItem *item, const RpConvertOptions *options)
{
  RpJob *self = create ("convert", item->input, item->output, json_object_new_object ());

  rp_json_set_string (self->options, "format", rp_video_format_get_name (options->format));
  rp_json_set_boolean (self->options, "overwrite", options->overwrite);
  if (item->status != RP_BATCH_WAITING)
    set_state (self, item->status == RP_BATCH_SKIPPED ? RP_JOB_SKIPPED : RP_JOB_FAILED,
               item->reason);

  return self;
}

RpJob *
rp_job_new_render (const char *replay_path, const char *chart_path, const char *ghost_path,
                   const char *output, const RpRenderOptions *options)
{
  RpJob *self = create ("render", replay_path, output, rp_render_options_to_json (options));

  rp_json_set_path (self->options, "chart", chart_path);
  rp_json_set_path (self->options, "ghost", ghost_path);
  return self;
}

RpJob *
rp_job_from_json (json_object *stored)
{
  g_autofree char *input = rp_json_dup_path (stored, "input");
  g_autofree char *output = rp_json_dup_path (stored, "output");
  const char *kind = rp_json_get_text (stored, "kind");
  RpJobState state = 0;
  RpJob *self;

  while (state < RP_N_JOB_STATES
         && !g_str_equal (state_names[state], rp_json_get_text (stored, "state")))
    state++;

  if (rp_job_kind_find (kind) == NULL || state == RP_N_JOB_STATES || input == NULL
      || output == NULL)
    return NULL;

  self = create (kind, input, output, json_object_get (stored));
  set_state (self, state == RP_JOB_RUNNING ? RP_JOB_WAITING : state,
             rp_json_get_text (stored, "message"));
  return self;
}

json_object *
rp_job_to_json (RpJob *self)
{
  json_object *stored = NULL;

  json_object_deep_copy (self->options, &stored, NULL);
  rp_json_set_string (stored, "kind", self->kind->name);
  rp_json_set_path (stored, "input", self->input);
  rp_json_set_path (stored, "output", self->output);
  rp_json_set_string (stored, "state", state_names[self->state]);
  rp_json_set_string (stored, "message", self->message);

  return stored;
}

const char *
rp_job_get_kind (RpJob *self)
{
  return self->kind->name;
}

const char *
rp_job_get_input (RpJob *self)
{
  return self->input;
}

const char *
rp_job_get_output (RpJob *self)
{
  return self->output;
}

RpJobState
rp_job_get_state (RpJob *self)
{
  return self->state;
}

const char *
rp_job_state_get_name (RpJobState state)
{
  return state_names[state];
}

const char *
rp_job_get_message (RpJob *self)
{
  return self->message;
}

double
rp_job_get_fraction (RpJob *self)
{
  return (double) g_atomic_int_get (&self->progress) / PROGRESS_STEPS;
}

char *
rp_job_dup_status (RpJob *self)
{
  const char *const labels[RP_N_JOB_STATES] = { _ ("Waiting"), _ (self->kind->activity),
                                                _ ("Done"),    _ ("Skipped"),
                                                _ ("Failed"),  _ ("Cancelled") };
  char *left = self->state == RP_JOB_RUNNING ? rp_describe_time_left (
                 rp_job_get_fraction (self), g_get_monotonic_time () - self->start_time)
                                             : NULL;

  if (left == NULL && self->state == RP_JOB_RUNNING && self->game != NULL
      && rp_game_is_awaited (self->game))
    return g_strdup (_ ("Waiting for the game"));

  return left != NULL ? left : g_strdup (labels[self->state]);
}
