#include "trace/games/rp-crimson-private.h"

/* The rules of traces and replays that their types do not state. */

#define RNG_FACTOR 214013
#define RNG_INCREMENT 2531011

const char *const rp_crimson_pools[] = { "creatures", "projectiles", "secondary_projectiles",
                                         "bonuses", NULL };

/* By squaring, as a capture can claim any number of steps. */
guint32
rp_crimson_advance_rng (guint32 state, guint64 n_steps)
{
  for (guint32 factor = RNG_FACTOR, increment = RNG_INCREMENT; n_steps > 0; n_steps >>= 1)
    {
      if (n_steps & 1)
        state = state * factor + increment;
      increment *= factor + 1;
      factor *= factor;
    }

  return state;
}

const char *
rp_crimson_check_chain (const RpValue *draws, guint32 *state)
{
  guint count;

  draws = rp_value_items (draws, "", &count);
  for (guint i = 0; i < count; i++)
    {
      const RpValue *index = rp_value_find (&draws[i], "tick_call_index");

      RP_REQUIRE (rp_value_is_nil (index, "") || rp_value_int (index, "") == i + 1,
                  "tick_call_index counts from 1");
      RP_REQUIRE (rp_value_int (&draws[i], "state_before_u32") == *state,
                  "each draw starts from the state before it");
      *state = rp_crimson_advance_rng (*state, 1);
      RP_REQUIRE (rp_value_int (&draws[i], "state_after_u32") == *state,
                  "each draw is one step of the LCG");
      RP_REQUIRE (rp_value_int (&draws[i], "value_15") == (*state >> 16 & 0x7fff),
                  "value_15 is from state_after_u32");
    }

  return NULL;
}

const char *
rp_crimson_check_operations (const RpValue *operations, gint64 n_players)
{
  guint count;

  operations = rp_value_items (operations, "", &count);
  for (const RpValue *operation = operations; count-- > 0; operation++)
    {
      g_autofree char *character = rp_value_dup_text (operation, "ch");

      RP_REQUIRE (rp_value_is_nil (operation, "frames") || rp_value_int (operation, "frames") >= 1,
                  "frames >= 1");
      RP_REQUIRE ((guint64) rp_value_int (operation, "player_index") < (guint64) n_players,
                  "player_index names a player");
      RP_REQUIRE ((guint64) rp_value_int (operation, "choice_index") <= 6, "choice_index is 0..6");
      RP_REQUIRE (g_utf8_strlen (character, -1) <= 1, "ch is one character");
    }

  return NULL;
}

gboolean
rp_crimson_is_exact (const RpValue *value, const char *path)
{
  return rp_is_exact_as_float (rp_value_real (value, path));
}

static gboolean
are_flags_valid (guint64 flags)
{
  guint moves = flags >> 4 & 0xf, move_mode = flags >> 9 & 7, aim_scheme = flags >> 13 & 7;

  return flags < 1 << 17 && (flags & 1 << 3 || moves == 0)
         && move_mode <= (flags & 1 << 8 ? 5U : 0U)
         && (flags & 1 << 12 ? aim_scheme != 6 : aim_scheme == 0);
}

/* A replay has each input as an array that ends in its flags. */
static const char *
check_step (const RpValue *step, gint64 mode, gint64 n_players)
{
  static const char *const lists[] = { "prelude", "postlude", "commands" };
  guint n_inputs;
  const RpValue *inputs = rp_value_items (step, "inputs", &n_inputs);
  const char *breach = NULL;

  RP_REQUIRE (rp_value_real (step, "dt") >= 0, "dt >= 0");
  RP_REQUIRE (n_inputs == n_players, "there is one input for each player");
  RP_REQUIRE (mode == RP_MODE_TYPO || rp_value_count (step, "commands") == 0,
              "only mode 4 has commands");

  for (guint i = 0; i < n_inputs; i++)
    RP_REQUIRE (are_flags_valid (inputs[i].type == MSGPACK_OBJECT_ARRAY
                                   ? rp_value_int (&inputs[i].via.array.ptr[4], "")
                                   : rp_value_int (&inputs[i], "flags")),
                "flags has only known bits, each with its enabler");

  for (guint i = 0; i < G_N_ELEMENTS (lists) && breach == NULL; i++)
    breach = rp_crimson_check_operations (rp_value_find (step, lists[i]), n_players);
  return breach;
}

static const char *
check_state (const RpValue *record, const RpValue *channels, const RpValue *source)
{
  const RpValue *checkpoint = rp_value_find (channels, "checkpoint"),
                *gameplay = rp_value_find (channels, "sim_state.gameplay");
  gint64 n_pending = rp_value_int (checkpoint, "perk_pending");
  guint n_players;
  const RpValue *players = rp_value_items (channels, "sim_state.players", &n_players);

  RP_REQUIRE (n_players == rp_value_int (source, "player_count")
                && n_players == rp_value_count (checkpoint, "players"),
              "the players number source.player_count");
  for (guint i = 0; i < n_players; i++)
    RP_REQUIRE (rp_value_int (&players[i], "index") == i, "players count from 0");

  RP_REQUIRE (rp_value_agree (record, source, "mode_id")
                && rp_value_agree (record, gameplay, "mode_id"),
              "mode_id is the source's");
  RP_REQUIRE (rp_value_agree (record, checkpoint, "tick_index elapsed_ms"),
              "the checkpoint repeats tick_index and elapsed_ms");
  RP_REQUIRE (rp_value_int (checkpoint, "perk.pending_count") == n_pending
                && rp_value_int (gameplay, "perk_pending_count") == n_pending,
              "the counts of pending perks agree");
  RP_REQUIRE (rp_value_is_true (checkpoint, "perk.choices_dirty")
                == rp_value_is_true (gameplay, "perk_choices_dirty"),
              "both choices_dirty agree");
  return NULL;
}

const RpValue *
rp_crimson_find_frame_entry (const RpValue *record, guint *count)
{
  guint n_samples;
  const RpValue *samples = rp_value_items (record, "channels.timing_samples", &n_samples),
                *first = NULL;

  for (*count = 0; n_samples-- > 0;)
    if (rp_value_is (&samples[n_samples], "phase", "gpur_enter"))
      {
        first = &samples[n_samples];
        ++*count;
      }

  return first;
}

gboolean
rp_crimson_entry_has_deltas (const RpValue *entry, const RpValue *record)
{
  return !rp_value_is_nil (entry, "frame_dt_f32")
         && rp_value_real (entry, "frame_dt_f32")
              == rp_value_real (record, "channels.replay_step.dt")
         && rp_value_equal (rp_value_find (entry, "frame_dt_ms_i32"),
                            rp_value_find (record, "dt_ms_i32"));
}

static const char *
check_timing (const RpValue *record)
{
  guint n_samples, n_entries;
  const RpValue *samples = rp_value_items (record, "channels.timing_samples", &n_samples);
  const RpValue *entry = rp_crimson_find_frame_entry (record, &n_entries);

  for (guint i = 0; i < n_samples; i++)
    RP_REQUIRE (rp_value_agree (record, &samples[i], "tick_index"),
                "timing samples have this tick_index");

  RP_REQUIRE (n_entries == 1, "exactly one timing sample is gpur_enter");
  RP_REQUIRE (rp_crimson_entry_has_deltas (entry, record), "gpur_enter has dt and dt_ms_i32");
  return NULL;
}

static int
compare_uids (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static const char *
check_pool (const RpValue *samples, guint number)
{
  guint count;
  const RpValue *entities = rp_value_items (samples, rp_crimson_pools[number], &count);
  g_autofree gint64 *uids = g_new (gint64, count + 1);

  for (guint i = 0; i < count; i++)
    {
      uids[i] = rp_value_int (&entities[i], "uid");
      RP_REQUIRE (uids[i]
                    == (number + 1) * G_GINT64_CONSTANT (1000000000)
                         + rp_value_int (&entities[i], "generation") * 1000000
                         + rp_value_int (&entities[i], "index"),
                  "uid is made of pool, generation and index");
    }

  qsort (uids, count, sizeof *uids, compare_uids);
  for (guint i = 1; i < count; i++)
    RP_REQUIRE (uids[i] != uids[i - 1], "uids are unique");

  return NULL;
}

const char *
rp_crimson_check_record (const RpValue *meta, const RpValue *record)
{
  const RpValue *source = rp_value_find (meta, "source"),
                *channels = rp_value_find (record, "channels"),
                *draws = rp_value_find (channels, "rng_stream");
  guint32 state =
    draws->via.array.size > 0 ? rp_value_int (draws->via.array.ptr, "state_before_u32") : 0;
  const char *breach;

  if ((breach =
         check_step (rp_value_find (channels, "replay_step"), rp_value_int (source, "mode_id"),
                     rp_value_int (source, "player_count")))
        != NULL
      || (breach = check_state (record, channels, source)) != NULL
      || (breach = check_timing (record)) != NULL
      || (breach = rp_crimson_check_chain (draws, &state)) != NULL)
    return breach;

  for (guint i = 0; rp_crimson_pools[i] != NULL && breach == NULL; i++)
    breach = check_pool (rp_value_find (channels, "entity_samples"), i);
  return breach;
}

static gboolean
is_digest (const RpValue *source, const char *key)
{
  g_autofree char *text = rp_value_dup_text (source, key);

  return rp_value_count (source, key) == 64 && strspn (text, "0123456789abcdefABCDEF") == 64;
}

const char *
rp_crimson_check_meta (const RpValue *meta)
{
  const RpValue *source = rp_value_find (meta, "source");
  g_autofree char *level =
    g_strdup_printf ("%lld.%lld", (long long) rp_value_int (source, "quest_stage_major"),
                     (long long) rp_value_int (source, "quest_stage_minor"));
  gboolean is_quest = rp_value_int (source, "mode_id") == RP_MODE_QUESTS;

  RP_REQUIRE (rp_value_is_among (source, "kind", " capture replay "),
              "source.kind is capture or replay");
  RP_REQUIRE (is_digest (source, "sha256") && is_digest (source, "replay_sha256"),
              "both hashes are 64 hex digits");
  RP_REQUIRE (rp_value_int (source, "tick_rate") > 0 && rp_value_int (source, "player_count") > 0,
              "tick_rate > 0 and player_count > 0");
  RP_REQUIRE (!rp_value_is_nil (source, "seed"), "there is a seed");
  RP_REQUIRE (!rp_value_is_nil (source, "mode_id") && rp_value_int (source, "mode_id") >= 0,
              "mode_id >= 0");
  RP_REQUIRE (rp_value_is_nil (source, "quest_stage_major") != is_quest
                && rp_value_is_nil (source, "quest_stage_minor") != is_quest
                && (is_quest ? rp_value_is (source, "quest_level", level)
                             : rp_value_is_nil (source, "quest_level")),
              "mode 3, and no other, has a quest_level that matches its stage");
  return NULL;
}

const char *
rp_crimson_check_replay_header (const RpValue *header)
{
  static const char *const counters[] = { "quest_unlock_index", "quest_unlock_index_full",
                                          "mode_play_survival", "mode_play_rush",
                                          "mode_play_typo",     "mode_play_other",
                                          "game_sequence_id" };
  gint64 mode = rp_value_int (header, "game_mode_id");
  double world_size = rp_value_real (header, "world_size");
  guint n_slots;
  const RpValue *slots = rp_value_items (header, "initial_creature_pool", &n_slots);

  RP_REQUIRE ((mode >= RP_MODE_SURVIVAL && mode <= RP_MODE_TYPO) || mode == RP_MODE_TUTORIAL,
              "game_mode_id is 1, 2, 3, 4 or 8");
  RP_REQUIRE (rp_value_is_nil (header, "quest_level") == (mode != RP_MODE_QUESTS),
              "mode 3, and no other, has a quest_level");
  RP_REQUIRE (mode < RP_MODE_TYPO || rp_value_int (header, "player_count") == 1,
              "modes 4 and 8 have one player");
  RP_REQUIRE (world_size > 0 && world_size <= 0x1p31, "0 < world_size <= 2^31");
  RP_REQUIRE (rp_value_int (header, "claimed_stats.shots_hit")
                <= rp_value_int (header, "claimed_stats.shots_fired"),
              "shots_hit <= shots_fired");

  for (guint i = 0; i < G_N_ELEMENTS (counters); i++)
    {
      gint64 counter = rp_value_int (rp_value_find (header, "status"), counters[i]);

      RP_REQUIRE (counter >= G_MININT32 && counter <= G_MAXINT32, "the numbers of status fit i32");
    }

  for (guint i = 1; i < n_slots; i++)
    RP_REQUIRE (rp_value_int (&slots[i], "index") > rp_value_int (&slots[i - 1], "index"),
                "the slots' indices ascend");

  return NULL;
}

const char *
rp_crimson_check_step (const RpValue *header, const RpValue *step)
{
  return check_step (step, rp_value_int (header, "game_mode_id"),
                     rp_value_int (header, "player_count"));
}

const char *
rp_crimson_check_replay_fits (const RpValue *header, const RpValue *source)
{
  RP_REQUIRE (
    rp_value_agree (header, source, "tick_rate seed player_count")
      && rp_value_int (header, "game_mode_id") == rp_value_int (source, "mode_id")
      && rp_value_int (header, "quest_level.major") == rp_value_int (source, "quest_stage_major")
      && rp_value_int (header, "quest_level.minor") == rp_value_int (source, "quest_stage_minor"),
    "rate, seed, mode, players and quest are the trace's");
  return NULL;
}
