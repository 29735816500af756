#include "rp-test-cli.h"

#include "trace/rp-bundle.h"

#define STEM "gameplay_diff_capture"

static void
assert_same_json (json_object *actual, json_object *expected)
{
  if (!json_object_equal (actual, expected))
    g_error ("%s is not %s", json_object_to_json_string (actual),
             json_object_to_json_string (expected));
}

static void
assert_same_ticks (const char *path, const char *expected_path, json_object *chunks)
{
  g_autoptr (RpTrace) ours = rp_trace_open (path, NULL);
  g_autoptr (RpTrace) theirs = rp_trace_open (expected_path, NULL);
  g_autoptr (GBytes) our_file = rp_test_read (path), their_file = rp_test_read (expected_path);
  const RpBlockEntry *our = &g_array_index (ours->blocks, RpBlockEntry, 0),
                     *their = &g_array_index (theirs->blocks, RpBlockEntry, 0);

  g_assert_cmpuint (ours->blocks->len, ==, json_object_array_length (chunks));
  g_assert_cmpuint (our->checksum, ==,
                    g_ascii_strtoull (rp_test_get_string (chunks, "/0/checksum_hex"), NULL, 16));
  g_assert_cmpmem ((const char *) g_bytes_get_data (our_file, NULL) + our->offset, our->size,
                   (const char *) g_bytes_get_data (their_file, NULL) + their->offset, their->size);
  g_assert_true (rp_value_agree (&ours->meta, &theirs->meta, "producer tick_range status"));
  g_assert_true (rp_value_agree (
    rp_value_find (&ours->meta, "source"), rp_value_find (&theirs->meta, "source"),
    "sha256 size kind tick_rate seed mode_id player_count quest_level run_id quest_stage_major quest_stage_minor global_tick_first global_tick_last run_start_seed_source"));
}

/* As hex, without what names the writer or follows from that. */
static char *
dup_unpacked (const char *trace, const char *suffix)
{
  g_autofree char *path = rp_trace_bundle_dup_path (trace, suffix);

  return shell (
    "zstd -dc '%s' | od -An -v -tx1 | tr -d ' \\n' | sed -E 's/(67616d655f76657273696f6e).*(a97469636b5f72617465)/\\1\\2/; s/((7472616365|7265706c6179)5f736861323536d940).{128}/\\1/g'",
    path);
}

static void
assert_same_companions (const char *path, const char *expected_path)
{
  const char *const packed[] = { ".crd", ".evidence.msgpack.zst" };
  g_autofree char *our_path = rp_trace_bundle_dup_path (path, ".rng_evidence.json"),
                  *their_path = rp_trace_bundle_dup_path (expected_path, ".rng_evidence.json");
  g_autoptr (json_object) our_report = rp_test_load_json (our_path),
                          their_report = rp_test_load_json (their_path);

  g_assert_cmpstr (json_object_to_json_string (our_report), ==,
                   json_object_to_json_string (their_report));
  for (guint i = 0; i < G_N_ELEMENTS (packed); i++)
    {
      g_autofree char *ours = dup_unpacked (path, packed[i]),
                      *theirs = dup_unpacked (expected_path, packed[i]);

      g_assert_cmpuint (strlen (ours), >, 2000);
      g_assert_cmpstr (ours, ==, theirs);
    }
}

static void
test_finalize (void)
{
  const char *raw = rp_test_shared ("traces/capture/" STEM ".jsonl");
  g_autoptr (json_object) facts =
    raw != NULL ? rp_test_load_json (rp_test_sibling (raw, "facts.json")) : NULL;
  struct json_object_iter run;

  if (raw == NULL)
    return;

  cli_succeeds ("trace", "finalize", raw, "-o", rp_test_home ("out"));
  assert_prints ("8", "ls -A out | wc -l");

  json_object_object_foreachC (rp_test_get (facts, "/runs"), run)
  {
    g_autofree char *ours = g_strdup_printf ("%s/%s.cdt", rp_test_home ("out"), run.key);
    g_autofree char *theirs =
      g_strdup_printf ("%s/%s.cdt", rp_test_sibling (raw, "expected"), run.key);

    assert_same_ticks (ours, theirs, rp_test_get (run.val, "/tick_chunks"));
    assert_same_companions (ours, theirs);
    cli_succeeds ("trace", "health", ours);
    cli_succeeds ("trace", "health", theirs);
  }
}

static void
test_invalid (void)
{
  const char *list = rp_test_shared ("traces/invalid/expected.json");
  g_autoptr (json_object) cases = list != NULL ? rp_test_load_json (list) : NULL;

  if (list == NULL)
    return;

  g_assert_cmpuint (json_object_array_length (cases), ==, 35);
  for (gsize i = 0; i < json_object_array_length (cases); i++)
    {
      json_object *expected = json_object_array_get_idx (cases, i);
      const char *raw = rp_test_home ("raw.jsonl");
      g_autoptr (json_object) report = NULL;

      g_test_message ("%s", rp_test_get_string (expected, "/file"));
      rp_test_copy (rp_test_sibling (list, rp_test_get_string (expected, "/file")), raw);
      report = cli_json (1, "trace", "finalize", raw, "-o", rp_test_home ("out"), "--delete-raw",
                         "--json");
      assert_same_json (rp_test_get (report, "/rule"), rp_test_get (expected, "/rule"));
      assert_same_json (rp_test_get (report, "/line"), rp_test_get (expected, "/line"));
      assert_prints ("./raw.jsonl", "find . -type f");
    }
}

static GStrv
make_arguments (const char *list, json_object *expected)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  json_object *files = rp_test_get (expected, "/files");
  const char *command = rp_test_get_string (expected, "/command");
  struct json_object_iter argument;

  g_strv_builder_add_many (arguments, "trace", command, "--overwrite", "--json-out",
                           rp_test_home ("report.json"), NULL);
  for (gsize i = 0; i < json_object_array_length (files); i++)
    g_strv_builder_add (arguments, rp_test_sibling (list, json_object_get_string (
                                                            json_object_array_get_idx (files, i))));

  json_object_object_foreachC (rp_test_get (expected, "/args"), argument)
  {
    g_autofree char *option = g_strdelimit (g_strconcat ("--", argument.key, NULL), "_", '-');

    if (!g_strv_contains ((const char *const[]){ "uid", "expression", NULL }, argument.key)
        && !g_str_equal (command, "tick"))
      g_strv_builder_add (arguments, option);
    g_strv_builder_add (arguments, json_object_get_string (argument.val));
  }

  return g_strv_builder_end (arguments);
}

static void
test_reports (gconstpointer name)
{
  g_autofree char *relative =
    g_strdup_printf ("traces/pairs/%s.expected.json", (const char *) name);
  const char *list = rp_test_shared (relative);
  g_autoptr (json_object) cases = list != NULL ? rp_test_load_json (list) : NULL;

  for (gsize i = 0; cases != NULL && i < json_object_array_length (cases); i++)
    {
      json_object *expected = json_object_array_get_idx (cases, i);
      g_auto (GStrv) arguments = make_arguments (list, expected);
      g_auto (RpOutput) output = rp_test_run (
        "RP_CLI", (int) rp_test_get_number (expected, "/exit"), (const char *const *) arguments);
      g_autoptr (json_object) report = NULL;

      if (rp_test_get (expected, "/output") == NULL)
        {
          rp_assert_contains (output.err, "source.seed differs");
          continue;
        }

      report = rp_test_load_json (rp_test_home ("report.json"));
      if (json_object_object_get (expected, "note") != NULL)
        g_assert_cmpfloat (rp_test_get_number (report, "/match_count"), ==, 12);
      else
        assert_same_json (report, rp_test_get (expected, "/output"));
    }
}

static void
test_damaged (void)
{
  const char *const same[][2] = { { "/ok_for_parity_analysis", "/ok_for_parity_analysis" },
                                  { "/tick_window/ticks_in_window", "/ticks_in_window" },
                                  { "/metrics/validated_tick_records", "/validated_tick_records" },
                                  { "/tick_spans", "/tick_spans" },
                                  { "/tick_gaps", "/tick_gaps" } };
  const char *list = rp_test_shared ("traces/damaged/expected.json");
  g_autoptr (json_object) cases = list != NULL ? rp_test_load_json (list) : NULL;

  for (gsize i = 0; cases != NULL && i < json_object_array_length (cases); i++)
    {
      json_object *expected = json_object_array_get_idx (cases, i);
      const char *name = rp_test_get_string (expected, "/file"),
                 *path = rp_test_sibling (list, name);
      g_autoptr (json_object) report = cli_json (1, "trace", "health", path, "--json");
      g_auto (RpOutput) diff = cli (1, "trace", "diff", path, path);
      g_auto (RpOutput) query = cli (2, "trace", "query", path, "ticks where 1 == 1");

      for (guint k = 0; k < G_N_ELEMENTS (same); k++)
        assert_same_json (rp_test_get (report, same[k][0]), rp_test_get (expected, same[k][1]));
      rp_assert_contains (diff.err, name);
      g_assert_cmpstr (query.out, ==, "");
      if (g_str_equal (name, "schema_14.cdt"))
        rp_assert_contains (diff.err, "schema 14");
    }
}

static void
test_import (void)
{
  const char *path = rp_test_shared ("traces/capture/manifest.json");
  g_autoptr (json_object) expected = path != NULL ? rp_test_load_json (path) : NULL;
  g_autoptr (json_object) manifest = NULL;

  if (path == NULL)
    return;

  cli_succeeds ("trace", "import", rp_test_sibling (path, "expected"), "-o", rp_test_home ("out"));
  manifest = rp_test_load_json (rp_test_home ("out/manifest.json"));
  for (gsize i = 0; i < 2; i++)
    {
      json_object_object_del (json_object_array_get_idx (rp_test_get (manifest, "/cases"), i),
                              "source_cdt");
      json_object_object_del (json_object_array_get_idx (rp_test_get (expected, "/cases"), i),
                              "source_cdt");
    }

  assert_same_json (manifest, expected);
  assert_prints ("4", "cd out; for f in *.c??; do cmp $f '%s'/$f && echo; done | wc -l",
                 rp_test_sibling (path, "expected"));
}

int
main (int argc, char **argv)
{
  const char *const pairs[] = { "callers", "golden", "other_seed", "same", "ulp", "window" };

  rp_test_init (&argc, &argv);

  g_test_add_func ("/trace-fixtures/finalize", test_finalize);
  g_test_add_func ("/trace-fixtures/invalid", test_invalid);
  g_test_add_func ("/trace-fixtures/damaged", test_damaged);
  g_test_add_func ("/trace-fixtures/import", test_import);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *name = g_strconcat ("/trace-fixtures/reports/", pairs[i], NULL);

      g_test_add_data_func (name, pairs[i], test_reports);
    }

  return g_test_run ();
}
