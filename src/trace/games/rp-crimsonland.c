#include "trace/games/rp-crimson-private.h"

static const char *
find_other_identity (const RpValue *expected, const RpValue *actual)
{
  static const char *const keys[] = { "replay_sha256",     "tick_rate",        "seed",
                                      "mode_id",           "player_count",     "quest_level",
                                      "quest_stage_major", "quest_stage_minor" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (!rp_value_agree (expected, actual, keys[i]))
      return keys[i];

  return NULL;
}

static char *
dup_title (const RpValue *source)
{
  static const char *const modes[] = { "Demo",
                                       [RP_MODE_SURVIVAL] = "Survival",
                                       [RP_MODE_RUSH] = "Rush",
                                       [RP_MODE_QUESTS] = "Quest",
                                       [RP_MODE_TYPO] = "Typ-o-Shooter",
                                       [RP_MODE_TUTORIAL] = "Tutorial" };
  guint64 mode = rp_value_int (source, "mode_id");
  g_autofree char *level = rp_value_dup_text (source, "quest_level");

  return g_strchomp (
    g_strjoin (" ", "Crimsonland", mode < G_N_ELEMENTS (modes) ? modes[mode] : NULL, level, NULL));
}

static RpValue
summarize_tick (RpZone *zone, const RpValue *record)
{
  const RpValue *channels = rp_value_find (record, "channels"),
                *events = rp_value_find (channels, "checkpoint.events");
  const char *names[] = { "hit_count", "pickup_count", "sfx_count" };
  RpValue counts = rp_value_pick (zone, rp_value_find (channels, "entity_samples"),
                                  "creatures projectiles secondary_projectiles bonuses");
  RpValue top = rp_value_new_array (zone, G_N_ELEMENTS (names));
  guint64 total = 0;

  for (guint i = 0; i < counts.via.map.size; i++)
    counts.via.map.ptr[i].val = rp_value_new_int (counts.via.map.ptr[i].val.via.array.size);

  /* By falling count, and then by name. */
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      gint64 count = rp_value_int (events, names[i]);
      guint rank = 0;

      for (guint k = 0; k < G_N_ELEMENTS (names); k++)
        rank += rp_value_int (events, names[k]) > count
                || (rp_value_int (events, names[k]) == count && k < i);
      top.via.array.ptr[rank] =
        rp_value_take_text (zone, g_strdup_printf ("%s:%lld", names[i], (long long) count));
      total += count;
    }

  return rp_value_extend (
    zone, rp_value_pick (zone, record, "tick_index elapsed_ms dt_ms_i32 mode_id"), "checkpoint",
    *rp_value_find (channels, "checkpoint"), "entity_counts", counts, "rng_stream_count",
    rp_value_new_int (rp_value_count (channels, "rng_stream")), "timing_samples_count",
    rp_value_new_int (rp_value_count (channels, "timing_samples")), "event_count_total",
    rp_value_new_int ((gint64) total), "top_event_types", top, NULL);
}

static void
count_rows (json_object *metrics, const RpValue *record)
{
  static const char *const lists[][2] = {
    { "rng_stream_rows", "rng_stream" },
    { "sample_creature_rows", "entity_samples.creatures" },
    { "sample_projectile_rows", "entity_samples.projectiles" },
    { "sample_secondary_projectile_rows", "entity_samples.secondary_projectiles" },
    { "sample_bonus_rows", "entity_samples.bonuses" },
    { "timing_samples_rows", "timing_samples" }
  };
  const RpValue *channels = rp_value_find (record, "channels");

  rp_json_increase (metrics, "ticks_with_dt_ms_i32", record != NULL);
  rp_json_increase (metrics, "replay_step_rows", record != NULL);
  rp_json_increase (metrics, "sim_state_rows", record != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    rp_json_increase (metrics, lists[i][0], rp_value_count (channels, lists[i][1]));
  rp_json_increase (metrics, "ticks_with_timing_samples",
                    rp_value_count (channels, "timing_samples") > 0);
}

const RpTraceGame rp_crimsonland = {
  .name = "Crimsonland",
  .format_owner = "Crimsonland",
  .prefix = "crimson",
  .capture_version = 22,
  .schema_version = 15,
  .replay_version = 16,
  .evidence_version = 2,

  .channels = rp_crimson_channels,
  .n_channels = G_N_ELEMENTS (rp_crimson_channels),
  .pools = rp_crimson_pools,
  .check_meta = rp_crimson_check_meta,
  .check_record = rp_crimson_check_record,
  .find_other_identity = find_other_identity,
  .dup_title = dup_title,

  .example_query = "ticks where checkpoint.kills > prev(checkpoint.kills)",
  .summarize_tick = summarize_tick,
  .count_rows = count_rows,
  .focus = rp_crimson_focus,

  .check_replay_header = rp_crimson_check_replay_header,
  .check_step = rp_crimson_check_step,
  .check_replay_fits = rp_crimson_check_replay_fits,

  .rules = rp_crimson_rules,
  .identity_keys = "run_id mode_id quest_stage_major quest_stage_minor",
  .record_keys = "tick_index elapsed_ms dt_ms_i32 mode_id channels",
  .report_suffix = ".rng_evidence.json",
  .make_step = rp_crimson_make_step,
  .dup_label = rp_crimson_dup_label,
  .make_heads = rp_crimson_make_heads,
  .make_report = rp_crimson_make_report,
};
