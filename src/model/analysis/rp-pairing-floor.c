#include "model/analysis/rp-analysis-private.h"

#include <math.h>

/* Chart seconds. A press this far from its hit is another one on the same floor. */
#define FARTHEST_PRESS 0.05

static double
get_down (const RpAnalysis *analysis, guint hit)
{
  gint32 event = analysis->hits[hit].key_event;

  return event != RP_NO_KEY_EVENT ? analysis->run->keys[event].song_time : NAN;
}

/* A floor's last press is the one that left it, so they are paired from the end. */
static void
pair (RpAnalysis *analysis, GArray *presses)
{
  const RpRun *run = analysis->run;
  guint left = presses->len;

  for (guint i = run->n_hits; i-- > 0;)
    {
      const RpPress *all = &g_array_index (presses, RpPress, 0);
      gint32 floor = run->hits[i].floor;

      if (!rp_hit_needs_press (&run->hits[i]) || !analysis->hits[i].counted)
        continue;

      while (left > 0 && run->import.key_floors[all[left - 1].down_event] > floor)
        left--;
      if (left > 0 && run->import.key_floors[all[left - 1].down_event] == floor)
        analysis->hits[i].key_event = all[--left].down_event;
    }
}

void
rp_pair_keys_by_floor (RpAnalysis *analysis, GArray *presses)
{
  guint n_hits = analysis->run->n_hits, n_gaps = 0;
  g_autofree double *gaps = g_new (double, n_hits + 1);

  pair (analysis, presses);
  for (guint i = 0; i < n_hits; i++)
    {
      RpHitInfo *info = &analysis->hits[i];

      if (analysis->chart == NULL)
        info->song_time =
          isnan (get_down (analysis, i)) && i > 0 ? info[-1].song_time : get_down (analysis, i);
      if (isfinite (info->song_time - get_down (analysis, i)))
        gaps[n_gaps++] = info->song_time - get_down (analysis, i);
    }

  analysis->key_shift = n_gaps > 0 ? rp_stats_compute (gaps, n_gaps).median : 0;
  for (guint i = 0; i < n_hits; i++)
    if (fabs (get_down (analysis, i) + analysis->key_shift - analysis->hits[i].song_time)
        > FARTHEST_PRESS)
      analysis->hits[i].key_event = RP_NO_KEY_EVENT;
}
