#include "config.h"

#include "trace/games/rp-games.h"

#include <math.h>

#include "shared/rp-protocol.h"
#include "trace/rp-mismatch.h"

typedef enum
{
  OBSERVED, /* a playback leaves it to the game */
  IMPOSED,  /* a playback gives it to the game */
  DERIVED,  /* the replay does not store it, so it never makes a divergence */
} Origin;

static const struct
{
  const char *channel;
  const char *name;
  Origin origin;
  double tolerance; /* within which a derived number is not worth a diagnostic */
} fields[] = {
  { "step", "is_auto", IMPOSED, 0 },
  { "step", "midspin", IMPOSED, 0 },
  { "step", "no_fail_miss", IMPOSED, 0 },
  { "step", "autoplay", IMPOSED, 0 },
  { "step", "keys", IMPOSED, 0 },
  { "checkpoint", "floor", OBSERVED, 0 },
  { "checkpoint", "floor_after", OBSERVED, 0 },
  { "checkpoint", "free_roam_section", OBSERVED, 0 },
  { "checkpoint", "next_floor_auto", OBSERVED, 0 },
  { "checkpoint", "verdict", DERIVED, 0 },
  { "checkpoint", "counts", OBSERVED, 0 },
  { "state", "target_angle", OBSERVED, 0 },
  { "state", "angle", IMPOSED, 0 },
  { "state", "overload", IMPOSED, 0 },
  { "state", "speed", DERIVED, 1e-4 },
  { "state", "clockwise", DERIVED, 0 },
  { "timing", "floor_time", DERIVED, 1e-3 },
  { "timing", "song_time", DERIVED, 0.1 },
};

/* What either side does not know is not compared. */
static void
compare_known (json_object *mismatches, const char *path, const RpValue *expected,
               const RpValue *actual)
{
  if (rp_value_is_nil (expected, "") || rp_value_is_nil (actual, ""))
    return;
  if (expected->type != MSGPACK_OBJECT_MAP)
    rp_mismatches_add (mismatches, path, expected, actual, RP_MISMATCH_DOUBLES);

  for (guint i = 0; expected->type == MSGPACK_OBJECT_MAP && i < expected->via.map.size; i++)
    {
      const msgpack_object_kv *member = &expected->via.map.ptr[i];
      g_autofree char *inner =
        g_strdup_printf ("%s.%.*s", path, (int) member->key.via.str.size, member->key.via.str.ptr);

      compare_known (mismatches, inner, &member->val, &actual->via.map.ptr[i].val);
    }
}

/* Whether an edge comes just before a hit or just after depends on the frames, so only those that
 * both have are compared. */
static void
compare_keys (json_object *mismatches, const msgpack_object_array *expected,
              const msgpack_object_array *actual)
{
  g_autoptr (GHashTable) edges = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < expected->size + actual->size; i++)
    {
      RpValue *edge = i < expected->size ? &expected->ptr[i] : &actual->ptr[i - expected->size];
      g_autofree char *path = g_strdup_printf ("step.keys[code=%lld serial=%lld]",
                                               (long long) rp_value_int (edge, "code"),
                                               (long long) rp_value_int (edge, "serial"));

      if (i < expected->size)
        g_hash_table_insert (edges, g_steal_pointer (&path), edge);
      else if (g_hash_table_contains (edges, path))
        compare_known (mismatches, path, g_hash_table_lookup (edges, path), edge);
    }
}

static RpChannelDiff
compare_channel (const RpTraceChannel *self, const RpValue *expected_channel,
                 const RpValue *actual_channel)
{
  json_object *mismatches = json_object_new_array (), *diagnostics = json_object_new_array ();

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    {
      const RpValue *expected = rp_value_find (expected_channel, fields[i].name),
                    *actual = rp_value_find (actual_channel, fields[i].name);
      g_autofree char *path = NULL;

      if (!g_str_equal (fields[i].channel, self->name)
          || fabs (rp_value_real (expected, "") - rp_value_real (actual, "")) < fields[i].tolerance)
        continue;

      path = g_strconcat (self->name, ".", fields[i].name, NULL);
      if (expected->type == MSGPACK_OBJECT_ARRAY)
        compare_keys (mismatches, &expected->via.array, &actual->via.array);
      else
        compare_known (fields[i].origin == DERIVED ? diagnostics : mismatches, path, expected,
                       actual);
    }

  return (RpChannelDiff){ rp_mismatches_wrap (mismatches), rp_mismatches_wrap (diagnostics) };
}

static const RpTraceChannel channels[] = {
  { "step", "step_mismatch", NULL, compare_channel },
  { "checkpoint", "checkpoint_mismatch", "checkpoint_diagnostic", compare_channel },
  { "state", "state_mismatch", "state_diagnostic", compare_channel },
  { "timing", "timing_mismatch", "timing_diagnostic", compare_channel },
};

static json_object *
get_or_add (json_object *object, const char *key, json_object *(*make) (void) )
{
  if (json_object_object_get (object, key) == NULL)
    json_object_object_add (object, key, make ());
  return json_object_object_get (object, key);
}

static json_object *
list_origins (const RpValue *holder, const char *kind_key)
{
  const char *const lists[] = { [OBSERVED] =
                                  rp_value_is (holder, kind_key, "replay") ? "stored" : "observed",
                                [IMPOSED] =
                                  rp_value_is (holder, kind_key, "playback") ? "imposed" : NULL,
                                [DERIVED] = "diagnostic" };
  json_object *origins = json_object_new_object ();

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    json_object_array_add (
      get_or_add (get_or_add (origins, fields[i].channel, json_object_new_object),
                  lists[lists[fields[i].origin] != NULL ? fields[i].origin : OBSERVED],
                  json_object_new_array),
      json_object_new_string (fields[i].name));

  return origins;
}

static json_object *
describe_origins (const RpValue *source)
{
  return list_origins (source, "kind");
}

static json_object *
make_report (const RpCapturedRun *run)
{
  return list_origins (run->start, "reason");
}

static const char *
check_meta (const RpValue *meta)
{
  RP_REQUIRE (rp_value_is_among (meta, "source.kind", " replay recording playback "),
              "source.kind is replay, recording or playback");
  return NULL;
}

/* A game that loses step must still be able to say so, so little is ruled out. */
static const char *
check_record (const RpValue *meta, const RpValue *record)
{
  RP_REQUIRE (rp_value_int (record, "tick_index") > 0
                || rp_value_int (record, "channels.checkpoint.floor")
                     == rp_value_int (meta, "source.start_floor"),
              "the first tick leaves start_floor");
  return NULL;
}

static const char *
find_other_identity (const RpValue *expected, const RpValue *actual)
{
  if (!rp_value_is_nil (expected, "run") && !rp_value_is_nil (actual, "run")
      && !rp_value_agree (expected, actual, "run"))
    return "run";

  return rp_value_agree (expected, actual, "start_floor") ? NULL : "start_floor";
}

static char *
dup_title (const RpValue *source)
{
  return rp_value_count (source, "song") > 0 ? rp_value_dup_text (source, "song")
                                             : g_strdup (rp_adofai.name);
}

static RpValue
summarize_tick (RpZone *zone, const RpValue *record)
{
  return rp_value_join (zone, rp_value_pick (zone, record, "tick_index"),
                        *rp_value_find (record, "channels"));
}

static const char *
check_replay_fits (const RpValue *header, const RpValue *source)
{
  RP_REQUIRE (rp_value_agree (header, source, "start_floor"), "start_floor is the trace's");
  return NULL;
}

static const char *
check_header (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (rp_value_count (row, "platform") > 0, "platform is not empty");
  return NULL;
}

static const char *
check_run (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (rp_value_is_among (row, "reason", " recording playback "),
              "the reason is recording or playback");
  return NULL;
}

static const char *
check_end (RpCapturedRun *run, const RpValue *row)
{
  RP_REQUIRE (rp_value_is_among (row, "reason", " finished stopped "),
              "the reason is finished or stopped");
  return NULL;
}

static RpValue
make_step (RpZone *zone, const RpValue *row)
{
  return *rp_value_find (row, "channels.step");
}

static char *
dup_label (const RpCapturedRun *run)
{
  return rp_value_dup_text (run->start, "reason");
}

static RpTraceBundleHeads
make_heads (RpZone *zone, const RpCapturedRun *run)
{
  return (RpTraceBundleHeads){
    .producer = rp_value_extend (zone, rp_value_pick (zone, run->session, "platform"), "impl",
                                 rp_value_new_text ("reprise_hook"), "impl_version",
                                 rp_value_new_text (PACKAGE_VERSION), "arch",
                                 rp_value_new_text ("x86_64"), NULL),
    .source = rp_value_extend (zone, rp_value_pick (zone, run->start, "run_id start_floor"), "kind",
                               *rp_value_find (run->start, "reason"), NULL),
    .status = RP_NIL,
    .replay_header =
      rp_value_new_map (zone, "replay_format_version", rp_value_new_int (RP_TRACE_VERSION),
                        "game_build", *rp_value_find (run->session, "game_build"), "start_floor",
                        *rp_value_find (run->start, "start_floor"), NULL),
    .evidence_header = rp_value_pick (zone, run->start, "run_id"),
  };
}

const RpTraceGame rp_adofai = {
  .name = "A Dance of Fire and Ice",
  .format_owner = "Reprise",
  .prefix = "adofai",
  .capture_version = RP_TRACE_VERSION,
  .schema_version = RP_TRACE_VERSION,
  .replay_version = RP_TRACE_VERSION,
  .evidence_version = RP_TRACE_VERSION,

  .channels = channels,
  .n_channels = G_N_ELEMENTS (channels),
  .pools = (const char *const[]){ NULL },
  .check_meta = check_meta,
  .check_record = check_record,
  .find_other_identity = find_other_identity,
  .dup_title = dup_title,

  .example_query = "ticks where checkpoint.verdict == 'TooEarly'",
  .summarize_tick = summarize_tick,
  .describe_origins = describe_origins,

  .check_replay_fits = check_replay_fits,

  .rules = (const RpCaptureRule[]){ { "session_start", "header", check_header },
                                    { "run_start", "run", check_run },
                                    { "run_end", "end", check_end },
                                    { 0 } },
  .identity_keys = "run_id",
  .record_keys = "tick_index channels",
  .report_suffix = ".origins.json",
  .names_its_run = TRUE,
  .make_step = make_step,
  .dup_label = dup_label,
  .make_heads = make_heads,
  .make_report = make_report,
};
