#include "rp-bench.h"

#include <math.h>
#include <sys/stat.h>

#include "trace/rp-finalize.h"
#include "trace/rp-trace-cursor.h"
#include "trace/rp-trace-inspect.h"
#include "trace/rp-trace-writer.h"

#define N_ROUNDS 5
#define N_TICKS 20000
#define N_CREATURES 9

static void
set_int (const RpValue *value, const char *path, gint64 number)
{
  *(RpValue *) rp_value_find (value, path) = rp_value_new_int (number);
}

static void
add_creatures (RpZone *zone, const RpValue *record)
{
  RpValue *pool = (RpValue *) rp_value_find (record, "channels.entity_samples.creatures");
  RpValue creatures = rp_value_new_array (zone, N_CREATURES);

  for (guint i = 0; i < N_CREATURES; i++)
    {
      RpValue *creature = &creatures.via.array.ptr[i];

      *creature =
        rp_value_join (zone, *rp_value_items (pool, "", NULL), rp_value_new_map (zone, NULL));
      set_int (creature, "uid",
               rp_value_int (creature, "uid") - rp_value_int (creature, "index") + i);
      set_int (creature, "index", i);
    }

  *pool = creatures;
}

/* A tick of the tests' capture, with more creatures, over and over. */
static void
write_trace (const char *home, const char *name, gint64 n_ticks, gint64 kills)
{
  g_auto (GStrv) seeds = rp_finalize (RP_SOURCE_ROOT "/tests/data/traces/capture.jsonl", home,
                                      &(RpFinalizeOptions){ 0 }, NULL, NULL);
  g_autoptr (RpTrace) seed = rp_trace_open (seeds[0], NULL);
  g_auto (RpTraceCursor) cursor = { .trace = seed };
  RpValue record = *rp_trace_cursor_get (&cursor, 2, NULL);
  const RpValue *timing = rp_value_items (&record, "channels.timing_samples", NULL);
  g_autofree char *path = g_build_filename (home, name, NULL);
  g_autoptr (RpTraceWriter) writer = rp_trace_writer_new (seed->game, path, NULL);
  g_autoptr (RpZone) zone = rp_zone_new ();

  add_creatures (zone, &record);
  set_int (&record, "channels.checkpoint.kills", kills);
  for (gint64 tick = 0; tick < n_ticks; tick++)
    {
      set_int (&record, "tick_index", tick);
      set_int (&record, "channels.checkpoint.tick_index", tick);
      set_int (timing, "tick_index", tick);
      set_int (timing, "gameplay_frame", tick);
      g_assert_true (rp_trace_writer_add (writer, &seed->meta, &record, NULL));
    }

  g_assert_true (rp_trace_writer_finish (
    writer, rp_value_pick (zone, &seed->meta, "producer source status"), TRUE, NULL));
}

static double
time_rounds (const char *home, const char *command)
{
  double seconds[N_ROUNDS];

  for (guint i = 0; i < N_ROUNDS; i++)
    seconds[i] = rp_bench_time_command (home, command);

  return rp_bench_median (seconds, N_ROUNDS);
}

static double
time_tick (const char *path)
{
  double seconds[N_ROUNDS];

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      double start = rp_bench_now ();
      g_autoptr (RpTrace) trace = rp_trace_open (path, NULL);
      g_autoptr (json_object) report = rp_trace_report_tick (trace, 1000 + 4000 * i, NULL);

      g_assert_nonnull (report);
      seconds[i] = rp_bench_now () - start;
    }

  return rp_bench_median (seconds, N_ROUNDS);
}

static void
report_memory (const char *name, const char *path)
{
  double health, diff;
  g_autofree char *health_name = g_strconcat ("Peak memory of health, ", name, NULL),
                  *diff_name = g_strconcat ("  of diff, ", name, NULL);

  json_object_put (rp_bench_run_cli (
    (const char *const[]){ RP_CLI, "trace", "health", "--json", path, NULL }, &health));
  json_object_put (rp_bench_run_cli (
    (const char *const[]){ RP_CLI, "trace", "diff", "--json", path, path, NULL }, &diff));
  rp_bench_report (health_name, health, "MB", 64);
  rp_bench_report (diff_name, diff, "MB", 64);
}

void
rp_bench_trace (void)
{
  g_autofree char *home = rp_bench_enter_home ("trace");
  g_autofree char *path = g_build_filename (home, "a.cdt", NULL);
  double hash, health, diff, unequal;
  struct stat status;

  write_trace (home, "a.cdt", N_TICKS, 0);
  write_trace (home, "c.cdt", N_TICKS, 1);
  g_assert_no_errno (stat (path, &status));
  rp_bench_time_command (home, "cp a.cdt b.cdt; sync");
  hash = time_rounds (home, "b2sum a.cdt >/dev/null");
  health = time_rounds (home, "\"$1\" trace health a.cdt >/dev/null");
  diff = time_rounds (home, "\"$1\" trace diff a.cdt b.cdt >/dev/null");
  unequal = time_rounds (home, "\"$1\" trace diff a.cdt c.cdt | grep -q 'tick 0'");

  rp_bench_report ("A trace of 20,000 ticks", (double) status.st_size / 1e6, "MB", NAN);
  rp_bench_report ("b2sum", hash, "s", NAN);
  rp_bench_report ("trace health, against b2sum", health / hash, "×", 2);
  rp_bench_report ("trace diff, against b2sum", diff / hash, "×", 4);
  rp_bench_report ("  if every tick differs", unequal / hash, "×", NAN);
  rp_bench_report ("Opening it and reading one tick", time_tick (path) * 1000, "ms", 20);
  rp_bench_report (
    "  as a command",
    time_rounds (home, "for i in $(seq 20); do \"$1\" trace tick a.cdt ${i}00; done >/dev/null")
      * 1000 / 20,
    "ms", 20);
  report_memory ("20,000 ticks", path);

  write_trace (home, "a.cdt", 10L * N_TICKS, 0);
  report_memory ("200,000 ticks", path);
}
