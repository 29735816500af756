#include "model/simulate/rp-simulator.h"

#include <math.h>

#include "model/analysis/rp-analysis.h"

#define FRAME_RATE 240.0
#define KEY_DOWN_SECONDS 0.07
/* Below this gap, in real seconds, the player rolls over more fingers. */
#define ROLL_GAP 0.13
#define MOST_GRID_MOVES 16

static const guint16 key_codes[] = { 'J', 'F', 'K', 'D' };

typedef struct
{
  const RpChart *chart;
  const RpSimulatedPlayer *player;
  RpRun *run;
  GRand *random;
  GArray *hits;
  GArray *keys;
  RpGrade limit;
  double rate;
  double wander_ms;
  double last_time;
  double target_shift; /* radians */
  double overload;
  double overload_time; /* when the meter stood there */
  gint32 n_free_roams;  /* that have ended */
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

static double
get_time (const Simulation *self, const RpFloor *floor, double error_ms)
{
  return floor[1].entry_time + error_ms * self->rate / 1000;
}

static float
get_overload (const Simulation *self, double time)
{
  double beats = MAX (time - self->overload_time, 0) * self->chart->bpm / 60;

  return (float) MAX (self->overload - RP_OVERLOAD_DRAIN_PER_BEAT * beats, 0);
}

static void
add_hit (Simulation *self, guint index, double error_ms, RpHit hit)
{
  const RpFloor *floor = &self->chart->floors[index];
  double time = get_time (self, floor, error_ms);

  hit.floor = (gint32) index;
  hit.error = (float) (error_ms / get_ms_per_radian (self, floor));
  hit.target_angle = floor->target_angle + self->target_shift;
  hit.angle = hit.target_angle + hit.error * rp_floor_get_spin (floor);
  hit.overload = get_overload (self, time);
  hit.free_roam_section = self->n_free_roams;
  g_array_append_val (self->hits, hit);

  if (!rp_hit_needs_press (&hit))
    return;

  if ((floor->flags & RP_FLOOR_HOLD) && !(floor[1].flags & RP_FLOOR_HOLD) && self->keys->len > 0)
    g_array_index (self->keys, RpKeyEvent, self->keys->len - 1).song_time =
      round_up_to_frame (self, time);
  else
    press_key (self, floor, time);
}

/* Steps over the grid on each beat, until the last two. */
static void
roam (Simulation *self, guint index)
{
  const RpFloor *floor = &self->chart->floors[index];
  double beat = 60 / floor->bpm;

  for (guint i = 1; i <= MOST_GRID_MOVES && !self->player->is_autoplay; i++)
    {
      double time = floor->entry_time + i * beat;
      RpHit move = { .floor = (gint32) index, .free_roam_section = self->n_free_roams };

      if (time > floor[1].entry_time - 2 * beat || time <= self->last_time)
        break;

      g_array_append_val (self->hits, move);
      press_key (self, floor, time);
    }

  self->n_free_roams++;
}

/* The player just avoids a press that would end the run. */
static gboolean
press_too_early (Simulation *self, guint index, double error_ms)
{
  double time = get_time (self, &self->chart->floors[index], error_ms);
  double overload = get_overload (self, time);
  gboolean overloads = rp_overload_is_one_press_away (overload);

  if (self->limit == RP_GRADE_PURE || (overloads && !self->player->no_fail))
    return FALSE;

  add_hit (self, index, error_ms, (RpHit){ 0 });
  self->overload = RP_OVERLOAD_PER_PRESS + (overloads ? 0 : overload);
  self->overload_time = time;
  return TRUE;
}

static void
play_floor (Simulation *self, guint index)
{
  const RpFloor *floor = &self->chart->floors[index];
  RpJudgementWindows windows = rp_judgement_windows_compute (
    floor->bpm * self->rate, floor[1].margin_scale, rp_run_get_speed_trial (self->run),
    rp_judge_mode_get_counted_ms (self->run->meta.judge_mode));
  double accepted_ms = self->limit == RP_GRADE_PURE   ? windows.pure
                       : self->limit == RP_GRADE_NEAR ? windows.perfect
                                                      : windows.counted;
  gboolean slips = g_rand_double (self->random) < self->player->slip_rate;
  double error_ms, earliest_ms;

  if (floor->flags & (RP_FLOOR_PAUSE | RP_FLOOR_FREE_ROAM))
    self->target_shift = 0;
  if (floor->flags & RP_FLOOR_FREE_ROAM)
    roam (self, index);

  /* No press can come before the one that reached this floor. */
  earliest_ms = (self->last_time - floor[1].entry_time) / self->rate * 1000 + 1;
  self->wander_ms = 0.97 * self->wander_ms + 0.1 * self->player->sigma_ms * gaussian (self->random);
  error_ms = self->player->bias_ms + self->wander_ms
             + self->player->sigma_ms * gaussian (self->random) * (slips ? 5 : 0.91);
  if (self->player->add_ms != NULL)
    error_ms += self->player->add_ms (index, key_codes[choose_finger (self, floor)], self->random);

  if (floor[1].flags & RP_FLOOR_AUTO)
    add_hit (self, index, 0, (RpHit){ .is_auto = TRUE, .next_floor_auto = TRUE, .autoplay = TRUE });
  else if (self->player->is_autoplay)
    add_hit (self, index, 0,
             (RpHit){ .is_auto = TRUE,
                      .autoplay = TRUE,
                      .midspin = (floor->flags & RP_FLOOR_MIDSPIN) != 0 });
  else if (floor->flags & RP_FLOOR_MIDSPIN)
    add_hit (self, index, (self->last_time - floor[1].entry_time) / self->rate * 1000,
             (RpHit){ .midspin = TRUE });
  else if (error_ms > windows.counted && self->player->no_fail)
    add_hit (self, index, 1.01 * windows.counted, (RpHit){ .no_fail_miss = TRUE });
  else
    {
      if (error_ms < -accepted_ms && error_ms > earliest_ms && !(floor->flags & RP_FLOOR_HOLD)
          && press_too_early (self, index, error_ms))
        error_ms = self->player->sigma_ms * gaussian (self->random);

      error_ms = MAX (MAX (error_ms, earliest_ms), -0.98 * accepted_ms);
      add_hit (self, index, MIN (error_ms, 0.98 * accepted_ms), (RpHit){ 0 });
    }
}

static void
describe_attempt (RpRun *run, const RpChart *chart, const RpSimulatedPlayer *player)
{
  RpMetadata *meta = &run->meta;

  rp_run_set_string (&meta->scene_name, "scnGame");
  rp_run_set_string (&meta->song_name, chart->song);
  rp_run_set_string (&meta->artist_name, chart->artist);
  rp_run_set_string (&meta->judge_mode, player->judge_mode != NULL ? player->judge_mode : "Normal");
  rp_run_set_string (&meta->level_path, player->level_path != NULL ? player->level_path : "");
  rp_run_set_string (&meta->hit_margin_limit,
                     player->margin_limit != NULL ? player->margin_limit : "None");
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
rp_simulate_run (RpChart *chart, const RpSimulatedPlayer *player)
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
    .target_shift = rp_chart_get_start_shift (chart, player->start_floor),
  };

  while (!rp_floor_is_reached (&chart->floors[end_floor]))
    end_floor--;
  for (guint i = 0; i < player->start_floor; i++)
    self.n_free_roams += (chart->floors[i].flags & RP_FLOOR_FREE_ROAM) != 0;

  describe_attempt (run, chart, player);
  self.limit = rp_margin_limit_get_grade (run->meta.hit_margin_limit);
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
