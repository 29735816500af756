#include "model/analysis/rp-doubt.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-analysis.h"
#include "model/analysis/rp-fit.h"
#include "model/analysis/rp-presses.h"
#include "model/chart/rp-zipped-level.h"
#include "model/replay/rp-edit-mark.h"
#include "util/rp-error.h"

/* A slow frame stamps a press too late to be paired, so one hit in so many may lack its press. */
#define HITS_PER_LOST_PRESS 50
/* A change moves every later hit, so none of the last few may lack it. */
#define LAST_HITS 8
/* An edit may have removed keys. At least one hit in so many must still have its press. */
#define HITS_PER_KEPT_PRESS 4
/* Real ms. The game judges a stamped press by its stamp, and the stored angle may lie on the other
 * side of an edge. By how much is unconfirmed. */
#define STAMP_SLACK 1
/* Real seconds from a hit to the frame that handles it. The song's clock moves in steps, so the
 * frame may even seem to come first. */
#define EARLIEST_FRAME (-0.025)
#define LATEST_FRAME 0.050
/* A frame may be slow, so one hit in so many may be handled later than that. */
#define HITS_PER_SLOW_FRAME 20

/* The hits from some point on, against the presses from there on. */
typedef struct
{
  guint n_hits;
  guint n_paired;
  guint n_spare; /* presses that no hit took */
} Tally;

/* The end of a Hold may be a release, and so has no press to check. */
static gboolean
should_have_press (const RpAnalysis *analysis, guint index)
{
  const RpHit *hit = &analysis->run->hits[index];

  return analysis->hits[index].counted && rp_hit_needs_press (hit)
         && !(analysis->chart->floors[hit->floor].flags & RP_FLOOR_HOLD);
}

/* Counts at most the last `most_hits`, and the presses after the last one taken before those. */
static Tally
tally_presses (const RpAnalysis *analysis, GArray *presses, guint most_hits)
{
  Tally tally = { 0 };
  double start = INFINITY;
  guint n_taken = 0;

  for (guint i = analysis->run->n_hits; i-- > 0;)
    {
      gint32 event = analysis->hits[i].key_event;
      const RpKeyEvent *key = event != RP_NO_KEY_EVENT ? &analysis->run->keys[event] : NULL;

      if (key != NULL && key->pressed)
        {
          start = fmin (start, key->song_time);
          n_taken++;
          if (tally.n_hits == most_hits)
            break;
        }

      if (tally.n_hits < most_hits && should_have_press (analysis, i))
        {
          tally.n_hits++;
          tally.n_paired += key != NULL;
        }
    }

  /* Players tap along with the countdown. */
  tally.n_spare = presses->len - (n_taken > 0 ? rp_presses_find (presses, start) : 0) - n_taken;
  return tally;
}

/* A hit does not count against the chart if its press is simply not in the file. The mod may save
 * a run before it has polled the last press, and an edit may remove any number. */
static guint
count_lost (Tally tally, gboolean is_edited)
{
  guint n_unpaired = tally.n_hits - tally.n_paired;
  guint n_absent = n_unpaired - MIN (tally.n_spare, n_unpaired);

  return n_unpaired - (is_edited ? n_absent : MIN (n_absent, 1));
}

static RpDoubt
check_presses (RpAnalysis *analysis)
{
  g_autoptr (GArray) presses = rp_analysis_pair_keys (analysis);
  gboolean is_edited = rp_run_is_edited (analysis->run);
  Tally all = tally_presses (analysis, presses, G_MAXUINT);

  if ((guint64) (all.n_paired + all.n_spare) * HITS_PER_KEPT_PRESS < all.n_hits)
    return RP_DOUBT_FEW_PRESSES;

  return count_lost (all, is_edited) > all.n_hits / HITS_PER_LOST_PRESS
             || count_lost (tally_presses (analysis, presses, LAST_HITS), is_edited) > 0
           ? RP_DOUBT_PRESSES
           : RP_DOUBT_NONE;
}

static guint
count_stamped_near_edges (const RpAnalysis *analysis)
{
  guint count = 0;

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      const RpHitInfo *info = &analysis->hits[i];

      count += analysis->run->hits[i].has_tick
               && rp_judgement_windows_judge (&info->windows, info->error_ms - STAMP_SLACK,
                                              analysis->score.era)
                    != rp_judgement_windows_judge (&info->windows, info->error_ms + STAMP_SLACK,
                                                   analysis->score.era);
    }

  return count;
}

/* TUFReplay's clock needs no keys, which the mod does not record on every system. A change moves
 * every later hit, so most of the last few must agree. */
static gboolean
agrees_with_hit_times (const RpAnalysis *analysis)
{
  guint n_hits = 0, n_off = 0;

  for (guint i = analysis->run->n_hits; i-- > 0;)
    {
      double delay =
        (analysis->run->import.hit_times[i] - analysis->hits[i].song_time) / analysis->rate;

      if (!analysis->hits[i].counted)
        continue;

      n_hits++;
      n_off += !(delay >= EARLIEST_FRAME && delay <= LATEST_FRAME);
      if (n_hits <= LAST_HITS && n_off > 1)
        return FALSE;
    }

  return n_off <= n_hits / HITS_PER_SLOW_FRAME;
}

static RpDoubt
check_evidence (RpRun *run, RpChart *chart)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, chart);
  RpDoubt doubt = check_presses (analysis);
  guint n_disagreements = rp_analysis_count_disagreements (analysis);

  /* Its judgements are the game's own, so its totals say nothing of the chart. */
  if (run->import.hit_times != NULL)
    return doubt == RP_DOUBT_NONE || agrees_with_hit_times (analysis) ? RP_DOUBT_NONE
           : run->n_keys > 0                                          ? doubt
                                                                      : RP_DOUBT_TIMES;

  if (doubt == RP_DOUBT_NONE && n_disagreements > 0
      && n_disagreements > count_stamped_near_edges (analysis))
    return RP_DOUBT_TOTALS;

  return doubt;
}

RpDoubt
rp_doubt_find_in_hashes (const RpRun *run, const RpChart *chart)
{
  /* The legacy hashes come from many mods and builds, so they only ever count for a chart. */
  guint32 certain = run->sections[RP_SECTION_HASHES].present ? chart->certain_hashes : 0;
  guint end_floor = MIN ((guint) rp_run_get_end_floor (run), chart->n_floors - 1);
  RpHashKinds others = rp_fit_find_other_hashes (run, chart);
  gboolean speeds_differ = run->hashes.speed != 0 && (others & RP_HASH_SPEED);
  gboolean times_differ = run->hashes.time != 0 && (others & RP_HASH_TIME);

  if (!rp_floor_is_reached (&chart->floors[end_floor]))
    return RP_DOUBT_SPEEDS;
  if ((speeds_differ && (certain & RP_HASH_SPEED)) || (times_differ && (certain & RP_HASH_TIME)))
    return speeds_differ ? RP_DOUBT_SPEEDS : RP_DOUBT_TIMES;

  return RP_DOUBT_NONE;
}

RpDoubt
rp_doubt_find (RpRun *run, RpChart *chart)
{
  RpDoubt doubt = rp_doubt_find_in_hashes (run, chart);

  return doubt != RP_DOUBT_NONE || rp_fit_matches_hashes (run, chart) ? doubt
                                                                      : check_evidence (run, chart);
}

gboolean
rp_doubt_check (RpRun *run, RpChart *chart, GError **error)
{
  RpDoubt doubt = rp_doubt_find (run, chart);

  return doubt == RP_DOUBT_NONE
         || rp_fail (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT, "%s", rp_doubt_describe (doubt));
}

char *
rp_doubt_choose_chart (RpRun *run, const char *path)
{
  g_autoptr (RpZippedLevel) level =
    rp_zip_has_extension (path) ? rp_zipped_level_open (path, NULL) : NULL;
  const char *const *charts = level != NULL ? rp_zipped_level_get_charts (level) : NULL;
  guint best = 0, best_merit = 0;

  if (level == NULL)
    return rp_chart_resolve_path (path);

  for (guint i = 0; charts[1] != NULL && charts[i] != NULL; i++)
    {
      g_autoptr (GBytes) text = rp_zipped_level_read_chart (level, charts[i], NULL);
      g_autoptr (RpChart) chart = text != NULL ? rp_chart_parse (text, NULL) : NULL;
      guint merit =
        chart != NULL && rp_fit_check (run, chart, NULL)
          ? 1 + (rp_doubt_find (run, chart) == RP_DOUBT_NONE) + rp_fit_matches_hashes (run, chart)
          : 0;

      if (merit > best_merit)
        {
          best_merit = merit;
          best = i;
        }
    }

  return g_strdup (charts[best]);
}

const char *
rp_doubt_describe (RpDoubt doubt)
{
  static const char *const sentences[RP_N_DOUBTS] = {
    [RP_DOUBT_SPEEDS] = N_ ("The chart’s speeds have changed since the run."),
    [RP_DOUBT_TIMES] = N_ ("The chart’s timing has changed since the run."),
    [RP_DOUBT_PRESSES] = N_ (
      "The chart’s timing has probably changed since the run: the hits do not fall on the key presses."),
    [RP_DOUBT_TOTALS] = N_ (
      "The chart has probably changed since the run: it gives other judgements than the game recorded."),
    [RP_DOUBT_FEW_PRESSES] =
      N_ ("The chart’s timing cannot be confirmed, as the replay has too few key presses."),
  };

  return doubt != RP_DOUBT_NONE && doubt < RP_N_DOUBTS ? _ (sentences[doubt]) : NULL;
}
