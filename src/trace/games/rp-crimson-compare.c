#include "trace/games/rp-crimson-private.h"

#include "trace/rp-mismatch.h"

#define BEHAVIOUR "tick_call_index value_15 state_before_u32 state_after_u32"

static json_object *
list_mismatches (const char *path, const RpValue *expected, const RpValue *actual,
                 RpMismatchFlags flags)
{
  json_object *mismatches = json_object_new_array ();

  rp_mismatches_add (mismatches, path, expected, actual, flags);
  return rp_mismatches_wrap (mismatches);
}

static RpChannelDiff
compare_fields (const RpTraceChannel *self, const RpValue *expected, const RpValue *actual)
{
  return (RpChannelDiff){ .mismatch = list_mismatches (self->name, expected, actual, 0) };
}

static json_object *
take_member (json_object *object, const char *key)
{
  json_object *member = json_object_get (json_object_object_get (object, key));

  json_object_object_del (object, key);
  return member;
}

static RpChannelDiff
compare_checkpoints (const RpTraceChannel *self, const RpValue *expected, const RpValue *actual)
{
  json_object *detail = list_mismatches ("", expected, actual, RP_MISMATCH_SORTED), *payload;

  if (detail != NULL)
    {
      payload = json_object_new_object ();
      json_object_object_add (payload, "mismatches", take_member (detail, "mismatches"));
      json_object_object_add (detail, "payload", payload);
    }

  return (RpChannelDiff){ .mismatch = detail };
}

static guint
count_alike (const msgpack_object_array *expected, const msgpack_object_array *actual,
             const char *keys)
{
  guint count = 0;

  while (count < MIN (expected->size, actual->size)
         && rp_value_agree (&expected->ptr[count], &actual->ptr[count], keys))
    count++;
  return count;
}

static void
add_draw (json_object *detail, const char *key, const msgpack_object_array *draws, guint index)
{
  g_autofree char *hex = NULL;
  json_object *draw;

  if (index >= draws->size)
    return;

  draw = rp_value_to_json (&draws->ptr[index]);
  if (!rp_value_is_nil (&draws->ptr[index], "caller"))
    hex = g_strdup_printf ("0x%08" G_GINT64_MODIFIER "x",
                           (guint64) rp_value_int (&draws->ptr[index], "caller"));
  rp_json_set_string (draw, "caller_hex", hex);
  json_object_object_add (detail, key, draw);
}

static RpChannelDiff
compare_draws (const RpTraceChannel *self, const RpValue *expected_draws,
               const RpValue *actual_draws)
{
  const msgpack_object_array *expected = &expected_draws->via.array,
                             *actual = &actual_draws->via.array;
  guint n_behaving = count_alike (expected, actual, BEHAVIOUR),
        n_called = count_alike (expected, actual, "caller");
  guint n_shared = MIN (expected->size, actual->size), n_most = MAX (expected->size, actual->size);
  gboolean behaves = n_behaving == n_most;
  json_object *detail = json_object_new_object ();

  rp_json_set_boolean (detail, "behavior_ok", behaves);
  rp_json_set_boolean (detail, "caller_attribution_ok", n_called == n_most);
  rp_json_set_string (detail, "classification",
                      behaves ? "caller_attribution_only" : "rng_behavior");
  rp_json_set_int (detail, "behavior_prefix_match_len", n_behaving);
  rp_json_set_int (detail, "caller_prefix_match_len", n_called);
  rp_json_set_int (detail, "expected_calls", expected->size);
  rp_json_set_int (detail, "actual_calls", actual->size);
  rp_json_set_int (detail, "missing_tail", expected->size - n_shared);
  rp_json_set_int (detail, "extra_tail", actual->size - n_shared);
  add_draw (detail, "expected_first_mismatch", expected, behaves ? n_called : n_behaving);
  add_draw (detail, "actual_first_mismatch", actual, behaves ? n_called : n_behaving);

  return behaves ? (RpChannelDiff){ .diagnostic = detail } : (RpChannelDiff){ .mismatch = detail };
}

static int
compare_uids (gconstpointer a, gconstpointer b)
{
  gint64 first = rp_value_int (a, "uid"), second = rp_value_int (b, "uid");

  return (first > second) - (first < second);
}

static GArray *
sort_pool (const RpValue *samples, const char *pool)
{
  GArray *sorted = g_array_new (FALSE, FALSE, sizeof (RpValue));
  guint count;
  const RpValue *entities = rp_value_items (samples, pool, &count);

  g_array_sort (g_array_append_vals (sorted, entities, count), compare_uids);
  return sorted;
}

static void
compare_pair (const char *pool, const RpValue *expected, const RpValue *actual,
              json_object *row_diffs)
{
  g_autofree char *path = g_strdup_printf ("entity_samples.%s[uid=%lld]", pool,
                                           (long long) rp_value_int (expected, "uid"));
  g_autoptr (json_object) detail = list_mismatches (path, expected, actual, 0);
  json_object *row;

  if (detail == NULL)
    return;

  row = json_object_new_object ();
  rp_json_set_string (row, "path", path);
  json_object_object_add (row, "diff_count", take_member (detail, "diff_count"));
  json_object_object_add (row, "mismatches", take_member (detail, "mismatches"));
  json_object_array_add (row_diffs, row);
}

/* Gives {missing extra}. `row_diffs` may be NULL. */
static json_object *
pair_entities (const char *pool, const RpValue *expected_samples, const RpValue *actual_samples,
               json_object *row_diffs)
{
  g_autoptr (GArray) expected = sort_pool (expected_samples, pool);
  g_autoptr (GArray) actual = sort_pool (actual_samples, pool);
  json_object *uids = json_object_new_object (), *missing = json_object_new_array (),
              *extra = json_object_new_array ();

  for (guint e = 0, a = 0; e < expected->len || a < actual->len;)
    {
      const RpValue *wanted = e < expected->len ? &g_array_index (expected, RpValue, e) : NULL,
                    *found = a < actual->len ? &g_array_index (actual, RpValue, a) : NULL;
      int order = wanted == NULL ? 1 : found == NULL ? -1 : compare_uids (wanted, found);

      if (order != 0)
        json_object_array_add (order < 0 ? missing : extra, json_object_new_int64 (rp_value_int (
                                                              order < 0 ? wanted : found, "uid")));
      else if (row_diffs != NULL)
        compare_pair (pool, wanted, found, row_diffs);
      e += order <= 0;
      a += order >= 0;
    }

  json_object_object_add (uids, "missing", missing);
  json_object_object_add (uids, "extra", extra);
  return uids;
}

static RpChannelDiff
compare_entities (const RpTraceChannel *self, const RpValue *expected, const RpValue *actual)
{
  g_autoptr (json_object) detail = json_object_new_object ();
  g_autoptr (json_object) row_diffs = json_object_new_array ();

  for (const char *const *pool = rp_crimson_pools; *pool != NULL; pool++)
    {
      g_autoptr (json_object) uids = pair_entities (*pool, expected, actual, row_diffs);
      g_autofree char *count_key = g_strconcat (*pool, "_count", NULL);
      g_autofree char *uids_key = g_strconcat (*pool, "_uids", NULL);

      if (rp_value_count (expected, *pool) != rp_value_count (actual, *pool))
        {
          json_object *counts = json_object_new_object ();

          rp_json_set_int (counts, "expected", rp_value_count (expected, *pool));
          rp_json_set_int (counts, "actual", rp_value_count (actual, *pool));
          json_object_object_add (detail, count_key, counts);
        }

      if (json_object_array_length (json_object_object_get (uids, "missing"))
            + json_object_array_length (json_object_object_get (uids, "extra"))
          > 0)
        json_object_object_add (detail, uids_key, g_steal_pointer (&uids));
    }

  if (json_object_array_length (row_diffs) > 0)
    json_object_object_add (detail, "row_diffs", g_steal_pointer (&row_diffs));
  return (RpChannelDiff){ .mismatch = json_object_object_length (detail) > 0
                                        ? g_steal_pointer (&detail)
                                        : NULL };
}

const RpTraceChannel rp_crimson_channels[RP_TRACE_MAX_CHANNELS] = {
  { "replay_step", "replay_step_mismatch", NULL, compare_fields },
  { "checkpoint", "checkpoint_field_mismatch", NULL, compare_checkpoints },
  { "rng_stream", "rng_stream_mismatch", "rng_caller_attribution_mismatch", compare_draws },
  { "sim_state", "sim_state_mismatch", NULL, compare_fields },
  { "entity_samples", "entity_sample_mismatch", NULL, compare_entities },
  { "timing_samples", "timing_samples_mismatch", NULL, compare_fields },
};

static void
add_counts (json_object *object, const RpValue *expected, const RpValue *actual, const char *path)
{
  rp_json_set_int (object, "expected_count", rp_value_count (expected, path));
  rp_json_set_int (object, "candidate_count", rp_value_count (actual, path));
}

static json_object *
describe_presence (const RpValue *expected, const RpValue *actual)
{
  json_object *presence = json_object_new_object ();

  for (const char *const *pool = rp_crimson_pools; *pool != NULL; pool++)
    {
      g_autoptr (json_object) uids = pair_entities (*pool, expected, actual, NULL);
      json_object *entry = json_object_new_object ();

      add_counts (entry, expected, actual, *pool);
      json_object_object_add (entry, "missing_uids", take_member (uids, "missing"));
      json_object_object_add (entry, "extra_uids", take_member (uids, "extra"));
      json_object_object_add (presence, *pool, entry);
    }

  return presence;
}

void
rp_crimson_focus (json_object *report, const RpValue *expected, const RpValue *actual)
{
  g_autoptr (json_object) checkpoint = take_member (report, "checkpoint");
  g_autoptr (json_object) draws = take_member (report, "rng_stream");
  json_object *fields = json_object_object_get (checkpoint, "detail");
  gboolean draws_behave = rp_json_get_boolean (draws, "ok");
  json_object *draw_detail = take_member (draws, draws_behave ? "diagnostic" : "detail");

  rp_json_set_int (report, "checkpoint_diff_count", rp_json_get_int (fields, "diff_count"));
  if (fields != NULL)
    json_object_object_del (fields, "diff_count");
  json_object_object_add (report, "checkpoint_diff", json_object_get (fields));

  draw_detail = draw_detail != NULL ? draw_detail : json_object_new_object ();
  rp_json_set_boolean (draw_detail, "ok", draws_behave);
  json_object_object_add (report, "rng_stream", draw_detail);

  json_object_object_add (report, "entity_presence",
                          describe_presence (rp_value_find (expected, "channels.entity_samples"),
                                             rp_value_find (actual, "channels.entity_samples")));
  add_counts (json_object_object_get (report, "timing_samples"), expected, actual,
              "channels.timing_samples");
}
