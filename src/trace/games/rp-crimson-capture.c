#include "trace/games/rp-crimson-private.h"

/* The rules of a raw capture, but for those that all games share. */

#define FRAME_CALLER "0x0040cac7"

static gboolean
is_u32 (const RpValue *value, const char *path)
{
  return (guint64) rp_value_int (value, path) <= G_MAXUINT32;
}

static const char *
check_header (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (rp_value_int (row, "capture_format_version") == 22
                && rp_value_is (row, "script_version", "22"),
              "capture_format_version = script_version = 22");
  RP_REQUIRE (rp_value_is (row, "frida_version", "17.15.4"), "frida_version = 17.15.4");
  RP_REQUIRE (rp_value_count (row, "session_id") > 0 && rp_value_count (row, "out_path") > 0
                && rp_value_count (row, "platform") > 0 && rp_value_count (row, "arch") > 0,
              "session_id, out_path, platform and arch are not empty");
  RP_REQUIRE (rp_value_agree (row, rp_value_find (row, "config"), "out_path"),
              "config repeats out_path");
  RP_REQUIRE (rp_value_agree (row, rp_value_find (row, "session_fingerprint"), "session_id"),
              "session_fingerprint repeats session_id");
  RP_REQUIRE (rp_value_is_among (row, "config.out_path_source", " host environment default "),
              "out_path_source is host, environment or default");
  return NULL;
}

static const char *
check_untrimmed (RpCapturedRun *run, const RpValue *row)
{
  static const char *const limits[] = { "creature_sample_limit < 0",
                                        "projectile_sample_limit < 0",
                                        "secondary_projectile_sample_limit < 0",
                                        "bonus_sample_limit < 0",
                                        "max_head_per_kind < 0",
                                        "max_events_per_tick < 0",
                                        "max_rng_head_per_tick < 0",
                                        "max_rng_caller_kinds < 0",
                                        "max_rng_outside_tick_head < 0",
                                        "max_creature_delta_ids < 0",
                                        "focus_tick < 0" };
  static const char *const hooks[] = { "enable_input_hooks = true", "enable_rng_hooks = true",
                                       "enable_rng_state_mirror = true" };
  const RpValue *config = rp_value_find (row, "config");

  /* Each is a path too. */
  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    RP_REQUIRE (rp_value_int (config, limits[i]) < 0, limits[i]);
  for (guint i = 0; i < G_N_ELEMENTS (hooks); i++)
    RP_REQUIRE (rp_value_is_true (config, hooks[i]), hooks[i]);

  RP_REQUIRE (rp_value_int (config, "player_count_override") <= 0, "player_count_override <= 0");
  return NULL;
}

static const char *
check_run (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (
    rp_value_is_among (row, "reason", " run_start first_tick quest_attempt mode_or_stage_change "),
    "the reason is one for starting");
  RP_REQUIRE (rp_value_int (row, "mode_id") >= RP_MODE_SURVIVAL
                && rp_value_int (row, "mode_id") <= RP_MODE_QUESTS,
              "mode_id is 1..3");
  RP_REQUIRE (rp_value_int (row, "player_count") > 0, "player_count > 0");
  return NULL;
}

static const char *
check_bootstrap (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (is_u32 (row, "rng_state_before_bootstrap")
                && rp_value_int (row, "rng_bootstrap_calls") >= 0,
              "the states are u32, and rng_bootstrap_calls >= 0");
  run->rng_state = rp_crimson_advance_rng (rp_value_int (row, "rng_state_before_bootstrap"),
                                           rp_value_int (row, "rng_bootstrap_calls"));
  RP_REQUIRE (rp_value_int (row, "rng_state_after_bootstrap") == run->rng_state,
              "rng_bootstrap_calls steps lead from the state before to the one after");
  return NULL;
}

static const char *
check_residue (RpCapturedRun *run, const RpValue *row)
{
  guint count;
  const RpValue *slots = rp_value_items (row, "pool_residue", &count);

  RP_REQUIRE (count > 0, "pool_residue is not empty");
  for (guint i = 0; i < count; i++)
    {
      RP_REQUIRE (rp_value_int (&slots[i], "index") == i, "each slot's index is its position");
      RP_REQUIRE (rp_value_int (&slots[i], "active") == 0, "active = 0");
      RP_REQUIRE (is_u32 (&slots[i], "orbit_radius_u32"), "orbit_radius_u32 is u32");
    }

  return NULL;
}

static gboolean
is_list (const RpValue *status, const char *key, guint length, guint32 max)
{
  guint count;
  const RpValue *numbers = rp_value_items (status, key, &count);

  for (guint i = 0; i < count; i++)
    if ((guint64) rp_value_int (&numbers[i], "") > max)
      return FALSE;

  return count == length;
}

static const char *
check_settings (RpCapturedRun *run, const RpValue *row)
{
  const RpValue *settings = rp_value_find (row, "settings"),
                *status = rp_value_find (settings, "status");

  RP_REQUIRE (rp_value_int (settings, "tick_rate") > 0, "tick_rate > 0");
  RP_REQUIRE (rp_value_int (settings, "quest_fail_retry_count") >= 0,
              "quest_fail_retry_count >= 0");
  RP_REQUIRE (rp_value_int (settings, "detail_preset") >= 1
                && rp_value_int (settings, "detail_preset") <= 5,
              "detail_preset is 1..5");
  RP_REQUIRE ((guint64) rp_value_int (settings, "violence_disabled") <= 1,
              "violence_disabled is 0 or 1");
  RP_REQUIRE (rp_crimson_is_exact (settings, "world_size")
                && rp_value_real (settings, "world_size") > 0,
              "world_size is an f32 > 0");
  RP_REQUIRE (is_list (status, "weapon_usage_counts", 53, G_MAXUINT32),
              "weapon_usage_counts is 53 u32");
  RP_REQUIRE (is_list (status, "quest_play_counts", 91, G_MAXUINT32),
              "quest_play_counts is 91 u32");
  RP_REQUIRE (is_list (status, "unknown_tail", 16, G_MAXUINT8), "unknown_tail is 16 bytes");
  RP_REQUIRE (is_u32 (status, "game_sequence_id"), "game_sequence_id is u32");
  return NULL;
}

static const char *
check_times (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (rp_value_int (row, "elapsed_ms") >= 0 && rp_value_int (row, "dt_ms_i32") >= 0,
              "elapsed_ms >= 0 and dt_ms_i32 >= 0");
  return NULL;
}

static const char *
check_state (RpCapturedRun *run, const RpValue *row)
{
  const RpValue *checkpoint = rp_value_find (row, "channels.checkpoint");
  guint n_players;
  const RpValue *players = rp_value_items (row, "channels.sim_state.players", &n_players);

  RP_REQUIRE (n_players == rp_value_int (run->start, "player_count")
                && n_players == rp_value_count (checkpoint, "players"),
              "the players number player_count");
  for (guint i = 0; i < n_players; i++)
    RP_REQUIRE (rp_value_int (&players[i], "index") == i, "players count from 0");

  RP_REQUIRE (rp_value_agree (row, checkpoint, "tick_index elapsed_ms"),
              "the checkpoint repeats tick_index and elapsed_ms");
  RP_REQUIRE (is_u32 (checkpoint, "rng_state"), "rng_state is u32");
  RP_REQUIRE (rp_value_agree (row, rp_value_find (row, "channels.sim_state.gameplay"),
                              "mode_id quest_stage_major quest_stage_minor"),
              "gameplay repeats mode and stage");
  return NULL;
}

static const char *
check_step (RpCapturedRun *run, const RpValue *row)
{
  const RpValue *step = rp_value_find (row, "channels.replay_step");
  guint n_inputs;
  const RpValue *inputs = rp_value_items (step, "inputs", &n_inputs);

  RP_REQUIRE (n_inputs == rp_value_int (run->start, "player_count"),
              "there is one input for each player");
  RP_REQUIRE (rp_value_real (step, "dt") >= 0 && rp_crimson_is_exact (step, "dt"),
              "dt is an f32 >= 0");
  for (const RpValue *input = inputs; input < inputs + n_inputs; input++)
    {
      RP_REQUIRE (rp_crimson_is_exact (input, "move_x") && rp_crimson_is_exact (input, "move_y")
                    && rp_crimson_is_exact (input, "aim_x") && rp_crimson_is_exact (input, "aim_y"),
                  "the axes are f32");
      RP_REQUIRE (is_u32 (input, "flags"), "flags is u32");
    }

  RP_REQUIRE (rp_value_count (step, "commands") == 0, "there are no commands");
  return rp_crimson_check_operations (rp_value_find (step, "prelude"), n_inputs);
}

static const char *
check_timing (RpCapturedRun *run, const RpValue *row)
{
  guint n_samples, n_entries;
  const RpValue *samples = rp_value_items (row, "channels.timing_samples", &n_samples);
  const RpValue *entry = rp_crimson_find_frame_entry (row, &n_entries);

  for (const RpValue *sample = samples; n_samples-- > 0; sample++)
    {
      RP_REQUIRE (rp_value_agree (row, sample, "tick_index")
                    && (rp_value_is_nil (sample, "gameplay_frame")
                        || rp_value_int (sample, "gameplay_frame") == run->n_ticks),
                  "timing samples are of this tick");
      RP_REQUIRE (rp_value_count (sample, "phase") > 0 && rp_value_count (sample, "write_kind") > 0,
                  "phase and write_kind are not empty");
    }

  RP_REQUIRE (entry != NULL, "a timing sample is gpur_enter");
  RP_REQUIRE (rp_crimson_entry_has_deltas (entry, row), "gpur_enter has dt and dt_ms_i32");
  RP_REQUIRE (rp_value_is (entry, "mode_fn", "gameplay_update_and_render"),
              "gpur_enter has mode_fn gameplay_update_and_render");
  return NULL;
}

static const char *
check_events (RpCapturedRun *run, const RpValue *row)
{
  static const char *const keys[] = { "projectile_find_hit", "projectile_find_owner_collision",
                                      "bonus_apply" };
  const RpValue *counts = rp_value_find (row, "evidence.event_counts"),
                *checkpoint = rp_value_find (row, "channels.checkpoint");

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    RP_REQUIRE (rp_value_find (counts, keys[i])->type == MSGPACK_OBJECT_POSITIVE_INTEGER,
                "event_counts has hits, owner collisions and bonuses, all >= 0");

  RP_REQUIRE (rp_value_int (counts, keys[1]) <= rp_value_int (counts, keys[0])
                && rp_value_int (checkpoint, "events.hit_count")
                     == rp_value_int (counts, keys[0]) - rp_value_int (counts, keys[1]),
              "hit_count = hits - owner collisions >= 0");
  RP_REQUIRE (rp_value_int (checkpoint, "events.pickup_count") == rp_value_int (counts, keys[2]),
              "pickup_count = bonus_apply");
  RP_REQUIRE (rp_value_int (checkpoint, "events.sfx_count") == 0
                && rp_value_count (checkpoint, "events.sfx_head") == 0
                && rp_value_count (checkpoint, "events.hit_head") == 0
                && rp_value_count (checkpoint, "deaths") == 0,
              "the checkpoint has no sfx_count, heads or deaths");
  return NULL;
}

static const char *
check_callers (RpCapturedRun *run, const RpValue *bag)
{
  const msgpack_object_map *stated = &rp_value_find (bag, "caller_counts")->via.map;
  g_autoptr (json_object) counted = json_object_new_object ();
  guint count;
  const RpValue *draws = rp_value_items (bag, "head", &count);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *caller = rp_value_dup_text (&draws[i], "caller_static");

      RP_REQUIRE (strlen (caller) == 10 && g_str_has_prefix (caller, "0x")
                    && strspn (caller + 2, "0123456789abcdef") == 8,
                  "a caller is 0x and 8 lower-case hex digits");
      rp_json_increase (counted, caller, 1);
    }

  RP_REQUIRE (stated->size == (guint) json_object_object_length (counted),
              "caller_counts tallies the draws");
  for (guint i = 0; i < stated->size; i++)
    {
      g_autofree char *caller = rp_value_dup_text (&stated->ptr[i].key, "");
      json_object *tally = json_object_object_get (counted, caller);

      RP_REQUIRE (tally != NULL
                    && json_object_get_int64 (tally) == rp_value_int (&stated->ptr[i].val, ""),
                  "caller_counts tallies the draws");
      rp_json_increase (run->outside_callers, caller, json_object_get_int64 (tally));
    }

  return NULL;
}

static const char *
check_owners (const RpValue *bag, const RpValue *prelude)
{
  guint n_draws, n_operations, next = 0;
  const RpValue *draws = rp_value_items (bag, "head", &n_draws),
                *operations = rp_value_items (prelude, "", &n_operations);

  for (guint i = 0; i < n_operations; i++)
    {
      gboolean is_frames = !rp_value_is_nil (&operations[i], "frames");
      guint first = next;

      for (; next < n_draws && rp_value_int (&draws[next], "replay_operation_index") == i; next++)
        RP_REQUIRE (!is_frames || rp_value_is (&draws[next], "caller_static", FRAME_CALLER),
                    "a frame's draws are from " FRAME_CALLER);
      RP_REQUIRE (!is_frames || next - first == rp_value_int (&operations[i], "frames"),
                  "an operation has one draw for each of its frames");
    }

  RP_REQUIRE (next == n_draws, "draws belong to the prelude's operations, in order");
  return NULL;
}

static const char *
check_bag (RpCapturedRun *run, const RpValue *bag, const RpValue *prelude)
{
  const char *breach;

  RP_REQUIRE (rp_value_int (bag, "dropped") == 0, "dropped = 0");
  RP_REQUIRE (rp_value_int (bag, "calls") == rp_value_count (bag, "head"),
              "calls = length of head");

  if ((breach = check_callers (run, bag)) != NULL || (breach = check_owners (bag, prelude)) != NULL)
    return breach;
  return rp_crimson_check_chain (rp_value_find (bag, "head"), &run->rng_state);
}

static const char *
check_outside (RpCapturedRun *run, const RpValue *row)
{
  const char *breach = check_bag (run, rp_value_find (row, "rng_outside_before"),
                                  rp_value_find (row, "channels.replay_step.prelude"));

  RP_REQUIRE (breach != NULL || rp_value_int (row, "rng_state_enter_u32") == run->rng_state,
              "the draws between ticks lead to rng_state_enter_u32");
  return breach;
}

static const char *
check_rng (RpCapturedRun *run, const RpValue *row)
{
  guint count;
  const RpValue *draws = rp_value_items (row, "channels.rng_stream", &count);
  const char *breach =
    rp_crimson_check_chain (rp_value_find (row, "channels.rng_stream"), &run->rng_state);

  RP_REQUIRE (rp_value_int (row, "rng_calls") == count, "rng_calls = length of rng_stream");
  for (guint i = 0; i < count; i++)
    RP_REQUIRE (!rp_value_is_nil (&draws[i], "caller") && is_u32 (&draws[i], "caller"),
                "caller is u32");

  RP_REQUIRE (breach != NULL || rp_value_int (row, "rng_state_leave_u32") == run->rng_state,
              "the draws lead to rng_state_leave_u32");
  return breach;
}

static const char *
check_end (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (
    rp_value_is_among (row, "reason", " run_end quest_attempt mode_or_stage_change shutdown "),
    "the reason is one for ending");
  return NULL;
}

static const char *
check_trailing_steps (RpCapturedRun *run, const RpValue *row)
{
  return rp_crimson_check_operations (rp_value_find (row, "trailing_prelude"),
                                      rp_value_int (run->start, "player_count"));
}

static const char *
check_tail (RpCapturedRun *run, const RpValue *row)
{
  return check_bag (run, rp_value_find (row, "rng_outside_tail"),
                    rp_value_find (row, "trailing_prelude"));
}

const RpCaptureRule rp_crimson_rules[] = {
  { "session_start", "header", check_header },
  { "session_start", "trimmed", check_untrimmed },
  { "run_start", "run", check_run },
  { "run_start", "bootstrap", check_bootstrap },
  { "run_start", "residue", check_residue },
  { "run_start", "settings", check_settings },
  { "tick", "counters", check_times },
  { "tick", "state", check_state },
  { "tick", "step", check_step },
  { "tick", "timing", check_timing },
  { "tick", "events", check_events },
  { "tick", "outside", check_outside },
  { "tick", "rng", check_rng },
  { "run_end", "end", check_end },
  { "run_end", "step", check_trailing_steps },
  { "run_end", "outside", check_tail },
  { 0 },
};
