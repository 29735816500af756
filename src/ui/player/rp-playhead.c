#include "ui/player/rp-playhead.h"

#include <math.h>

#define SHORTEST_VIEW 0.05
/* When a step moves the view, this share of it lies ahead of the playhead. */
#define VIEW_LEAD 0.3
/* When playing moves the view, this share of it lies behind the playhead. */
#define PAGE_LEAD 0.1
/* Seconds that stay in view after a run has ended. */
#define LAST_LOOK 1.5

struct _RpPlayhead
{
  GSimpleActionGroup parent_instance;

  RpSeries *series;
  double time;
  guint point;
  RpTimeRange view;
  double selection_anchor;
  double selection_end;
  RpPlayhead *origin; /* whose place it took, until it is moved */
};

G_DEFINE_FINAL_TYPE (RpPlayhead, rp_playhead, G_TYPE_SIMPLE_ACTION_GROUP)

enum
{
  PROP_TIME = 1,
  PROP_HIT,
  PROP_VIEW,
  PROP_SELECTION,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

RpSeries *
rp_playhead_get_series (RpPlayhead *self)
{
  return self->series;
}

double
rp_playhead_get_time (RpPlayhead *self)
{
  return self->time;
}

guint
rp_playhead_get_hit (RpPlayhead *self)
{
  return self->series->n_points > 0 ? self->series->hit_of_point[self->point] : RP_NO_HIT;
}

/* Several hits may share a time, so the point is kept beside it. */
static void
place (RpPlayhead *self, double time, guint point)
{
  gboolean is_new_time = time != self->time, is_new_hit = point != self->point;

  self->time = time;
  self->point = point;
  g_clear_object (&self->origin);
  if (is_new_time)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TIME]);
  if (is_new_hit)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HIT]);
}

void
rp_playhead_move_to (RpPlayhead *self, double time)
{
  time = CLAMP (time, self->series->start, self->series->end);
  place (self, time, self->series->n_points > 0 ? rp_series_find_nearest (self->series, time) : 0);
}

void
rp_playhead_follow (RpPlayhead *self, double time)
{
  double length = self->view.end - self->view.start;

  rp_playhead_move_to (self, time);
  if (time < self->view.start || time > self->view.end)
    rp_playhead_set_view (self, time - PAGE_LEAD * length, length);
}

static void
go_to_point (RpPlayhead *self, guint point)
{
  double time = self->series->times[point];
  double length = self->view.end - self->view.start;

  if (time < self->view.start + length * 0.02)
    rp_playhead_set_view (self, time - length * VIEW_LEAD, length);
  else if (time > self->view.end - length * 0.02)
    rp_playhead_set_view (self, time - length * (1 - VIEW_LEAD), length);

  place (self, time, point);
}

void
rp_playhead_go_to_hit (RpPlayhead *self, guint hit)
{
  if (hit < self->series->n_points)
    go_to_point (self, self->series->point_of_hit[hit]);
}

gboolean
rp_playhead_go_to_mistake (RpPlayhead *self, int direction)
{
  const RpSeries *series = self->series;
  /* The nearest hit counts too while the playhead has not reached it. */
  guint point =
    self->point + ((series->times[self->point] - self->time) * direction > 0 ? 0 : direction);

  for (; point < series->n_points; point += direction)
    if (rp_analysis_is_mistake (series->analysis, series->hit_of_point[point]))
      {
        go_to_point (self, point);
        return TRUE;
      }

  return FALSE;
}

RpTimeRange
rp_playhead_get_view (RpPlayhead *self)
{
  return self->view;
}

static double
clamp_length (RpPlayhead *self, double length)
{
  return CLAMP (length, SHORTEST_VIEW, self->series->end - self->series->start);
}

void
rp_playhead_set_view (RpPlayhead *self, double start, double length)
{
  length = clamp_length (self, length);
  start = MAX (MIN (start, self->series->end - length), self->series->start);
  if (start == self->view.start && start + length == self->view.end)
    return;

  self->view = (RpTimeRange){ start, start + length };
  g_clear_object (&self->origin);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_VIEW]);
}

void
rp_playhead_zoom (RpPlayhead *self, double factor, double anchor)
{
  double old_length = self->view.end - self->view.start;
  double length = clamp_length (self, old_length / factor);
  double share = (anchor - self->view.start) / old_length;

  rp_playhead_set_view (self, anchor - (share >= 0 && share <= 1 ? share : 0.5) * length, length);
}

RpTimeRange
rp_playhead_get_selection (RpPlayhead *self)
{
  return (RpTimeRange){ fmin (self->selection_anchor, self->selection_end),
                        fmax (self->selection_anchor, self->selection_end) };
}

void
rp_playhead_select (RpPlayhead *self, double anchor, double end)
{
  self->selection_anchor = anchor;
  self->selection_end = end;
  g_clear_object (&self->origin);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SELECTION]);
}

/* Only runs with a confirmed chart share a clock. Between others, a time goes by its nearest tile.
 */
static double
carry_time (const RpSeries *from, const RpSeries *to, double time)
{
  guint point, hit;

  if (from->analysis == NULL || (from->analysis->chart != NULL && to->analysis->chart != NULL)
      || from->n_points == 0 || to->n_points == 0 || isnan (time))
    return time;

  point = rp_series_find_nearest (from, time);
  hit = rp_run_find_hit (to->analysis->run, 0,
                         from->analysis->run->hits[from->hit_of_point[point]].floor);
  return hit < to->n_points ? to->times[to->point_of_hit[hit]] + (time - from->times[point])
                            : to->end;
}

/* A run that does not reach the place passes it on to the next one unchanged. */
void
rp_playhead_take_over (RpPlayhead *self, RpPlayhead *previous)
{
  RpPlayhead *origin = previous->origin != NULL ? previous->origin : previous;
  const RpSeries *from = origin->series, *to = self->series;
  RpTimeRange view = origin->view;
  double time = carry_time (from, to, origin->time);
  double anchor = carry_time (from, to, origin->selection_anchor);
  double end = carry_time (from, to, origin->selection_end);

  rp_playhead_move_to (self, time);
  if (view.start > from->start || view.end < from->end - 1e-9)
    rp_playhead_set_view (self, view.start + time - origin->time, view.end - view.start);
  if (fmax (anchor, end) > to->start && fmin (anchor, end) < to->end)
    rp_playhead_select (self, CLAMP (anchor, to->start, to->end), CLAMP (end, to->start, to->end));

  g_set_object (&self->origin, origin);
}

void
rp_playhead_go_to_last_seconds (RpPlayhead *self)
{
  double start = rp_series_find_last_seconds (self->series);
  double length = self->series->ending.time - start;

  rp_playhead_set_view (self, start - PAGE_LEAD * length, (1 + 2 * PAGE_LEAD) * length + LAST_LOOK);
  rp_playhead_move_to (self, start);
}

guint
rp_playhead_get_selected_hits (RpPlayhead *self, guint *first)
{
  RpTimeRange selection = rp_playhead_get_selection (self);
  guint end = rp_series_count_before (self->series, nextafter (selection.end, INFINITY));
  guint last = 0;

  *first = RP_NO_HIT;
  for (guint point = rp_series_count_before (self->series, selection.start); point < end; point++)
    {
      *first = MIN (*first, self->series->hit_of_point[point]);
      last = MAX (last, self->series->hit_of_point[point]);
    }

  return *first != RP_NO_HIT ? last - *first + 1 : 0;
}

gboolean
rp_playhead_get_selected_floors (RpPlayhead *self, int *first, int *last)
{
  const RpRun *run = self->series->analysis->run;
  guint hit, n_hits = rp_playhead_get_selected_hits (self, &hit);

  if (n_hits == 0)
    return FALSE;

  *first = run->hits[hit].floor;
  *last = hit + n_hits < run->n_hits ? run->hits[hit + n_hits].floor : rp_run_get_end_floor (run);
  return *first < *last;
}

/* Steps over hits, or over ticks in a trace. */
static void
step_activated (GSimpleAction *action, GVariant *amount, gpointer data)
{
  RpPlayhead *self = data;
  const RpSeries *series = self->series;
  gint64 n_steps = g_variant_get_int32 (amount);

  if (series->channels != NULL)
    rp_playhead_follow (
      self, CLAMP (round (self->time) + (double) n_steps, series->start + 0.5, series->end - 0.5));
  else if (series->n_points > 0)
    go_to_point (self, CLAMP (self->point + n_steps, 0, (gint64) series->n_points - 1));
}

static void
extend_activated (GSimpleAction *action, GVariant *n_hits, gpointer data)
{
  RpPlayhead *self = data;
  double anchor =
    self->selection_end == self->time ? self->selection_anchor : self->series->times[self->point];

  step_activated (action, n_hits, self);
  rp_playhead_select (self, anchor, self->time);
}

static void
go_to_hit_activated (GSimpleAction *action, GVariant *hit, gpointer self)
{
  rp_playhead_go_to_hit (self, g_variant_get_uint32 (hit));
}

static void
zoom_activated (GSimpleAction *action, GVariant *amount, gpointer self)
{
  if (amount != NULL)
    rp_playhead_zoom (self, exp2 (g_variant_get_int32 (amount)), rp_playhead_get_time (self));
  else
    rp_playhead_set_view (self, -INFINITY, INFINITY);
}

static void
rp_playhead_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  RpPlayhead *self = RP_PLAYHEAD (object);
  RpTimeRange range = id == PROP_VIEW ? self->view : rp_playhead_get_selection (self);

  if (id == PROP_TIME)
    g_value_set_double (value, self->time);
  else if (id == PROP_HIT)
    g_value_set_uint (value, rp_playhead_get_hit (self));
  else
    g_value_set_variant (value, g_variant_new ("(dd)", range.start, range.end));
}

static void
rp_playhead_finalize (GObject *object)
{
  rp_series_unref (RP_PLAYHEAD (object)->series);
  g_clear_object (&RP_PLAYHEAD (object)->origin);

  G_OBJECT_CLASS (rp_playhead_parent_class)->finalize (object);
}

static void
rp_playhead_class_init (RpPlayheadClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GVariantType *range = G_VARIANT_TYPE ("(dd)");

  G_OBJECT_CLASS (klass)->get_property = rp_playhead_get_property;
  G_OBJECT_CLASS (klass)->finalize = rp_playhead_finalize;

  properties[PROP_TIME] =
    g_param_spec_double ("time", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  properties[PROP_HIT] = g_param_spec_uint ("hit", NULL, NULL, 0, RP_NO_HIT, 0, flags);
  properties[PROP_VIEW] = g_param_spec_variant ("view", NULL, NULL, range, NULL, flags);
  properties[PROP_SELECTION] = g_param_spec_variant ("selection", NULL, NULL, range, NULL, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
rp_playhead_init (RpPlayhead *self)
{
  static const GActionEntry actions[] = {
    { .name = "step", .activate = step_activated, .parameter_type = "i" },
    { .name = "extend", .activate = extend_activated, .parameter_type = "i" },
    { .name = "go-to-hit", .activate = go_to_hit_activated, .parameter_type = "u" },
    { .name = "zoom", .activate = zoom_activated, .parameter_type = "i" },
    { .name = "zoom-to-fit", .activate = zoom_activated },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  self->selection_anchor = self->selection_end = NAN;
}

RpPlayhead *
rp_playhead_new (RpSeries *series)
{
  RpPlayhead *self = g_object_new (RP_TYPE_PLAYHEAD, NULL);

  self->series = rp_series_ref (series);
  self->time = series->times[0];
  self->view = (RpTimeRange){ series->start, series->end };

  return self;
}
