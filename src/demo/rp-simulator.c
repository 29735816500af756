#include "demo/rp-simulator.h"

#include <math.h>

#include "analysis/rp-analysis.h"

#define FRAME_RATE 240.0
#define KEY_DOWN_SECONDS 0.07
/* Below this gap, in real seconds, the player rolls over more fingers. */
#define ROLL_GAP 0.13

static const guint16 key_codes[] = { 'J', 'F', 'K', 'D' };

typedef struct
{
  const RpChart *chart;
  const RpPlayer *player;
  RpRun *run;
  GRand *random;
  GArray *hits;
  GArray *keys;
  double rate;
  double wander_ms;
  double last_time;
  guint finger;
  guint last_release[G_N_ELEMENTS (key_codes)]; /* its index in `keys` */
} Simulation;

static double
gaussian (GRand *random)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (random)));

  return radius * cos (2 * G_PI * g_rand_double (random));
}

static double
round_up_to_frame (const Simulation *self, double time)
{
  return ceil (time / self->rate * FRAME_RATE) / FRAME_RATE * self->rate;
}

/* By the chart, and not by how the hit turns out, which would tie keys to errors. */
static guint
choose_finger (const Simulation *self, const RpFloor *floor)
{
  return (self->finger + 1)
         % ((floor[1].entry_time - floor->entry_time) / self->rate < ROLL_GAP ? 4 : 2);
}

static void
press_key (Simulation *self, const RpFloor *floor, double time)
{
  guint finger = self->finger = choose_finger (self, floor);
  double held = KEY_DOWN_SECONDS * g_rand_double_range (self->random, 0.8, 1.3) * self->rate;
  RpKeyEvent down = { round_up_to_frame (self, time), key_codes[finger], TRUE };
  RpKeyEvent up = { round_up_to_frame (self, time + held), key_codes[finger], FALSE };

  if (self->last_release[finger] > 0)
    {
      RpKeyEvent *previous = &g_array_index (self->keys, RpKeyEvent, self->last_release[finger]);

      previous->song_time = MIN (previous->song_time, down.song_time);
    }

  g_array_append_val (self->keys, down);
  self->last_release[finger] = self->keys->len;
  g_array_append_val (self->keys, up);
  self->last_time = time;
}

static double
get_ms_per_radian (const Simulation *self, const RpFloor *floor)
{
  return 60000 / (G_PI * floor->bpm * self->rate);
}

static void
add_hit (Simulation *self, guint index, double error_ms, RpHit hit)
{
  const RpFloor *floor = &self->chart->floors[index];
  double time = floor[1].entry_time + error_ms * self->rate / 1000;

  hit.floor = (gint32) index;
  hit.error = (float) (error_ms / get_ms_per_radian (self, floor));
  hit.target_angle = floor->target_angle;
  hit.angle = hit.target_angle + hit.error * rp_floor_get_spin (floor);
  g_array_append_val (self->hits, hit);

  if (!rp_hit_needs_press (&hit))
    return;

  if ((floor->flags & RP_FLOOR_HOLD) && !(floor[1].flags & RP_FLOOR_HOLD) && self->keys->len > 0)
    g_array_index (self->keys, RpKeyEvent, self->keys->len - 1).song_time =
      round_up_to_frame (self, time);
  else
    press_key (self, floor, time);
}

static void
play_floor (Simulation *self, guint index)
{
  const RpFloor *floor = &self->chart->floors[index];
  RpWindows windows = rp_windows_compute (
    floor->bpm * self->rate, floor[1].margin_scale, rp_run_get_speed_trial (self->run),
    rp_judge_mode_get_counted_ms (self->run->meta.judge_mode));
  /* No press can come before the one that reached this floor. */
  double earliest_ms = (self->last_time - floor[1].entry_time) / self->rate * 1000 + 1;
  gboolean slips = g_rand_double (self->random) < self->player->slip_rate;
  double error_ms;

  self->wander_ms = 0.97 * self->wander_ms + 0.1 * self->player->sigma_ms * gaussian (self->random);
  error_ms = self->player->bias_ms + self->wander_ms
             + self->player->sigma_ms * gaussian (self->random) * (slips ? 5 : 0.91);
  if (self->player->add_ms != NULL)
    error_ms += self->player->add_ms (index, key_codes[choose_finger (self, floor)], self->random);

  if (floor[1].flags & RP_FLOOR_AUTO)
    add_hit (self, index, 0, (RpHit){ .is_auto = TRUE, .next_floor_auto = TRUE, .autoplay = TRUE });
  else if (floor->flags & RP_FLOOR_MIDSPIN)
    add_hit (self, index, (self->last_time - floor[1].entry_time) / self->rate * 1000,
             (RpHit){ .midspin = TRUE });
  else if (error_ms > windows.counted && self->player->no_fail)
    add_hit (self, index, 1.01 * windows.counted, (RpHit){ .no_fail_miss = TRUE });
  else
    {
      if (error_ms < -windows.counted && error_ms > earliest_ms && !(floor->flags & RP_FLOOR_HOLD))
        {
          add_hit (self, index, error_ms, (RpHit){ 0 });
          error_ms = self->player->sigma_ms * gaussian (self->random);
        }

      error_ms = MAX (MAX (error_ms, earliest_ms), -0.98 * windows.counted);
      add_hit (self, index, MIN (error_ms, 0.98 * windows.counted), (RpHit){ 0 });
    }
}

static void
describe_attempt (RpRun *run, const RpChart *chart, const RpPlayer *player)
{
  RpMetadata *meta = &run->meta;

  rp_run_set_string (&meta->scene_name, "scnGame");
  rp_run_set_string (&meta->song_name, chart->song);
  rp_run_set_string (&meta->artist_name, chart->artist);
  rp_run_set_string (&meta->judge_mode, player->judge_mode != NULL ? player->judge_mode : "Normal");
  rp_run_set_string (&meta->level_path, player->level_path != NULL ? player->level_path : "");
  rp_run_set_string (&meta->hit_margin_limit, "None");
  rp_run_set_string (&meta->hold_behavior, "Normal");
  rp_run_set_string (&meta->mod_version, "simulated by Reprise");
  rp_run_set_string (&meta->game_build, "r150");
  meta->start_floor = (gint32) player->start_floor;
  meta->bpm = (float) chart->bpm;
  meta->no_fail = player->no_fail != FALSE;
  meta->uses_speed_trial = player->speed_trial > 0;
  meta->speed_trial = player->speed_trial > 0 ? player->speed_trial : 1;
  meta->start_time = player->start_time;
  meta->maximum_used_keys = G_N_ELEMENTS (key_codes);
  meta->is_official = player->as_official != FALSE;

  rp_run_add_section (run, RP_SECTION_CURSOR);
  rp_run_add_section (run, RP_SECTION_HASHES);
  run->hashes = (RpChartHashes){ 0, chart->speed_hash.current, chart->time_hash.current, 0 };
  meta->legacy_hashes = (RpChartHashes){ 0, chart->speed_hash.legacy, chart->time_hash.legacy, 0 };

  if (player->as_official)
    {
      g_free (meta->level_path);
      meta->level_path = g_strconcat ("OfficialLevel ", chart->song, NULL);
    }
  else
    {
      meta->pitch = chart->pitch;
      run->hashes.floor = chart->floor_hash.current;
      meta->legacy_hashes.floor = chart->floor_hash.legacy;
    }
}

/* Fills in the totals, and the name that the mod would give the file. */
static void
describe_result (RpRun *run, RpChart *chart)
{
  g_autoptr (RpAnalysis) analysis = rp_analysis_new_brief (run, chart);
  RpScore score = rp_analysis_summarize (analysis, 0, run->n_hits).score;

  g_free (run->meta.judgement_list);
  run->meta.judgement_list = rp_score_to_list (&score);
  run->meta.stored_x_accuracy = score.x_accuracy;

  analysis->score = score;
  g_free (run->meta.file_name);
  run->meta.file_name = rp_analysis_dup_file_name (analysis);
}

RpRun *
rp_simulate_run (RpChart *chart, const RpPlayer *player)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (player->seed);
  guint end_floor =
    player->stop_floor > 0 ? MIN (player->stop_floor, chart->n_floors - 1) : chart->n_floors - 1;
  RpRun *run = rp_run_new ();
  Simulation self = {
    .chart = chart,
    .player = player,
    .run = run,
    .random = random,
    .hits = g_array_new (FALSE, FALSE, sizeof (RpHit)),
    .keys = g_array_new (FALSE, FALSE, sizeof (RpKeyEvent)),
    .last_time = chart->floors[player->start_floor].entry_time,
  };

  describe_attempt (run, chart, player);
  run->meta.total_floor_count = (gint32) end_floor + 1;
  self.rate = rp_run_get_rate (run);

  for (guint i = player->start_floor; i < end_floor; i++)
    play_floor (&self, i);

  g_array_sort (self.keys, rp_key_event_compare);
  run->n_hits = self.hits->len;
  run->hits = (RpHit *) (gpointer) g_array_free (self.hits, FALSE);
  run->n_keys = self.keys->len;
  run->keys = (RpKeyEvent *) (gpointer) g_array_free (self.keys, FALSE);

  describe_result (run, chart);
  return run;
}
