#include "app/library/rp-loaded-trace.h"

#include "app/work/rp-work.h"
#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-health.h"
#include "trace/rp-trace-inspect.h"
#include "util/rp-macros.h"

static void
lane_clear (gpointer data)
{
  RpChannelLane *lane = data;

  g_free (lane->changes);
  g_array_unref (lane->divergences);
}

static GArray *
make_lanes (const RpTrace *trace, GCancellable *cancellable, GError **error)
{
  g_autofree float *activity = rp_trace_measure_activity (trace, cancellable, error);
  guint n_ticks = trace->ticks.last - trace->ticks.first + 1;
  GArray *lanes;

  if (activity == NULL)
    return NULL;

  lanes = g_array_new (FALSE, FALSE, sizeof (RpChannelLane));
  g_array_set_clear_func (lanes, lane_clear);
  for (gsize i = 0; i < trace->game->n_channels; i++)
    {
      RpChannelLane lane = { trace->game->channels[i].name, (double) trace->ticks.first, n_ticks,
                             g_memdup2 (activity + i * n_ticks, n_ticks * sizeof (float)),
                             g_array_new (FALSE, FALSE, sizeof (double)) };
      float most = 1;

      for (guint k = 0; k < n_ticks; k++)
        most = MAX (most, lane.changes[k]);
      for (guint k = 0; k < n_ticks; k++)
        lane.changes[k] /= most;
      g_array_append_val (lanes, lane);
    }

  return lanes;
}

static void
note_divergence (guint channel, gint64 tick, gpointer lanes)
{
  g_array_append_vals (g_array_index ((GArray *) lanes, RpChannelLane, channel).divergences,
                       &(double){ (double) tick }, 1);
}

static gboolean
has_valid_ticks (const RpLoadedTrace *self)
{
  gint64 count =
    rp_json_get_int (json_object_object_get (self->health, "metrics"), "validated_tick_records");

  return self->trace != NULL && self->trace->range_issues[0] == NULL
         && count == self->trace->ticks.last - self->trace->ticks.first + 1;
}

static gpointer
load (gpointer paths, GCancellable *cancellable, GError **error)
{
  const char *path = ((GStrv) paths)[0], *expected_path = ((GStrv) paths)[1];
  g_autoptr (RpLoadedTrace) self = g_atomic_rc_box_new0 (RpLoadedTrace);
  g_autoptr (GArray) lanes = NULL;
  RpTickRange other;

  if ((self->health = rp_trace_check_health (path, RP_ALL_TICKS, cancellable, error)) == NULL)
    return NULL;

  self->trace = rp_trace_open_leniently (path, NULL);
  if (!has_valid_ticks (self))
    return g_steal_pointer (&self);

  if ((lanes = make_lanes (self->trace, cancellable, error)) == NULL)
    return NULL;
  if (expected_path != NULL
      && ((self->expected = rp_trace_open (expected_path, error)) == NULL
          || (self->diff = rp_trace_diff (self->expected, self->trace, RP_ALL_TICKS,
                                          note_divergence, lanes, cancellable, error))
               == NULL))
    return NULL;

  other = (self->expected != NULL ? self->expected : self->trace)->ticks;
  self->series = rp_series_new_for_ticks (g_steal_pointer (&lanes),
                                          (double) MIN (self->trace->ticks.first, other.first),
                                          (double) MAX (self->trace->ticks.last, other.last));
  return g_steal_pointer (&self);
}

void
rp_loaded_trace_new_async (const char *path, const char *expected_path, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { load, (GDestroyNotify) g_strfreev,
                               (GDestroyNotify) rp_loaded_trace_unref };
  const char *paths[] = { path, expected_path, NULL };

  rp_work_async (&work, g_strdupv ((char **) paths), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpLoadedTrace *, rp_loaded_trace_new_finish)

static void
clear (RpLoadedTrace *self)
{
  json_object_put (self->health);
  json_object_put (self->diff);
  g_clear_pointer (&self->trace, rp_trace_unref);
  g_clear_pointer (&self->expected, rp_trace_unref);
  g_clear_pointer (&self->series, rp_series_unref);
}

RP_DEFINE_REF_COUNTING (RpLoadedTrace, rp_loaded_trace, clear)

typedef struct
{
  RpTrace *trace;
  char *text;
} Query;

static void
query_free (gpointer data)
{
  Query *query = data;

  rp_trace_unref (query->trace);
  g_free (query->text);
  g_free (query);
}

static gpointer
run_query (gpointer data, GCancellable *cancellable, GError **error)
{
  const Query *query = data;

  return rp_trace_query (query->trace, query->text, RP_QUERY_DEFAULT_LIMIT, cancellable, error);
}

void
rp_trace_query_async (RpTrace *trace, const char *text, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { run_query, query_free, rp_json_free };
  Query query = { rp_trace_ref (trace), g_strdup (text) };

  rp_work_async (&work, g_memdup2 (&query, sizeof query), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (json_object *, rp_trace_query_finish)
