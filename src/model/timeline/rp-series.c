#include "model/timeline/rp-series.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-presses.h"
#include "model/replay/rp-keys.h"
#include "util/rp-bisect.h"
#include "util/rp-macros.h"

#define MAX_LANES 24
/* Time to get ready before the first hit, and to see the last one out. */
#define LEAD_SECONDS 1.5
#define LAST_SECONDS 4
#define UNRELEASED_SECONDS 0.05
/* No chart is this long; a time beyond it is nonsense that would flatten the whole graph. */
#define FARTHEST_TIME 1e6

guint
rp_times_bisect (const double *times, guint n_times, double time)
{
  return rp_bisect (times, n_times, sizeof *times, 0, time);
}

guint
rp_times_count_until (const double *times, guint n_times, double time)
{
  return rp_times_bisect (times, n_times, nextafter (time, INFINITY));
}

guint
rp_times_advance (const double *times, guint n_times, guint from, double time)
{
  guint stride = 1;

  for (; from + stride < n_times && times[from + stride - 1] < time; stride *= 2)
    from += stride;

  return from < n_times ? from + rp_times_bisect (times + from, MIN (stride, n_times - from), time)
                        : from;
}

guint
rp_series_find_nearest (const RpSeries *self, double time)
{
  guint next = rp_series_count_before (self, time);

  if (next == 0
      || (next < self->n_points && self->times[next] - time <= time - self->times[next - 1]))
    return next;

  /* The first of equal times: the press, not the midspin that it also passed. */
  return rp_series_count_before (self, self->times[next - 1] - 1e-6);
}

double
rp_series_find_last_seconds (const RpSeries *self)
{
  return fmax (self->ending.time - LAST_SECONDS * rp_series_get_rate (self), self->start);
}

static int
compare_hits (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *times = data;
  double first = times[*(const guint *) a], second = times[*(const guint *) b];

  return (first > second) - (first < second);
}

static void
order_points (RpSeries *self)
{
  const RpAnalysis *analysis = self->analysis;
  g_autofree double *by_hit = g_new0 (double, self->n_points + 1);
  double previous = 0;

  for (guint i = 0; i < self->n_points; i++)
    {
      double time = analysis->hits[i].song_time;

      /* With no time at all, a hit follows the last at an even step. A free hit stays with it. */
      if (!(fabs (time) < FARTHEST_TIME))
        time = previous + (analysis->chart != NULL ? 0 : 0.5);
      else if (i > 0 && analysis->run->hits[i].midspin)
        time = previous;

      by_hit[i] = previous = time;
      self->hit_of_point[i] = i;
    }

  g_qsort_with_data (self->hit_of_point, (int) self->n_points, sizeof (guint), compare_hits,
                     by_hit);

  for (guint i = 0; i < self->n_points; i++)
    {
      self->times[i] = by_hit[self->hit_of_point[i]];
      self->point_of_hit[self->hit_of_point[i]] = i;
    }
}

/* Wide enough for nearly every hit and for the usual Pure window; outliers sit on the edge. */
static double
choose_error_limit (const RpAnalysis *analysis)
{
  const RpStats *stats = &analysis->summary.landed;
  g_autofree double *windows = g_new (double, analysis->run->n_hits + 1);
  double reach = fmin (fmax (-stats->min, stats->max), fabs (stats->mean) + 4 * stats->sigma);
  guint n_windows = 0;

  if (!analysis->has_ms)
    return 75;

  for (guint i = 0; i < analysis->run->n_hits; i++)
    if (isfinite (analysis->hits[i].windows.pure))
      windows[n_windows++] = analysis->hits[i].windows.pure;

  reach = fmax (fmax (reach, 30), fmin (rp_stats_compute (windows, n_windows).median * 1.1, 120));
  return ceil (fmin (reach * 1.1, 10000) / 10) * 10;
}

static void
fill_points (RpSeries *self)
{
  static const double costs[RP_N_GRADES] = {
    [RP_GRADE_NEAR] = 0.25, [RP_GRADE_FAR] = 0.6, [RP_GRADE_MISS] = 1
  };
  const RpAnalysis *analysis = self->analysis;
  double limit = self->error_limit;

  for (guint i = 0; i < self->n_points; i++)
    {
      const RpHitInfo *hit = &analysis->hits[self->hit_of_point[i]];
      double error = analysis->has_ms ? hit->error_ms : hit->error_degrees;
      RpGrade grade = hit->judgement == RP_JUDGEMENT_UNKNOWN && !hit->advanced && !hit->grid_move
                          && !hit->first_tap
                        ? RP_GRADE_MISS
                        : rp_judgement_get_grade (hit->judgement);
      RpTotals totals = self->totals[i];

      self->points[i] =
        (RpPoint){ hit->counted ? (float) CLAMP (error, -limit, limit) : NAN, grade };

      if (hit->counted)
        {
          totals.n_counted++;
          totals.error += self->points[i].error;
          totals.cost += costs[grade];
        }

      totals.grades[grade]++;
      totals.windows[0] += fmin (hit->windows.pure, limit);
      totals.windows[1] += fmin (hit->windows.perfect, limit);
      totals.windows[2] += fmin (hit->windows.counted, limit);
      self->totals[i + 1] = totals;
    }
}

static void
lane_clear (gpointer data)
{
  RpKeyLane *lane = data;

  g_free (lane->label);
  g_array_unref (lane->downs);
  g_array_unref (lane->ups);
}

static int
compare_use (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint *counts = data;
  guint first = counts[*(const guint16 *) a], second = counts[*(const guint16 *) b];

  return (first < second) - (first > second);
}

/* The most used key comes first, and the last lane takes all that are left over. */
static guint8 *
assign_lanes (GArray *lanes, GArray *presses)
{
  g_autofree guint *counts = g_new0 (guint, G_MAXUINT16 + 1);
  g_autoptr (GArray) codes = g_array_new (FALSE, FALSE, sizeof (guint16));
  guint8 *lane_of_code = g_new0 (guint8, G_MAXUINT16 + 1);

  for (guint i = 0; i < presses->len; i++)
    if (counts[g_array_index (presses, RpPress, i).code]++ == 0)
      g_array_append_val (codes, g_array_index (presses, RpPress, i).code);
  g_array_sort_with_data (codes, compare_use, counts);

  for (guint i = 0; i < codes->len; i++)
    {
      guint16 code = g_array_index (codes, guint16, i);

      lane_of_code[code] = MIN (i, MAX_LANES - 1);
      if (i < MAX_LANES)
        {
          RpKeyLane lane = {
            i + 1 == MAX_LANES && codes->len > MAX_LANES ? g_strdup (C_ ("keys", "Others"))
                                                         : rp_key_dup_name (code),
            code,
            g_array_new (FALSE, FALSE, sizeof (double)),
            g_array_new (FALSE, FALSE, sizeof (double)),
          };

          g_array_append_val (lanes, lane);
        }
    }

  return lane_of_code;
}

static void
fill_lanes (RpSeries *self, GArray *lanes, GArray *presses)
{
  g_autofree guint8 *lane_of_code = assign_lanes (lanes, presses);

  for (guint i = 0; i < presses->len; i++)
    {
      const RpPress *press = &g_array_index (presses, RpPress, i);
      RpKeyLane *lane = &g_array_index (lanes, RpKeyLane, lane_of_code[press->code]);
      double down = self->analysis->key_shift + press->down;
      double up = self->analysis->key_shift
                  + (press->up < FARTHEST_TIME ? press->up : press->down + UNRELEASED_SECONDS);

      if (fabs (down) >= FARTHEST_TIME)
        continue;

      if (lane->ups->len > 0 && g_array_index (lane->ups, double, lane->ups->len - 1) > down)
        g_array_index (lane->ups, double, lane->ups->len - 1) = down;

      g_array_append_val (lane->downs, down);
      g_array_append_val (lane->ups, up);
      self->start = fmin (self->start, down);
      self->end = fmax (self->end, up);
    }
}

static void
fill_keys (RpSeries *self)
{
  g_autoptr (GArray) presses = rp_presses_collect (self->analysis->run);
  g_autoptr (GArray) played = rp_presses_collect_played (self->analysis);

  fill_lanes (self, self->lanes, presses);
  fill_lanes (self, self->played_lanes, played);
}

/* A floor's speed holds from the hit that reached it to the hit that leaves it. */
static void
fill_speeds (RpSeries *self)
{
  const RpAnalysis *analysis = self->analysis;
  double previous = NAN;

  self->min_speed = self->max_speed = NAN;

  for (guint i = 0; analysis->chart != NULL && i < self->n_points; i++)
    {
      guint floor = analysis->run->hits[self->hit_of_point[i]].floor;
      double speed = floor < analysis->chart->n_floors
                       ? analysis->chart->floors[floor].bpm * analysis->rate
                       : NAN;
      double time = self->speeds->len > 0 ? self->times[i - 1] : self->start;

      if (!isfinite (speed) || speed == previous)
        continue;

      g_array_append_val (self->speed_times, time);
      g_array_append_val (self->speeds, speed);
      self->min_speed = fmin (self->min_speed, speed);
      self->max_speed = fmax (self->max_speed, speed);
      previous = speed;
    }
}

static RpSeries *
allocate (guint n_points)
{
  RpSeries *self = g_atomic_rc_box_new0 (RpSeries);

  self->n_points = n_points;
  self->times = g_new0 (double, n_points + 1);
  self->points = g_new0 (RpPoint, n_points + 1);
  self->totals = g_new0 (RpTotals, n_points + 1);
  self->hit_of_point = g_new0 (guint, n_points + 1);
  self->point_of_hit = g_new0 (guint, n_points + 1);
  self->lanes = g_array_new (FALSE, FALSE, sizeof (RpKeyLane));
  self->played_lanes = g_array_new (FALSE, FALSE, sizeof (RpKeyLane));
  self->speed_times = g_array_new (FALSE, FALSE, sizeof (double));
  self->speeds = g_array_new (FALSE, FALSE, sizeof (double));
  g_array_set_clear_func (self->lanes, lane_clear);
  g_array_set_clear_func (self->played_lanes, lane_clear);

  return self;
}

RpSeries *
rp_series_new_for_ticks (GArray *channels, double first, double last)
{
  RpSeries *self = allocate (0);

  self->channels = channels;
  self->times[0] = first;
  self->start = first - 0.5;
  self->end = last + 0.5;
  return self;
}

RpSeries *
rp_series_new (RpAnalysis *analysis)
{
  guint n_points = analysis->run->n_hits;
  RpSeries *self = allocate (n_points);
  double margin;

  self->analysis = rp_analysis_ref (analysis);
  self->error_limit = choose_error_limit (analysis);
  order_points (self);
  fill_points (self);

  self->start = self->times[0];
  self->end = self->times[n_points > 0 ? n_points - 1 : 0];
  self->ending = rp_analysis_find_end (analysis);
  if (self->ending.time > self->end && self->ending.time < FARTHEST_TIME)
    self->end = self->ending.time;
  self->ending.time = self->end;
  fill_keys (self);

  margin = MAX ((self->end - self->start) * 0.01, LEAD_SECONDS * rp_series_get_rate (self));
  self->start -= margin;
  self->end += margin;
  fill_speeds (self);

  return self;
}

static void
series_clear (RpSeries *self)
{
  g_clear_pointer (&self->analysis, rp_analysis_unref);
  g_clear_pointer (&self->channels, g_array_unref);
  g_clear_pointer (&self->comparison, rp_comparison_unref);
  g_clear_pointer (&self->rival, rp_series_unref);
  g_clear_pointer (&self->insight, rp_insight_unref);
  g_free (self->floor_times);
  g_free (self->heat);
  g_free (self->times);
  g_free (self->points);
  g_free (self->totals);
  g_free (self->hit_of_point);
  g_free (self->point_of_hit);
  g_array_unref (self->lanes);
  g_array_unref (self->played_lanes);
  g_array_unref (self->speed_times);
  g_array_unref (self->speeds);
}

RP_DEFINE_REF_COUNTING (RpSeries, rp_series, series_clear)
