#include "model/analysis/rp-fit.h"

#include <glib/gi18n.h>
#include <math.h>

/* Radians. The game derives each target from the last in single precision, so its error grows
 * along the chart; each hit is therefore compared with the one before. */
#define ANGLE_TOLERANCE 1e-4
#define DRIFT_PER_FLOOR 1e-6

/* Here the game takes the target from the chart anew, and older builds may do so otherwise. */
#define SHIFTS_ANGLES (RP_FLOOR_PAUSE | RP_FLOOR_FREE_ROAM)

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (GError **error, const char *format, ...)
{
  g_autofree char *detail = NULL;
  va_list arguments;

  va_start (arguments, format);
  detail = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_set_error (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT,
               _ ("The chart does not fit this run: %s"), detail);
  return FALSE;
}

static gboolean
shifts_angles (const RpChart *chart, int first, int last)
{
  for (int i = first; i <= last; i++)
    if (chart->floors[i].flags & SHIFTS_ANGLES)
      return TRUE;

  return FALSE;
}

static double
get_difference (const RpHit *hit, const RpChart *chart, double drift)
{
  return remainder (hit->target_angle - chart->floors[hit->floor].target_angle - drift, 2 * G_PI);
}

static gboolean
check_hits (const RpRun *run, const RpChart *chart, GError **error)
{
  int last_floor = (int) chart->n_floors - 1;
  int compared = 0;
  double drift = 0;

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];
      int direction = rp_hit_get_direction (hit);
      double tolerance, difference;

      /* The angles of a move on a free roam's grid mean nothing. */
      if (hit->floor < 0 || hit->floor >= last_floor
          || (chart->floors[hit->floor].flags & RP_FLOOR_FREE_ROAM))
        continue;

      if (direction != 0 && !hit->midspin
          && direction != rp_floor_get_spin (&chart->floors[hit->floor]))
        return refuse (error, _ ("the planets turn the other way on floor %d"), hit->floor);

      /* A run that began here has angles of its own; one that was trimmed to here has not. */
      tolerance = ANGLE_TOLERANCE + DRIFT_PER_FLOOR * ABS (hit->floor - compared);
      if (i == 0 && !(fabs (get_difference (hit, chart, 0)) <= tolerance))
        drift = rp_chart_get_start_shift (chart, hit->floor);

      difference = get_difference (hit, chart, drift);
      if (!(fabs (difference) <= tolerance)
          && !shifts_angles (chart, MIN (compared, hit->floor), MAX (compared, hit->floor)))
        return refuse (error, _ ("the path differs on floor %d"), hit->floor);

      drift += isfinite (difference) ? difference : 0;
      compared = hit->floor;
    }

  return TRUE;
}

gboolean
rp_fit_check (const RpRun *run, const RpChart *chart, GError **error)
{
  /* Early official runs store no BPM. */
  if (run->meta.bpm != 0 && !(fabs (run->meta.bpm - chart->bpm) <= chart->bpm * 1e-6))
    return refuse (error, _ ("its BPM is %g, the run’s %g"), chart->bpm, run->meta.bpm);

  if ((guint) rp_run_get_end_floor (run) >= chart->n_floors)
    return refuse (error, _ ("it ends on floor %u, the run on floor %d"), chart->n_floors - 1,
                   rp_run_get_end_floor (run));

  if (rp_run_knows_length (run) && (guint) run->import.last_floor + 1 != chart->n_floors)
    return refuse (error, _ ("it ends on floor %u, the run’s chart on floor %d"),
                   chart->n_floors - 1, run->import.last_floor);
  if (!rp_run_has_angles (run))
    return TRUE;

  if (!check_hits (run, chart, error))
    return FALSE;

  if ((chart->certain_hashes & RP_HASH_FLOOR) && run->sections[RP_SECTION_HASHES].present
      && !run->meta.is_official && run->hashes.floor != chart->floor_hash.current)
    return refuse (
      error, _ ("its floors are not the ones recorded; it may be another version of the chart"));

  return TRUE;
}

RpHashKinds
rp_fit_find_other_hashes (const RpRun *run, const RpChart *chart)
{
  gboolean is_current = run->sections[RP_SECTION_HASHES].present;
  const RpChartHashes *recorded = is_current ? &run->hashes : &run->meta.legacy_hashes;
  gint32 speed = is_current ? chart->speed_hash.current : chart->speed_hash.legacy;
  gint32 time = is_current ? chart->time_hash.current : chart->time_hash.legacy;

  return (recorded->speed != speed ? RP_HASH_SPEED : 0)
         | (recorded->time != time ? RP_HASH_TIME : 0);
}
