#include "analysis/rp-fit.h"

#include <glib/gi18n.h>
#include <math.h>

/* Radians. The game derives each target from the last in single precision, so its error grows
 * along the chart; each hit is therefore compared with the one before. */
#define ANGLE_TOLERANCE 1e-4
#define DRIFT_PER_FLOOR 1e-6

/* Floors on which the game's angles are unconfirmed. */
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

static gboolean
check_hits (const RpRun *run, const RpChart *chart, GError **error)
{
  int last_floor = (int) chart->n_floors - 1;
  int standing = CLAMP (run->meta.start_floor, 0, last_floor);
  int compared = 0;
  double drift = 0;

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];
      int direction = rp_hit_get_direction (hit);
      const RpFloor *floor;
      double difference;

      /* Inside free roam, floor numbers mean nothing. */
      if (hit->floor != standing && standing < last_floor
          && (chart->floors[standing + 1].flags & RP_FLOOR_FREE_ROAM))
        standing++;
      if ((chart->floors[standing].flags & RP_FLOOR_FREE_ROAM) && hit->floor != standing + 1)
        continue;
      if (hit->floor < 0 || hit->floor >= last_floor)
        continue;

      standing = hit->floor;
      floor = &chart->floors[standing];
      if (floor->flags & RP_FLOOR_FREE_ROAM)
        continue;

      if (direction != 0 && !hit->midspin && direction != rp_floor_get_spin (floor))
        return refuse (error, _ ("the planets turn the other way on floor %d"), standing);

      difference = remainder (hit->target_angle - floor->target_angle - drift, 2 * G_PI);
      if (!(fabs (difference) <= ANGLE_TOLERANCE + DRIFT_PER_FLOOR * ABS (standing - compared))
          && !shifts_angles (chart, MIN (compared, standing), MAX (compared, standing)))
        return refuse (error, _ ("the path differs on floor %d"), standing);

      drift += isfinite (difference) ? difference : 0;
      compared = standing;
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

  if (!rp_run_has_angles (run))
    return (guint) run->import.last_floor + 1 == chart->n_floors
           || refuse (error, _ ("it ends on floor %u, the run’s chart on floor %d"),
                      chart->n_floors - 1, run->import.last_floor);

  if (!check_hits (run, chart, error))
    return FALSE;

  if (chart->floor_hash_confirmed && run->sections[RP_SECTION_HASHES].present
      && !run->meta.is_official && run->hashes.floor != chart->floor_hash.current)
    return refuse (
      error, _ ("its floors are not the ones recorded; it may be another version of the chart"));

  return TRUE;
}

static gboolean
hash_matches (const RpRun *run, RpHashPair pair, gint32 current, gint32 legacy)
{
  return run->sections[RP_SECTION_HASHES].present ? pair.current == current : pair.legacy == legacy;
}

gboolean
rp_fit_confirms_speeds (const RpRun *run, const RpChart *chart)
{
  return hash_matches (run, chart->speed_hash, run->hashes.speed, run->meta.legacy_hashes.speed);
}

gboolean
rp_fit_confirms_times (const RpRun *run, const RpChart *chart)
{
  return hash_matches (run, chart->time_hash, run->hashes.time, run->meta.legacy_hashes.time);
}
