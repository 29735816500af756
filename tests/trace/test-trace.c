#include "rp-test-media.h"

#include "library/browse/rp-overview.h"
#include "library/browse/rp-trace-rows.h"
#include "platform/rp-memory.h"
#include "trace/rp-container-private.h"
#include "trace/rp-trace-cursor.h"
#include "trace/rp-trace-health.h"
#include "trace/rp-trace-inspect.h"

#define BUNDLE "out/capture.survival.run1"
#define FINALIZE "\"$RP_CLI\" trace finalize capture.jsonl -o out"

static const char *
finalize (void)
{
  rp_test_copy (rp_test_data ("traces/capture.jsonl"), rp_test_home ("capture.jsonl"));
  shell_succeeds (FINALIZE);
  return rp_test_home (BUNDLE ".cdt");
}

static void
assert_refused (const char *edit, const char *message)
{
  g_auto (RpOutput) output = { 0 };

  shell_succeeds ("sed '%s' '%s' > bad.jsonl", edit, rp_test_data ("traces/capture.jsonl"));
  output = cli (1, "trace", "finalize", rp_test_home ("bad.jsonl"), "-o", rp_test_home ("none"));
  rp_assert_contains (output.err, message);
  assert_prints ("", "ls -A none");
}

static void
test_refusals (void)
{
  assert_refused ("1s/\"capture_format_version\": *22/\"capture_format_version\":29/",
                  "capture format 29; only Crimsonland’s 22");
  assert_refused ("$d", "“lifecycle”");
  assert_refused ("4d", "Line 4: The rule “counters”");
  assert_refused ("3s/^/\\n/;4s/$/ x/", "Line 5: The rule “row”");
}

static void
test_text_beyond_ascii (void)
{
  shell_succeeds ("sed '1s/\"windows\"/\"창 😀\"/' '%s' > capture.jsonl; " FINALIZE,
                  rp_test_data ("traces/capture.jsonl"));
  assert_prints ("1", "grep -ac '창 😀' " BUNDLE ".cdt");

  assert_refused ("1s/windows/\\\\창/", "not valid JSON");
  assert_refused ("1s/windows/\\xff/", "not valid JSON");
}

/* Blocks hold 256 ticks, and the next few are read ahead. */
static void
test_many_blocks (void)
{
  static const int jumps[] = { 1500, 3, 300, 520, 800, 100 };
  g_autoptr (RpTrace) trace = NULL;
  g_auto (RpTraceCursor) cursor = { 0 };
  g_auto (RpOutput) health = { 0 };

  rp_test_write_level ("x1600", "", "");
  shell_succeeds ("\"$RP_CLI\" trace record run.psprp -o long.cdt");
  cursor.trace = trace = rp_trace_open (rp_test_home ("long.cdt"), NULL);
  cursor.walk = (RpTickRange){ 0, 899 };

  for (int i = 0; i < 900 + (int) G_N_ELEMENTS (jumps); i++)
    {
      int tick = i < 900 ? i : jumps[i - 900];

      g_assert_cmpint (rp_value_int (rp_trace_cursor_get (&cursor, tick, NULL), "tick_index"), ==,
                       tick);
    }

  shell_succeeds ("printf damage | dd of=long.cdt bs=1 seek=%lld conv=notrunc status=none",
                  (long long) g_array_index (trace->blocks, RpBlockEntry, 3).offset);
  health = cli (1, "trace", "health", rp_test_home ("long.cdt"));
  rp_assert_contains (health.out, "Ticks 768..1023: Its checksum is wrong");
}

static void
test_raw_file (void)
{
  finalize ();
  shell_succeeds (FINALIZE " --keep-raw; test -f capture.jsonl");

  /* As an editor on Windows saves it. It is another capture then, which replaces nothing unasked.
   */
  shell_succeeds ("cp " BUNDLE
                  ".cdt first.cdt; sed -i '1s/^/\\xef\\xbb\\xbf/;s/$/\\r/' capture.jsonl");
  shell_succeeds ("if " FINALIZE " --delete-raw; then exit 1; fi; cmp first.cdt " BUNDLE ".cdt");
  shell_succeeds (FINALIZE " --overwrite --delete-raw; test ! -e capture.jsonl");
  cli_succeeds ("trace", "diff", rp_test_home ("first.cdt"), rp_test_home (BUNDLE ".cdt"));
}

static void
test_bundle_health (void)
{
  const char *const faults[][2] = {
    { "printf x >> $b.crd", ".crd" },
    { "zstd -dc $b.crd | zstd -1 > x; mv x $b.crd", ".crd" },
    { "printf x >> $e", "evidence" },
    { "printf '' | zstd >> $e", "evidence" },
    { "zstd -dc $e | head -c -20 | zstd > x; mv x $e", "evidence" },
    { "(zstd -dc $e; printf x) | zstd > x; mv x $e", "evidence" },
    { "\"$RP_CLI\" trace finalize capture.jsonl -o other; cp other/*.zst out", "trace_sha256" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      const char *trace = finalize ();
      g_auto (RpOutput) output = { 0 };

      cli_succeeds ("trace", "health", trace);
      shell_succeeds ("b=" BUNDLE "; e=$b.evidence.msgpack.zst; %s", faults[i][0]);
      output = cli (1, "trace", "health", trace);
      rp_assert_contains (output.out, faults[i][1]);
    }
}

static const char *
finalize_changed (const char *edit)
{
  shell_succeeds (
    "mkdir -p changed; sed -E '%s' capture.jsonl > changed/capture.jsonl; cd changed; " FINALIZE,
    edit);
  return rp_test_home ("changed/" BUNDLE ".cdt");
}

static void
assert_json (json_object *report, const char *pointer, const char *expected_text)
{
  g_autoptr (json_object) expected = json_tokener_parse (expected_text);

  if (!json_object_equal (rp_test_get (report, pointer), expected))
    g_error ("%s is %s", pointer, json_object_to_json_string (rp_test_get (report, pointer)));
}

static void
test_checkpoint_in_focus (void)
{
  const char *trace = finalize ();
  g_autoptr (json_object) report =
    cli_json (0, "trace", "focus", trace, finalize_changed ("3s/\"kills\":0/\"kills\":2/"),
              "--tick", "0", "--json");

  assert_json (report, "/checkpoint_diff_count", "1");
  assert_json (
    report, "/checkpoint_diff",
    "{'payload': {'mismatches': [{'path': 'kills', 'kind': 'value_mismatch', 'expected': 0, 'actual': 2}]}}");
}

static void
test_rng_behavior (void)
{
  g_autoptr (RpTrace) trace = rp_trace_open (finalize (), NULL);
  g_auto (RpTraceCursor) expected = { .trace = trace };
  const RpTraceChannel *channel = &trace->game->channels[2];
  const RpValue *draws =
    rp_value_find (rp_trace_cursor_get (&expected, 0, NULL), "channels.rng_stream");
  RpValue fewer = *draws;
  g_autoptr (json_object) detail = NULL;

  fewer.via.array.size--;
  detail = channel->compare (channel, draws, &fewer).mismatch;
  assert_json (detail, "/classification", "'rng_behavior'");
  assert_json (detail, "/missing_tail", "1");
}

/* Gives the first chunk another one-byte number after `key`, and the checksum to go with it. */
static void
change_meta (const char *path, const char *key, char number)
{
  gsize size;
  g_autofree char *bytes = g_bytes_unref_to_data (rp_test_read (path), &size);
  char *chunk = bytes + RP_CDT_START_SIZE,
       *found = (char *) rp_memory_find (bytes, size, key, strlen (key));
  RpChunkHeader header;

  found[strlen (key)] = number;
  memcpy (&header, chunk, sizeof header);
  header.checksum = rp_chunk_checksum (chunk + sizeof header, header.size);
  memcpy (chunk, &header, sizeof header);
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
}

/* Replaces bytes in the first block with as many others, and mends its two checksums. */
static void
change_block (const char *path, const char *old, const char *new, gsize length)
{
  g_autoptr (RpTrace) trace = rp_trace_open (path, NULL);
  const RpBlockEntry *entry = &g_array_index (trace->blocks, RpBlockEntry, 0);
  gsize size;
  g_autofree char *bytes = g_bytes_unref_to_data (rp_test_read (path), &size);
  char *payload = bytes + entry->offset, *index;
  guint64 checksum, listed = GUINT64_TO_BE (entry->checksum);
  RpChunkHeader header;
  RpTrailer trailer;

  memcpy ((char *) rp_memory_find (payload, entry->size, old, length), new, length);
  checksum = rp_chunk_checksum (payload, entry->size);
  memcpy (payload - sizeof checksum, &checksum, sizeof checksum);

  memcpy (&trailer, bytes + size - sizeof trailer, sizeof trailer);
  memcpy (&header, bytes + trailer.footer_offset, sizeof header);
  index = bytes + trailer.footer_offset + sizeof header;
  memcpy ((char *) rp_memory_find (index, header.size, &listed, sizeof listed),
          &(guint64){ GUINT64_TO_BE (checksum) }, sizeof checksum);
  header.checksum = rp_chunk_checksum (index, header.size);
  memcpy (index - sizeof header, &header, sizeof header);

  g_clear_pointer (&trace, rp_trace_unref);
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
}

#define CHANGE_BLOCK(path, old, new) change_block (path, old, new, sizeof (old) - 1)

static void
test_keys_in_another_order (void)
{
  const char *trace = finalize (), *other = rp_test_home ("other.cdt");

  shell_succeeds ("cp " BUNDLE ".cdt other.cdt");
  CHANGE_BLOCK (other, "\252start_tick\0\250end_tick\2", "\250end_tick\2\252start_tick\0");
  cli_succeeds ("trace", "health", other);
  cli_succeeds ("trace", "diff", trace, other);
}

static void
assert_finds_flaw (RpOutput owned_output)
{
  g_auto (RpOutput) output = owned_output;

  rp_assert_contains (output.err, "flawed.cdt: Tick 2: ");
}

/* Though none of these commands needs the last tick. */
static void
test_flaw_later_in_block (void)
{
  const char *trace = finalize (), *flawed = rp_test_home ("flawed.cdt");
  const char *diverging = finalize_changed ("3s/\"kills\":0/\"kills\":2/");

  shell_succeeds ("cp " BUNDLE ".cdt flawed.cdt");
  CHANGE_BLOCK (flawed, "\252tick_index\2", "\252tick_index\3");
  assert_finds_flaw (cli (1, "trace", "tick", flawed, "0"));
  assert_finds_flaw (cli (1, "trace", "diff", trace, flawed, "--tick-end", "1"));
  assert_finds_flaw (cli (1, "trace", "bisect", diverging, flawed));
}

static void
assert_names_versions (RpOutput owned_output, const char *found, const char *read)
{
  g_auto (RpOutput) output = owned_output;
  g_autofree char *text = g_strconcat (output.out, output.err, NULL);

  rp_assert_contains (text, found);
  rp_assert_contains (text, read);
}

static void
test_other_trace_versions (void)
{
  const char *trace = finalize (), *fixture = rp_test_home ("in/gameplay_diff_capture.a.run1.cdt");

  change_meta (trace, "trace_schema_version", 20);
  rp_test_copy (trace, fixture);
  assert_names_versions (cli (1, "trace", "health", trace), "schema 20", "’s 15");
  assert_names_versions (cli (1, "trace", "diff", trace, trace), "schema 20", "’s 15");
  assert_names_versions (cli (1, "trace", "bisect", trace, trace), "schema 20", "’s 15");
  assert_names_versions (cli (1, "trace", "focus", trace, trace, "--tick", "0"), "schema 20",
                         "’s 15");
  assert_names_versions (cli (1, "trace", "tick", trace, "0"), "schema 20", "’s 15");
  assert_names_versions (cli (1, "trace", "entity", trace, "1"), "schema 20", "’s 15");
  assert_names_versions (cli (2, "trace", "query", trace, "ticks where 1 == 1"), "schema 20",
                         "’s 15");
  assert_names_versions (cli (1, "trace", "import", rp_test_home ("in"), "-o", rp_test_home ("to")),
                         "schema 20", "’s 15");
  assert_names_versions (cli (1, "tag", "add", "new", trace), "schema 20", "’s 15");

  assert_prints (
    "1",
    "\"$RP_CLI\" index in 2>&1 | grep -c '^\\(.:\\)\\?[^:]*run1.cdt: This trace has schema 20'");

  change_meta (trace, "trace_format_version", 3);
  assert_names_versions (cli (1, "trace", "health", trace), "is 3", "only 2");
}

static void
test_other_companion_versions (void)
{
  /* What a file holds, with MessagePack's bytes in octal. */
  const struct
  {
    const char *suffix, *contents, *found, *read;
  } files[] = {
    { "crd", "\\203\\256format_version\\040\\243run\\200\\245ticks\\220", "is 32", "only 16" },
    { "crd", "\\202\\245ticks\\220\\246header\\201\\265replay_format_version\\021", "is 17",
      "only 16" },
    { "crd", "\\203\\246header\\201\\265replay_format_version\\017\\246inputs\\220\\246events\\220",
      "is 15", "only 16" },
    { "evidence.msgpack.zst", "\\032\\0\\0\\0\\201\\267evidence_format_version\\003", "is 3",
      "only 2" },
    { "evidence.msgpack.zst", "\\027\\0\\0\\0\\201\\264trace_schema_version\\024", "is 20",
      "only 15" },
    { "evidence.msgpack.zst", "\\031\\0\\0\\0\\201\\266capture_format_version\\035", "is 29",
      "only 22" },
  };
  const char *trace = finalize ();

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      shell_succeeds ("printf '%s' | zstd > " BUNDLE ".%s", files[i].contents, files[i].suffix);
      assert_names_versions (cli (1, "trace", "health", trace), files[i].found, files[i].read);
    }
}

static void
test_every_damage (void)
{
  g_autoptr (GBytes) good = rp_test_read (finalize ());
  const char *path = rp_test_home ("damaged.cdt");
  gsize size = g_bytes_get_size (good);

  for (gsize at = 0; at < size; at += at < 80 || at + 300 > size ? 1 : 97)
    for (int is_cut = 0; is_cut <= 1; is_cut++)
      {
        g_autofree char *bytes = g_memdup2 (g_bytes_get_data (good, NULL), size);
        g_autoptr (json_object) report = NULL;

        bytes[at] ^= 4;
        g_assert_true (
          g_file_set_contents_full (path, bytes, (gssize) (is_cut ? at : size), 0, 0600, NULL));
        report = rp_trace_check_health (path, RP_ALL_TICKS, NULL, NULL);
        g_assert_nonnull (report);
        g_assert_false (rp_trace_report_is_healthy (report));
      }
}

static void
test_queries (void)
{
  const struct
  {
    const char *text;
    int count; /* -1 if it is refused */
  } queries[] = {
    { "ticks where tick_index >= 0", 3 },
    { "ticks where tick_index > 0 and tick_index < 2", 1 },
    { "ticks where tick_index == 0 or tick_index == 1 and tick_index == 2", 1 },
    { "ticks where (tick_index == 0 or tick_index == 1) and not tick_index == 0", 1 },
    { "ticks where not (tick_index == 0 or tick_index == '1')", 1 },
    { "ticks where tick_index > prev(tick_index)", 2 },
    { "ticks where absent > 0 or absent <= 0 or 0 < absent", 0 },
    { "ticks where absent == null", 3 },
    { "entities where pool_kind == 'a and b'", 0 },
    { "ticks where (tick_index == 0", -1 },
    { "ticks where tick_index == 0 and", -1 },
    { "ticks where tick_index", -1 },
    { "floors where 1 == 1", -1 },
  };
  g_autoptr (RpTrace) trace = rp_trace_open (finalize (), NULL);
  g_autofree char *opening = g_strnfill (100000, '(');
  g_autofree char *deep = g_strconcat ("ticks where ", opening, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (queries); i++)
    {
      g_autoptr (json_object) report = rp_trace_query (trace, queries[i].text, 1, NULL, NULL);

      g_test_message ("%s", queries[i].text);
      g_assert_cmpint (report != NULL ? rp_json_get_int (report, "match_count") : -1, ==,
                       queries[i].count);
    }

  g_assert_null (rp_trace_query (trace, deep, 1, NULL, NULL));
}

static void
test_commands (void)
{
  const char *trace = finalize ();
  g_auto (RpOutput) verified = cli (0, "trace", "verify");
  g_auto (RpOutput) reversed =
    cli (1, "trace", "health", trace, "--tick-start", "2", "--tick-end", "1");
  g_auto (RpOutput) absent = cli (1, "trace", "tick", trace, "3");
  g_auto (RpOutput) unseen = cli (1, "trace", "entity", trace, "7");
  g_auto (RpOutput) onto_input =
    cli (2, "trace", "health", trace, "--json-out", trace, "--overwrite");

  rp_assert_contains (verified.out, "\ntrace_schema_version=15\n");
  g_assert_true (g_str_has_suffix (verified.out, "\nresult=ok\n"));
  rp_assert_contains (reversed.err, "comes after");
  rp_assert_contains (absent.err, "no tick 3");
  rp_assert_contains (unseen.err, "uid 7");
  rp_assert_contains (onto_input.err, "its input");
  cli_succeeds ("trace", "health", trace);
}

static void
test_record (void)
{
  const char *run = rp_test_data ("replays/clear-r150.sprp"), *trace = rp_test_home ("a.cdt");
  g_autoptr (RpRun) replay = rp_test_load_run (run);
  g_autoptr (json_object) tick = NULL;
  g_auto (RpOutput) other_game = { 0 };

  cli_succeeds ("trace", "record", run, "--chart", rp_test_data ("replays/charts/basic.adofai"),
                "-o", trace);
  cli_succeeds ("trace", "health", trace);
  tick = cli_json (0, "trace", "tick", trace, "5");
  g_assert_cmpfloat (rp_test_get_number (tick, "/state/angle"), ==, replay->hits[5].angle);
  g_assert_cmpfloat (rp_test_get_number (tick, "/checkpoint/floor"), ==, replay->hits[5].floor);

  other_game = cli (1, "trace", "diff", trace, finalize ());
  rp_assert_contains (other_game.err, "different games");
}

static guint
count_traces (RpLibrary *library, const char *query)
{
  g_autoptr (GPtrArray) rows = rp_library_search_traces (library, query, NULL);

  return rows->len;
}

static void
test_library (void)
{
  const char *trace = finalize ();
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpOverview) overview = NULL;
  g_autoptr (json_object) listed = NULL;

  rp_test_write_text (rp_test_home ("out/broken.cdt"), "not a trace");
  rp_test_scan (library, rp_test_home ("out"));
  cli_succeeds ("tag", "add", "Golden", trace);
  overview = rp_library_get_overview (library, NULL);
  g_assert_cmpuint (overview->n_traces, ==, 1);
  g_assert_cmpuint (overview->problems->len, ==, 1);
  g_assert_cmpuint (count_traces (library, "SURVIVAL tag:golden"), ==, 1);
  g_assert_cmpuint (count_traces (library, "-tag:golden"), ==, 0);
  g_assert_cmpuint (count_traces (library, "rush"), ==, 0);

  /* One name that is taken keeps all four where they are. */
  rp_test_write_text (rp_test_home ("taken/capture.survival.run1.crd"), "mine");
  g_assert_false (rp_library_move_trace (library, trace, rp_test_home ("taken"), NULL));
  assert_prints ("1 5", "ls -A taken | wc -l; ls -A out | wc -l");

  g_assert_true (rp_library_move_trace (library, trace, rp_test_home ("moved"), NULL));
  assert_prints ("4 1", "ls -A moved | wc -l; ls -A out | wc -l");
  listed = cli_json (0, "trace", "list", "--json", "tag:golden");
  rp_assert_contains (rp_test_get_string (listed, "/0/path"), rp_test_home ("moved"));
  cli_succeeds ("trace", "health", rp_test_get_string (listed, "/0/path"));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/trace/refusals", test_refusals);
  g_test_add_func ("/trace/text-beyond-ascii", test_text_beyond_ascii);
  g_test_add_func ("/trace/many-blocks", test_many_blocks);
  g_test_add_func ("/trace/keys-in-another-order", test_keys_in_another_order);
  g_test_add_func ("/trace/flaw-later-in-block", test_flaw_later_in_block);
  g_test_add_func ("/trace/raw-file", test_raw_file);
  g_test_add_func ("/trace/bundle-health", test_bundle_health);
  g_test_add_func ("/trace/checkpoint-in-focus", test_checkpoint_in_focus);
  g_test_add_func ("/trace/rng-behavior", test_rng_behavior);
  g_test_add_func ("/trace/other-trace-versions", test_other_trace_versions);
  g_test_add_func ("/trace/other-companion-versions", test_other_companion_versions);
  g_test_add_func ("/trace/every-damage", test_every_damage);
  g_test_add_func ("/trace/queries", test_queries);
  g_test_add_func ("/trace/commands", test_commands);
  g_test_add_func ("/trace/record", test_record);
  g_test_add_func ("/trace/library", test_library);

  return g_test_run ();
}
