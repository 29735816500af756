#include "rp-bench.h"

#include <glib/gstdio.h>
#include <math.h>
#include <nettle/pbkdf2.h>
#include <time.h>
#include <unistd.h>

#include "library/scan/rp-scan.h"
#include "model/formats/rp-replay-file.h"
#include "model/simulate/rp-composer.h"
#include "util/rp-file.h"

#define N_RUNS 10000
#define N_HITS 1000
#define N_CHARTS 50
#define N_REPACKED 2000
#define N_SAVES 250
#define N_SAVED_FLOORS 5000
#define N_RUNS_BESIDE_SAVES 100
#define STAGE_PREFIX "Scan stage done: "

typedef struct
{
  RpChart *charts[N_CHARTS];
  const char *folder;
} Collection;

/* As r150 records it: with a tick on each hit, and angles that differ from run to run. */
static void
write_run (guint index, gpointer data)
{
  const Collection *collection = data;
  RpSimulatedPlayer player = { .seed = index,
                               .sigma_ms = 14,
                               .slip_rate = 0.02,
                               .start_time =
                                 G_GINT64_CONSTANT (1790000000000) + (gint64) index * 600000,
                               .level_path = "C:\\Charts\\main.adofai" };
  g_autoptr (RpRun) run = rp_simulate_run (collection->charts[index % N_CHARTS], &player);
  g_autofree char *path = g_strdup_printf ("%s/%s.sprp", collection->folder, run->meta.file_name);
  g_autoptr (GBytes) file = NULL;

  for (guint i = 0; i < run->n_hits; i++)
    {
      run->hits[i].has_tick = TRUE;
      run->hits[i].tick = player.start_time * 10000
                          + (gint64) (1e7
                                      * (collection->charts[index % N_CHARTS]
                                           ->floors[run->hits[i].floor + 1]
                                           .entry_time
                                         + run->hits[i].error / 10));
    }

  file = rp_replay_encode (run, RP_PACKAGING_SPRP, NULL);
  g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (file, NULL),
                                           (gssize) g_bytes_get_size (file),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
derive_keys (guint index, gpointer data)
{
  guint8 password[74] = { 0 }, salt[16] = { index }, keys[64];

  pbkdf2_hmac_sha256 (sizeof password, password, RP_CONTAINER_ITERATIONS, sizeof salt, salt,
                      sizeof keys, keys);
}

static void
write_collection (const char *folder, guint n_runs)
{
  Collection collection = { .folder = folder };

  for (guint i = 0; i < N_CHARTS; i++)
    {
      g_autofree char *song = g_strdup_printf ("Chart %u", i);

      collection.charts[i] = rp_bench_compose (song, N_HITS + 1, folder);
    }

  rp_bench_for_each (n_runs, write_run, &collection);
  for (guint i = 0; i < N_CHARTS; i++)
    rp_chart_unref (collection.charts[i]);
  sync ();
}

typedef struct
{
  double start;
  double newest; /* seconds until those runs were in the index */
  double own;    /* processor time at the end of the last stage */
  double all;
  GPtrArray *names;
  GArray *serial; /* of double, for each name */
} Stages;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

/* Called on the scanning thread, whose work no other core can share. */
static void
note_stage (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  Stages *stages = data;
  double own = read_clock (CLOCK_THREAD_CPUTIME_ID) - stages->own;

  if (!g_str_has_prefix (message, STAGE_PREFIX))
    return;

  if (g_str_has_suffix (message, "newest replays"))
    stages->newest = rp_bench_now () - stages->start;
  g_ptr_array_add (stages->names,
                   g_strconcat ("  serial in: ", message + strlen (STAGE_PREFIX), NULL));
  g_array_append_val (stages->serial, own);
  stages->own += own;
}

/* The other cores read while that thread stores, so a scan is at most 1 / share times as quick as
 * on one core. */
static void
measure_stages (const char *folder)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_DEMO, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) serial = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (RpScanReport) report = { 0 };
  Stages stages = { rp_bench_now (),
                    NAN,
                    read_clock (CLOCK_THREAD_CPUTIME_ID),
                    read_clock (CLOCK_PROCESS_CPUTIME_ID),
                    names,
                    serial };
  guint handler = g_log_set_handler ("Reprise-library", G_LOG_LEVEL_DEBUG, note_stage, &stages);
  double all, sum = 0;

  g_assert_true (rp_library_add_source (library, folder, NULL));
  g_assert_true (rp_library_scan (library, NULL, NULL, NULL, NULL, &report, NULL));
  all = read_clock (CLOCK_PROCESS_CPUTIME_ID) - stages.all;
  g_log_remove_handler ("Reprise-library", handler);

  rp_bench_report ("The newest runs are in the index after", stages.newest, "s", 1);
  rp_bench_report ("Processor time of a first scan", all, "s", NAN);
  for (guint i = 0; i < names->len; i++)
    {
      rp_bench_report (names->pdata[i], 100 * g_array_index (serial, double, i) / all, "%", NAN);
      sum += g_array_index (serial, double, i);
    }
  rp_bench_report ("  serial in all stages", 100 * sum / all, "%", 10);
}

void
rp_bench_scan (void)
{
  g_autofree char *home = rp_bench_enter_home ("scan");
  g_autofree char *folder = g_build_filename (home, "replays", NULL);
  double start, derivations, first, again, peak_mb;
  guint added;

  write_collection (folder, N_RUNS);

  start = rp_bench_now ();
  rp_bench_for_each (N_RUNS, derive_keys, NULL);
  derivations = rp_bench_now () - start;

  first = rp_bench_index (folder, &added, &peak_mb);
  g_assert_cmpuint (added, ==, N_RUNS);
  again = rp_bench_index (folder, &added, NULL);
  g_assert_cmpuint (added, ==, 0);

  rp_bench_report ("10,000 bare key derivations", derivations, "s", NAN);
  rp_bench_report ("First scan of 10,000 runs of 1,000 hits", first, "s", NAN);
  rp_bench_report ("  against the derivations", first / derivations, "×", 0.65);
  rp_bench_report ("  peak memory", peak_mb, "MB", 150);
  rp_bench_report ("Rescan", again, "s", NAN);
  rp_bench_report ("  against the first scan", 100 * again / first, "%", 3);
  measure_stages (folder);
}

/* Each save has one more effect than the last, and every tenth has another speed too. */
static RpChart *
write_saves (const char *folder, guint first)
{
  g_autoptr (GBytes) text =
    rp_compose_chart (&(RpComposition){ "Saved", "Benchmark", NULL, 1, 180, N_SAVED_FLOORS, 2 });
  g_autofree char *json = g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  g_autoptr (json_object) root = json_tokener_parse (json);
  g_autofree char *path = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  for (guint i = 0; i < N_SAVES; i++)
    {
      g_autofree char *event = g_strdup_printf (
        "{\"floor\": %u, \"eventType\": \"%s\", \"speedType\": \"Multiplier\", \"bpmMultiplier\": 1.01}",
        10 + i, i % 10 == 0 ? "SetSpeed" : "Flash");

      json_object_array_add (json_object_object_get (root, "actions"), json_tokener_parse (event));
      g_free (path);
      path = g_strdup_printf ("%s/save %03u.adofai", folder, i);
      g_assert_true (i < first
                     || g_file_set_contents_full (path, json_object_to_json_string (root), -1,
                                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }

  return rp_chart_load (path, NULL);
}

static double
time_index (const char *name, guint n_saves, guint n_runs)
{
  g_autofree char *home = rp_bench_enter_home (name);
  g_autofree char *folder = g_build_filename (home, "replays", NULL);
  g_autoptr (RpChart) chart = write_saves (folder, N_SAVES - n_saves);
  Collection collection = { .folder = folder };

  for (guint i = 0; i < N_CHARTS; i++)
    collection.charts[i] = chart;
  rp_bench_for_each (n_runs, write_run, &collection);

  return rp_bench_index (folder, NULL, NULL);
}

void
rp_bench_saves (void)
{
  double reading = time_index ("saves", N_SAVES, 0);
  double with_one = time_index ("one-save", 1, N_RUNS_BESIDE_SAVES);
  double with_all = time_index ("all-saves", N_SAVES, N_RUNS_BESIDE_SAVES);

  rp_bench_report ("Indexing 250 saves of a chart of 5,000 floors", reading, "s", NAN);
  rp_bench_report ("100 runs beside one save", with_one, "s", NAN);
  rp_bench_report ("100 runs beside all 250", with_all, "s", NAN);
  rp_bench_report ("  what the saves add, against reading them", (with_all - with_one) / reading,
                   "×", 1.5);
}

/* A Brotli payload needs one key to be opened or sealed, and one pass to be checked. */
static void
do_least_work (guint index, gpointer wrapped)
{
  derive_keys (index, NULL);
  g_bytes_unref (rp_wrapper_unwrap (wrapped, &(RpWrapper){ 0 }, NULL));
}

void
rp_bench_repack (void)
{
  static const char *const commands[][2] = {
    { "2,000 .sprp to .psprp", "\"$1\" convert --to psprp -o plain replays >/dev/null" },
    { "And back", "\"$1\" convert --to sprp -o sealed plain >/dev/null" },
  };
  g_autofree char *home = rp_bench_enter_home ("repack");
  g_autofree char *folder = g_build_filename (home, "replays", NULL);
  g_autofree char *sample = g_build_filename (home, "sample", NULL);
  g_autoptr (GBytes) wrapped = NULL;

  write_collection (folder, N_REPACKED);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      double seconds = rp_bench_time_command (home, commands[i][1]), start, least;

      rp_bench_time_command (home, "set -- plain/*; cp \"$1\" sample; sync");
      wrapped = wrapped != NULL ? wrapped : rp_file_read (sample, G_MAXINT, NULL);
      start = rp_bench_now ();
      rp_bench_for_each (N_REPACKED, do_least_work, wrapped);
      least = rp_bench_now () - start;

      rp_bench_report (commands[i][0], seconds, "s", NAN);
      rp_bench_report ("  one derivation and one Brotli pass for each", least, "s", NAN);
      rp_bench_report ("  against those", seconds / least, "×", 0.75);
    }
}
