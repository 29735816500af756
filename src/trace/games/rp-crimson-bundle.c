#include "config.h"

#include "trace/games/rp-crimson-private.h"

#include <float.h>
#include <math.h>

/* From the rows of a run to the heads of its files. */

#define SLOT_KEYS                                                                                  \
  "index phase_seed state_flag collision_flag collision_timer lifecycle_stage pos vel hp max_hp heading target_heading size hit_flash_timer force_target target contact_damage move_speed attack_cooldown reward_value type_id target_player link_index target_offset orbit_angle orbit_radius_u32 flags ai_mode anim_phase"

#define PROGRESS_KEYS                                                                              \
  "quest_unlock_index quest_unlock_index_full weapon_usage_counts quest_play_counts mode_play_survival mode_play_rush mode_play_typo mode_play_other game_sequence_id"

RpValue
rp_crimson_make_step (RpZone *zone, const RpValue *row)
{
  const RpValue *step = rp_value_find (row, "channels.replay_step");
  guint count;
  const RpValue *inputs = rp_value_items (step, "inputs", &count);
  RpValue lists = rp_value_new_array (zone, count);

  for (guint i = 0; i < count; i++)
    {
      lists.via.array.ptr[i] = rp_value_new_array (zone, inputs[i].via.map.size);
      for (guint k = 0; k < inputs[i].via.map.size; k++)
        lists.via.array.ptr[i].via.array.ptr[k] = inputs[i].via.map.ptr[k].val;
    }

  return rp_value_join (
    zone, rp_value_new_map (zone, "dt", *rp_value_find (step, "dt"), "inputs", lists, NULL),
    rp_value_pick (zone, step, "prelude postlude commands"));
}

static char *
dup_stage (const RpValue *start, const char *prefix, char separator)
{
  return g_strdup_printf ("%s%lld%c%lld", prefix,
                          (long long) rp_value_int (start, "quest_stage_major"), separator,
                          (long long) rp_value_int (start, "quest_stage_minor"));
}

char *
rp_crimson_dup_label (const RpCapturedRun *run)
{
  gint64 mode = rp_value_int (run->start, "mode_id");

  return mode == RP_MODE_QUESTS ? dup_stage (run->start, "quest_", '_')
                                : g_strdup (mode == RP_MODE_RUSH ? "rush" : "survival");
}

/* What is too large for that stays, to be refused. */
static void
round_floats (RpValue *value)
{
  if (value->type == MSGPACK_OBJECT_FLOAT64 && fabs (value->via.f64) <= FLT_MAX)
    value->via.f64 = (float) value->via.f64;

  for (guint i = 0; value->type == MSGPACK_OBJECT_MAP && i < value->via.map.size; i++)
    round_floats (&value->via.map.ptr[i].val);
}

static RpValue
make_pool (RpZone *zone, const RpValue *start)
{
  guint count;
  const RpValue *slots = rp_value_items (start, "pool_residue", &count);
  RpValue pool = rp_value_new_array (zone, count);

  for (guint i = 0; i < count; i++)
    {
      const RpValue *tint = rp_value_find (&slots[i], "tint");

      pool.via.array.ptr[i] =
        rp_value_extend (zone, rp_value_pick (zone, &slots[i], SLOT_KEYS), "tint_r",
                         *rp_value_find (tint, "r"), "tint_g", *rp_value_find (tint, "g"), "tint_b",
                         *rp_value_find (tint, "b"), "tint_a", *rp_value_find (tint, "a"), NULL);
      round_floats (&pool.via.array.ptr[i]);
    }

  return pool;
}

static RpValue
make_status (RpZone *zone, const RpValue *raw)
{
  guint count;
  const RpValue *numbers = rp_value_items (raw, "unknown_tail", &count);
  char *tail = g_malloc0 (count + 1);

  rp_value_take_text (zone, tail);
  for (guint i = 0; i < count; i++)
    tail[i] = (char) rp_value_int (&numbers[i], "");

  return rp_value_extend (zone, rp_value_pick (zone, raw, PROGRESS_KEYS), "unknown_tail",
                          (RpValue){ MSGPACK_OBJECT_BIN, { .bin = { count, tail } } }, NULL);
}

static RpValue
make_replay_header (RpZone *zone, const RpValue *start, const RpTraceBundleHeads *heads)
{
  const RpValue zero = rp_value_new_int (0), none = rp_value_new_array (zone, 0),
                *source = &heads->source;
  RpValue stats = rp_value_new_map (
    zone, "complete", rp_value_new_bool (FALSE), "ticks", zero, "elapsed_ms", zero, "score_xp",
    zero, "kills", zero, "most_used_weapon_id", zero, "shots_fired", zero, "shots_hit", zero, NULL);
  RpValue level = rp_value_new_map (zone, "major", *rp_value_find (source, "quest_stage_major"),
                                    "minor", *rp_value_find (source, "quest_stage_minor"), NULL);

  return rp_value_extend (
    zone,
    rp_value_join (
      zone, rp_value_pick (zone, source, "seed player_count"),
      rp_value_pick (
        zone, rp_value_find (start, "settings"),
        "tick_rate quest_fail_retry_count hardcore detail_preset violence_disabled world_size")),
    "game_mode_id", *rp_value_find (start, "mode_id"), "replay_format_version",
    rp_value_new_int (rp_crimsonland.replay_version), "quest_level",
    rp_value_is_nil (source, "quest_level") ? RP_NIL : level, "typo_dictionary_words", none,
    "typo_highscore_names", none, "game_version", rp_value_new_text ("reprise " PACKAGE_VERSION),
    "preserve_bugs", rp_value_new_bool (TRUE), "status", heads->status, "claimed_stats", stats,
    "input_quantization", rp_value_new_text ("f32"), "initial_creature_pool",
    make_pool (zone, start), NULL);
}

RpTraceBundleHeads
rp_crimson_make_heads (RpZone *zone, const RpCapturedRun *run)
{
  const RpValue *start = run->start, *session = run->session;
  gboolean is_quest = rp_value_int (start, "mode_id") == RP_MODE_QUESTS;
  RpValue stage =
    rp_value_pick (zone, is_quest ? start : &RP_NIL, "quest_stage_major quest_stage_minor");
  RpTraceBundleHeads heads = {
    .producer = rp_value_extend (zone, rp_value_pick (zone, session, "platform arch"), "impl",
                                 rp_value_new_text ("frida_original"), "impl_version",
                                 *rp_value_find (session, "script_version"), NULL),
    .source = rp_value_extend (
      zone, rp_value_join (zone, rp_value_pick (zone, start, "run_id mode_id player_count"), stage),
      "kind", rp_value_new_text ("capture"), "tick_rate",
      *rp_value_find (start, "settings.tick_rate"), "seed",
      *rp_value_find (start, "rng_state_before_bootstrap"), "quest_level",
      is_quest ? rp_value_take_text (zone, dup_stage (start, "", '.')) : RP_NIL,
      "run_start_seed_source", rp_value_new_text ("rng_state_before_bootstrap"), NULL),
    .status = make_status (zone, rp_value_find (start, "settings.status")),
    .evidence_header =
      rp_value_join (zone,
                     rp_value_join (zone, rp_value_pick (zone, session, "frida_version"),
                                    *rp_value_find (session, "session_fingerprint")),
                     rp_value_pick (zone, start, rp_crimsonland.identity_keys)),
  };

  heads.replay_header = make_replay_header (zone, start, &heads);
  return heads;
}

static int
compare_tallies (gconstpointer a, gconstpointer b)
{
  gint64 first = json_object_get_int64 (((const struct json_object_iter *) a)->val),
         second = json_object_get_int64 (((const struct json_object_iter *) b)->val);

  return (first < second) - (first > second);
}

json_object *
rp_crimson_make_report (const RpCapturedRun *run)
{
  static const char *const copied[][2] = { { "run_id", "run_id" },
                                           { "mode_id", "mode_id" },
                                           { "replay_seed", "rng_state_before_bootstrap" },
                                           { "bootstrap_state_before",
                                             "rng_state_before_bootstrap" },
                                           { "bootstrap_state_after", "rng_state_after_bootstrap" },
                                           { "bootstrap_calls", "rng_bootstrap_calls" } };
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (struct json_object_iter));
  json_object *report = json_object_new_object (), *callers = json_object_new_object ();
  struct json_object_iter tally;

  for (guint i = 0; i < G_N_ELEMENTS (copied); i++)
    rp_json_set_int (report, copied[i][0], rp_value_int (run->start, copied[i][1]));

  /* A capture that dropped any was refused. */
  rp_json_set_int (report, "outside_calls", 0);
  rp_json_set_int (report, "outside_dropped", 0);
  json_object_object_add (report, "outside_caller_counts", callers);

  json_object_object_foreachC (run->outside_callers, tally) g_array_append_val (tallies, tally);
  g_array_sort (tallies, compare_tallies);
  for (guint i = 0; i < tallies->len; i++)
    {
      tally = g_array_index (tallies, struct json_object_iter, i);
      json_object_object_add (callers, tally.key, json_object_get (tally.val));
      rp_json_increase (report, "outside_calls", json_object_get_int64 (tally.val));
    }

  return report;
}
