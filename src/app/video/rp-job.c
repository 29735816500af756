#include "app/video/rp-job.h"

#include <glib/gi18n.h>

#include "app/video/rp-job-kinds-private.h"
#include "app/work/rp-work-progress.h"
#include "app/work/rp-work.h"
#include "model/analysis/rp-describe.h"
#include "util/rp-retranslate.h"

struct _RpJob
{
  GObject parent_instance;

  char *input;
  char *output;
  const RpJobKind *kind;
  json_object *options;
  RpJobState state;
  char *message;

  /* While it runs. */
  RpGame *game;
  RpWorkProgress *progress;
  GCancellable *cancellable;
  RpJobState state_after_stop;
  gint64 start_time;
};

enum
{
  PROP_STATE = 1,
  PROP_MESSAGE,
  PROP_FRACTION,
  PROP_STATUS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_ENUM_TYPE (RpJobState, rp_job_state, G_DEFINE_ENUM_VALUE (RP_JOB_WAITING, "waiting"),
                    G_DEFINE_ENUM_VALUE (RP_JOB_RUNNING, "running"),
                    G_DEFINE_ENUM_VALUE (RP_JOB_DONE, "done"),
                    G_DEFINE_ENUM_VALUE (RP_JOB_SKIPPED, "skipped"),
                    G_DEFINE_ENUM_VALUE (RP_JOB_FAILED, "failed"),
                    G_DEFINE_ENUM_VALUE (RP_JOB_CANCELLED, "cancelled"))
G_DEFINE_FINAL_TYPE (RpJob, rp_job, G_TYPE_OBJECT)

static void
notify_progress (RpJob *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FRACTION]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATUS]);
}

static void
set_state (RpJob *self, RpJobState state, const char *message)
{
  g_free (self->message);
  self->message = g_utf8_make_valid (message, -1);
  self->state = state;

  notify_progress (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MESSAGE]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_STATE]);
}

static void
log_state (RpJob *self)
{
  const char *state = rp_job_state_get_name (self->state);

  g_log_structured (G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, "JOB_KIND", self->kind->name, "JOB_STATE",
                    state, "MESSAGE", "The job for %s is %s. %s", self->output, state,
                    self->message);
}

static gpointer
run (gpointer data, GCancellable *unused, GError **error)
{
  RpJob *self = data;

  return self->kind->run (&(RpJobParams){ self->input, self->output, self->options, self->progress,
                                          self->cancellable, self->game },
                          error);
}

static void
run_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpJob) self = data;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) notes = rp_work_finish (result, &error);
  g_autofree char *text = notes != NULL ? g_strjoinv ("\n", notes) : NULL;

  g_signal_handlers_disconnect_by_data (self->game, self);
  g_clear_object (&self->game);
  g_signal_handlers_disconnect_by_data (self->progress, self);
  g_clear_object (&self->progress);

  if (error == NULL)
    set_state (self, RP_JOB_DONE, text);
  else if (g_cancellable_is_cancelled (cancellable))
    set_state (self, self->state_after_stop, "");
  else
    set_state (self, RP_JOB_FAILED, error->message);
  log_state (self);
}

void
rp_job_start (RpJob *self, RpGame *game)
{
  static const RpWork work = { run, NULL, (GDestroyNotify) g_strfreev };

  g_return_if_fail (self->state == RP_JOB_WAITING);

  self->game = g_object_ref (game);
  self->progress = rp_work_progress_new ();
  self->cancellable = g_cancellable_new ();
  self->start_time = g_get_monotonic_time ();
  g_signal_connect_swapped (self->progress, "notify", G_CALLBACK (notify_progress), self);
  g_signal_connect_swapped (self->game, "notify::awaited", G_CALLBACK (notify_progress), self);

  /* The task is not cancellable, because a job that ends before it hears of a stop is done. */
  rp_work_async (&work, self, NULL, run_cb, g_object_ref (self));
  set_state (self, RP_JOB_RUNNING, "");
  log_state (self);
}

void
rp_job_suspend (RpJob *self)
{
  if (!g_cancellable_is_cancelled (self->cancellable))
    self->state_after_stop = RP_JOB_WAITING;
  g_cancellable_cancel (self->cancellable);
}

void
rp_job_cancel (RpJob *self)
{
  self->state_after_stop = RP_JOB_CANCELLED;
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
rp_job_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  RpJob *self = RP_JOB (object);

  if (id == PROP_STATE)
    g_value_set_enum (value, self->state);
  else if (id == PROP_MESSAGE)
    g_value_set_string (value, self->message);
  else if (id == PROP_FRACTION)
    g_value_set_double (value, rp_job_get_fraction (self));
  else
    g_value_take_string (value, rp_job_dup_status (self));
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
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->get_property = rp_job_get_property;
  G_OBJECT_CLASS (klass)->finalize = rp_job_finalize;

  properties[PROP_STATE] =
    g_param_spec_enum ("state", NULL, NULL, RP_TYPE_JOB_STATE, RP_JOB_WAITING, flags);
  properties[PROP_MESSAGE] = g_param_spec_string ("message", NULL, NULL, "", flags);
  properties[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, flags);
  properties[PROP_STATUS] = g_param_spec_string ("status", NULL, NULL, NULL, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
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
rp_job_new_conversion (const RpBatchItem *item, RpVideoFormat format, gboolean overwrite)
{
  RpJob *self = create ("convert", item->input, item->output, json_object_new_object ());

  rp_json_set_string (self->options, "format", rp_video_format_get_name (format));
  rp_json_set_boolean (self->options, "overwrite", overwrite);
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
rp_job_new_footage (const RpFootageOrder *order)
{
  return create (rp_footage_task_get_name (order->task), order->sources[0], order->output,
                 rp_footage_order_to_json (order));
}

RpJob *
rp_job_from_json (json_object *stored)
{
  g_autofree char *input = rp_json_dup_path (stored, "input");
  g_autofree char *output = rp_json_dup_path (stored, "output");
  const char *kind = rp_json_get_text (stored, "kind");
  g_autoptr (GEnumClass) states = g_type_class_ref (RP_TYPE_JOB_STATE);
  const GEnumValue *state = g_enum_get_value_by_nick (states, rp_json_get_text (stored, "state"));
  g_autofree char *message = rp_retranslate (rp_json_get_text (stored, "message"));
  RpJob *self;

  if (rp_job_kind_find (kind) == NULL || state == NULL || input == NULL || output == NULL)
    return NULL;

  self = create (kind, input, output, json_object_get (stored));
  set_state (self, state->value == RP_JOB_RUNNING ? RP_JOB_WAITING : state->value, message);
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
  rp_json_set_string (stored, "state", rp_job_state_get_name (self->state));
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
  g_autoptr (GEnumClass) states = g_type_class_ref (RP_TYPE_JOB_STATE);

  return g_enum_get_value (states, (int) state)->value_nick;
}

const char *
rp_job_get_message (RpJob *self)
{
  return self->message;
}

double
rp_job_get_fraction (RpJob *self)
{
  return self->progress != NULL ? rp_work_progress_get_fraction (self->progress) : 0;
}

char *
rp_job_dup_status (RpJob *self)
{
  const char *const labels[] = { _ ("Waiting"), _ (self->kind->activity), _ ("Done"), _ ("Skipped"),
                                 _ ("Failed"),  _ ("Cancelled") };
  char *time_left;

  if (self->state != RP_JOB_RUNNING)
    return g_strdup (labels[self->state]);

  time_left =
    rp_describe_time_left (rp_job_get_fraction (self), g_get_monotonic_time () - self->start_time);
  if (time_left != NULL)
    return time_left;

  return g_strdup (rp_game_is_awaited (self->game) ? _ ("Waiting for the game")
                                                   : labels[self->state]);
}
