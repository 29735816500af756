#include "config.h"

#include "trace/games/rp-expected-trace.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/formats/rp-import.h"
#include "trace/games/rp-games.h"
#include "trace/rp-trace-writer.h"

/* Chart seconds. A press and its hit have nearly one time, and belong to one tick. */
#define PRESS_SLACK 0.001

typedef struct
{
  const RpAnalysis *analysis;
  GArray *keys; /* of RpKeyEvent, by time */
  guint next_key;
  guint *serials; /* by key code */
  guint counts[RP_N_JUDGEMENTS + 1];
  gboolean are_counts_confirmed;
} Builder;

static RpValue
make_real (double number)
{
  return isfinite (number) ? rp_value_new_real (number) : RP_NIL;
}

/* A replay stores its verdicts only as totals. Those that we derive count as stored if they add up
 * to these. */
static gboolean
confirm_counts (const RpAnalysis *analysis)
{
  guint counts[RP_N_JUDGEMENTS + 1] = { 0 };

  for (guint i = 0; i < analysis->run->n_hits; i++)
    counts[analysis->hits[i].judgement]++;

  return analysis->score.has_counts
         && memcmp (counts, analysis->score.counts, RP_JUDGEMENT_TOO_LATE * sizeof *counts) == 0;
}

/* The totals also hold what came before a checkpoint, and a multipress takes a verdict's place. */
static const guint *
get_known_counts (const Builder *self, guint hit)
{
  const RpAnalysis *analysis = self->analysis;

  if (self->are_counts_confirmed)
    return self->counts;

  return hit + 1 == analysis->run->n_hits && analysis->score.has_counts
             && analysis->run->hits[0].floor == 0
             && analysis->score.counts[RP_JUDGEMENT_MULTIPRESS] == 0
           ? analysis->score.counts
           : NULL;
}

static RpValue
make_counts (RpZone *zone, const guint *counts, RpEra era)
{
  RpValue fine[3];

  if (counts == NULL)
    return RP_NIL;

  fine[0] = rp_value_new_int (counts[RP_JUDGEMENT_PERFECT_MINUS]);
  fine[1] = rp_value_new_int (counts[RP_JUDGEMENT_X_PERFECT]);
  fine[2] = rp_value_new_int (counts[RP_JUDGEMENT_PERFECT_PLUS]);

  return rp_value_new_map (
    zone, "too_early", rp_value_new_int (counts[RP_JUDGEMENT_TOO_EARLY]), "very_early",
    rp_value_new_int (counts[RP_JUDGEMENT_VERY_EARLY]), "early_perfect",
    rp_value_new_int (counts[RP_JUDGEMENT_EARLY_PERFECT]), "perfect",
    rp_value_new_int (counts[RP_JUDGEMENT_PERFECT] + fine[0].via.i64 + fine[1].via.i64
                      + fine[2].via.i64),
    "late_perfect", rp_value_new_int (counts[RP_JUDGEMENT_LATE_PERFECT]), "very_late",
    rp_value_new_int (counts[RP_JUDGEMENT_VERY_LATE]), "perfect_minus",
    era == RP_ERA_NEW ? fine[0] : RP_NIL, "x_perfect", era == RP_ERA_NEW ? fine[1] : RP_NIL,
    "perfect_plus", era == RP_ERA_NEW ? fine[2] : RP_NIL, NULL);
}

static RpValue
take_keys (Builder *self, RpZone *zone, double time)
{
  const RpListedKey *listed = &g_array_index (self->keys, RpListedKey, self->next_key);
  guint count = 0, n_played = 0;
  RpValue keys;

  while (self->next_key + count < self->keys->len
         && listed[count].event.song_time <= time + PRESS_SLACK)
    n_played += listed[count++].is_played;

  keys = rp_value_new_array (zone, n_played);
  for (guint i = 0, n_taken = 0; i < count; i++)
    {
      const RpKeyEvent *event = &listed[i].event;
      guint serial = self->serials[event->code]++;

      if (listed[i].is_played)
        keys.via.array.ptr[n_taken++] = rp_value_new_map (
          zone, "code", rp_value_new_int (event->code), "serial", rp_value_new_int (serial),
          "pressed", rp_value_new_bool (event->pressed), "song_time", make_real (event->song_time),
          NULL);
    }

  self->next_key += count;
  return keys;
}

static RpValue
make_record (Builder *self, RpZone *zone, guint index)
{
  const RpAnalysis *analysis = self->analysis;
  const RpRun *run = analysis->run;
  const RpHit *hit = &run->hits[index];
  const RpHitInfo *info = &analysis->hits[index];
  const RpFloor *floor = &analysis->chart->floors[hit->floor];
  RpValue step, checkpoint, state, timing;

  self->counts[info->judgement]++;
  step = rp_value_new_map (
    zone, "is_auto", rp_value_new_bool (hit->is_auto), "midspin", rp_value_new_bool (hit->midspin),
    "no_fail_miss", rp_value_new_bool (hit->no_fail_miss), "autoplay",
    rp_value_new_bool (hit->autoplay), "keys", take_keys (self, zone, info->song_time), NULL);
  checkpoint = rp_value_new_map (
    zone, "floor", rp_value_new_int (hit->floor), "floor_after",
    rp_value_new_int (index + 1 < run->n_hits ? hit[1].floor : rp_run_get_end_floor (run)),
    "free_roam_section", rp_value_new_int (hit->free_roam_section), "next_floor_auto",
    rp_value_new_bool (hit->next_floor_auto), "verdict",
    rp_value_new_text (rp_judgement_get_name (info->judgement)), "counts",
    make_counts (zone, get_known_counts (self, index), analysis->score.era), NULL);
  state = rp_value_new_map (zone, "target_angle", make_real (hit->target_angle), "angle",
                            make_real (hit->angle), "overload", make_real (hit->overload), "speed",
                            make_real (floor->bpm / analysis->chart->bpm), "clockwise",
                            rp_value_new_bool (rp_floor_get_spin (floor) > 0), NULL);
  timing = rp_value_new_map (zone, "floor_time", make_real (floor->entry_time), "song_time",
                             make_real (info->song_time), NULL);

  return rp_value_new_map (zone, "tick_index", rp_value_new_int (index), "channels",
                           rp_value_new_map (zone, "step", step, "checkpoint", checkpoint, "state",
                                             state, "timing", timing, NULL),
                           NULL);
}

char *
rp_expected_trace_dup_song (const RpRun *run)
{
  return rp_describe_song (run->meta.song_name);
}

static RpValue
make_heads (RpZone *zone, const RpRun *run)
{
  const RpValue any = rp_value_new_text ("any");

  return rp_value_new_map (
    zone, "producer",
    rp_value_new_map (zone, "impl", rp_value_new_text ("reprise"), "impl_version",
                      rp_value_new_text (PACKAGE_VERSION), "platform", any, "arch", any, NULL),
    "source",
    rp_value_extend (
      zone,
      rp_value_pick (
        zone, &RP_NIL,
        "path sha256 size mtime_ns replay_sha256 run_id global_tick_first global_tick_last"),
      "kind", rp_value_new_text ("replay"), "run", rp_value_take_text (zone, rp_run_dup_id (run)),
      "song", rp_value_take_text (zone, rp_expected_trace_dup_song (run)), "start_floor",
      rp_value_new_int (run->hits[0].floor), NULL),
    "status", RP_NIL, NULL);
}

gboolean
rp_expected_trace_write (const RpAnalysis *analysis, const char *path, gboolean overwrite,
                         GError **error)
{
  const RpRun *run = analysis->run;
  g_autoptr (GArray) keys = rp_analysis_list_keys (analysis);
  g_autofree guint *serials = g_new0 (guint, G_MAXUINT16 + 1);
  Builder self = { .analysis = analysis,
                   .keys = keys,
                   .serials = serials,
                   .are_counts_confirmed = confirm_counts (analysis) };
  g_autoptr (RpZone) zone = rp_zone_new ();
  g_autoptr (RpTraceWriter) writer = NULL;
  RpValue heads;

  if (!rp_run_has_angles (run))
    return rp_run_check_convertible (run, error);
  if (run->n_hits == 0)
    return rp_trace_refuse (error, _ ("This run has no hits to play"));
  if (analysis->chart == NULL)
    return rp_trace_refuse (error, "%s",
                            analysis->doubt != RP_DOUBT_NONE
                              ? rp_doubt_describe (analysis->doubt)
                              : _ ("A trace needs the run’s chart, which was not found"));

  if ((writer = rp_trace_writer_new (&rp_adofai, path, error)) == NULL)
    return FALSE;

  heads = make_heads (zone, run);
  for (guint i = 0; i < run->n_hits; i++)
    {
      g_autoptr (RpZone) tick_zone = rp_zone_new ();

      if (!rp_trace_writer_add (writer, &heads, (RpValue[]){ make_record (&self, tick_zone, i) },
                                error))
        return FALSE;
    }

  return rp_trace_writer_finish (writer, heads, overwrite, error);
}
