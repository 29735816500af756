#include "rp-bench.h"

#include <glib/gstdio.h>
#include <math.h>
#include <nettle/pbkdf2.h>
#include <unistd.h>

#include "model/formats/rp-replay-file.h"
#include "util/rp-file.h"

#define N_RUNS 10000
#define N_HITS 1000
#define N_CHARTS 50
#define N_REPACKED 2000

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
  rp_bench_report ("  against the derivations", first / derivations, "×", 1.35);
  rp_bench_report ("  peak memory", peak_mb, "MB", 150);
  rp_bench_report ("Rescan", again, "s", NAN);
  rp_bench_report ("  against the first scan", 100 * again / first, "%", 3);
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
      rp_bench_report ("  against those", seconds / least, "×", 1.5);
    }
}
