/* How much was played on each day, and what came of it. */

#include "model/insight/rp-insight-private.h"

#include <math.h>

#include "util/rp-date.h"

#define SECONDS_PER_DAY 86400

gint32
rp_day_from_date (gint64 date)
{
  g_autoptr (GDateTime) local = date != RP_TIME_UNKNOWN ? rp_date_new_local (date) : NULL;
  gint64 offset;

  if (local == NULL)
    return RP_DAY_UNKNOWN;

  offset = g_date_time_get_utc_offset (local) / G_TIME_SPAN_SECOND;
  return (gint32) floor ((double) (date + offset) / SECONDS_PER_DAY);
}

char *
rp_day_format (gint32 day, const char *format)
{
  g_autoptr (GDateTime) midnight = g_date_time_new_from_unix_utc ((gint64) day * SECONDS_PER_DAY);

  return midnight != NULL ? g_date_time_format (midnight, format) : NULL;
}

/* From its first floor to its last, or without a chart from its first key to its last. */
double
rp_insight_time_run (const RpInsight *self, const RpRun *run)
{
  guint start = MAX (run->meta.start_floor, 0), end = rp_run_get_end_floor (run);
  double seconds = NAN;

  if (self->chart != NULL && start <= end && end < self->chart->n_floors)
    seconds = self->chart->floors[end].entry_time - self->chart->floors[start].entry_time;
  else if (run->n_keys > 0)
    seconds = run->keys[run->n_keys - 1].song_time - run->keys[0].song_time;

  seconds /= rp_run_get_rate (run);
  return seconds >= 0 && seconds < SECONDS_PER_DAY ? seconds : NAN;
}

static RpDay *
count_attempt (RpInsight *self, gint32 number, double seconds)
{
  guint place = self->days->len;
  RpDay *day;

  while (place > 0 && g_array_index (self->days, RpDay, place - 1).day > number)
    place--;
  if (place == 0 || g_array_index (self->days, RpDay, place - 1).day < number)
    g_array_insert_vals (self->days, place++,
                         &(RpDay){ .day = number, .seconds = NAN, .furthest = NAN }, 1);

  day = &g_array_index (self->days, RpDay, place - 1);
  day->attempts++;
  if (!isnan (seconds))
    day->seconds = fmax (day->seconds, 0) + seconds;
  return day;
}

void
rp_insight_add_other_run (RpInsight *self, const RpRun *run)
{
  gint32 day = rp_day_from_date (rp_run_get_date (run));

  if (day != RP_DAY_UNKNOWN)
    count_attempt (self, day, rp_insight_time_run (self, run))->other_attempts++;
}

void
rp_insight_sum_up_days (RpInsight *self)
{
  for (guint i = 0; i < self->attempts->len; i++)
    {
      const RpAttempt *attempt = &g_array_index (self->attempts, RpAttempt, i);
      RpDay *day;

      if (attempt->day == RP_DAY_UNKNOWN)
        continue;

      day = count_attempt (self, attempt->day, attempt->seconds);
      day->clears += attempt->is_clear != FALSE;
      day->new_bests += attempt->was_best != FALSE;
      if (attempt->start_floor == 0)
        day->furthest = fmax (day->furthest, attempt->progress);
    }
}
