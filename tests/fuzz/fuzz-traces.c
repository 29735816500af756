/* Raw captures, traces, and the query languages of traces and of the library. */

#include "rp-fuzz.h"

#include "library/browse/rp-search.h"
#include "model/formats/rp-replay-file.h"
#include "trace/games/rp-expected-trace.h"
#include "trace/rp-finalize.h"
#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-health.h"
#include "trace/rp-trace-inspect.h"

#define CAPTURE RP_TEST_DATA "/traces/capture.jsonl"

static RpTrace *samples[2];
static RpLibrary *library;

static GStrv
finalize (const char *path)
{
  return rp_finalize (path, rp_fuzz_path ("bundles"), &(RpFinalizeOptions){ .overwrite = TRUE },
                      NULL, NULL);
}

static void
make_samples (void)
{
  g_auto (GStrv) paths = finalize (CAPTURE);
  g_autoptr (RpRun) run = rp_replay_load (RP_TEST_DATA "/replays/clear-r150.sprp", NULL, NULL);
  g_autoptr (RpChart) chart = rp_chart_load (RP_TEST_DATA "/replays/charts/basic.adofai", NULL);
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);

  g_assert_true (rp_expected_trace_write (analysis, rp_fuzz_path ("run.cdt"), TRUE, NULL));
  samples[0] = rp_trace_open (paths[0], NULL);
  samples[1] = rp_trace_open (rp_fuzz_path ("run.cdt"), NULL);
}

static void
start_capture (void)
{
  rp_fuzz_add_seed (rp_fuzz_read (CAPTURE));
}

/* Whatever is published must be healthy. */
static void
run_capture (GBytes *input)
{
  g_auto (GStrv) paths = finalize (rp_fuzz_write ("raw.jsonl", input));

  for (guint i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (json_object) report = rp_trace_check_health (paths[i], RP_ALL_TICKS, NULL, NULL);

      if (!rp_trace_report_is_healthy (report))
        g_error ("%s", rp_json_format (report));
    }

  if (paths != NULL)
    rp_file_remove_tree (rp_fuzz_path ("bundles"), NULL);
}

static void
start_trace (void)
{
  make_samples ();
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    rp_fuzz_add_seed (rp_fuzz_read (samples[i]->path));
}

static void
run_trace (GBytes *input)
{
  const char *path = rp_fuzz_write ("input.cdt", input);
  g_autoptr (RpTrace) trace = rp_trace_open (path, NULL);

  json_object_put (rp_trace_check_health (path, RP_ALL_TICKS, NULL, NULL));
  if (trace == NULL)
    return;

  g_free (rp_trace_dup_title (trace));
  g_free (rp_trace_measure_activity (trace, NULL, NULL));
  json_object_put (rp_trace_report_tick (trace, trace->ticks.first, NULL));
  json_object_put (rp_trace_query (trace, "entities where hp > 0", 4, NULL, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    json_object_put (rp_trace_diff (samples[i], trace, RP_ALL_TICKS, NULL, NULL, NULL, NULL));
}

static void
start_queries (void)
{
  static const char *const seeds[] = {
    "ticks where checkpoint.kills > prev(checkpoint.kills) and not (dt_ms_i32 == 16 or x <= -1e3)",
    "entities where pool == \"creatures\" and hp != 0.5 or active == true",
    "불 \"first \"\"light\" -tag:pb note:drop xacc:>=98,5 ur:<100 rate:1..1.2 progress:50",
    "date:>2026-11 date:2025..2026-11-17 judge:strict is:clear is:best folder:/a acc:100",
  };

  make_samples ();
  library = rp_library_open (RP_LIBRARY_PLAYER, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (seeds); i++)
    rp_fuzz_add_seed (g_bytes_new (seeds[i], strlen (seeds[i])));
}

/* A search that can be read must never make SQLite fail. */
static void
run_queries (GBytes *input)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (input, NULL), g_bytes_get_size (input));
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) keys = rp_library_search (library, text, RP_SORT_DATE, TRUE, &error);

  if (keys == NULL)
    g_assert_error (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_BAD_QUERY);
  json_object_put (rp_trace_query (samples[0], text, 4, NULL, NULL));
}

const RpFuzzTarget rp_fuzz_capture = { start_capture, run_capture };
const RpFuzzTarget rp_fuzz_trace = { start_trace, run_trace };
const RpFuzzTarget rp_fuzz_queries = { start_queries, run_queries };
