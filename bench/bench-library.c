#include "rp-bench.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-run-row.h"
#include "library/browse/rp-search.h"
#include "model/formats/rp-replay-file.h"

#define N_RUNS 100000
#define N_CHARTS 500
#define N_ROUNDS 9
#define N_LAUNCHES 5
#define ROWS_ON_SCREEN 30

typedef struct
{
  RpChart *charts[N_CHARTS];
  char *folder;
} Collection;

/* Short and unencrypted, to be quick to make; what a search reads does not depend on either. */
static void
write_run (guint index, gpointer data)
{
  const Collection *collection = data;
  guint32 shuffled = index * 2654435761u;
  RpSimulatedPlayer player = { .seed = index,
                               .sigma_ms = 6 + index % 23,
                               .stop_floor = index % 3 * 15,
                               .judge_mode = index % 7 == 0 ? "Strict" : NULL,
                               .start_time = G_GINT64_CONSTANT (1735689600000)
                                             + (gint64) (shuffled % 63000000) * 1000 };
  g_autoptr (RpRun) run = rp_simulate_run (collection->charts[shuffled % N_CHARTS], &player);
  g_autofree char *path =
    g_strdup_printf ("%s/%s_%u.psprp", collection->folder, run->meta.file_name, index);
  g_autoptr (GBytes) file =
    rp_replay_encode (run, (RpPackaging){ .wrapper = RP_WRAPPER_RAW }, NULL);

  g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (file, NULL),
                                           (gssize) g_bytes_get_size (file),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
tag_a_tenth (RpLibrary *library)
{
  g_autoptr (GArray) keys = rp_library_search (library, "", RP_SORT_DATE, TRUE, NULL);
  g_auto (GStrv) run_ids =
    rp_library_dup_run_ids (library, g_array_set_size (keys, N_RUNS / 10), NULL);

  g_assert_true (rp_library_set_tagged (library, (const char *const *) run_ids, "pb", TRUE, NULL));
}

static RpLibrary *
open_large_library (void)
{
  static const char *const words[] = { "Aurora Borealis", "불과 얼음의 춤", "灯火のラプソディ",
                                       "Höher, schneller", "The Final Descent" };
  g_autofree char *home = rp_bench_enter_home ("search");
  g_autofree char *folder = g_build_filename (home, "replays", NULL);
  RpLibrary *library = rp_library_open (RP_LIBRARY_PLAYER, NULL);
  Collection collection = { .folder = folder };
  guint added;

  if (!rp_library_index_is_empty (library))
    return library;

  for (guint i = 0; i < N_CHARTS; i++)
    {
      g_autofree char *song = g_strdup_printf ("%s %u", words[i % G_N_ELEMENTS (words)], i);

      collection.charts[i] = rp_bench_compose (song, 41, folder);
    }

  rp_bench_for_each (N_RUNS, write_run, &collection);
  for (guint i = 0; i < N_CHARTS; i++)
    rp_chart_unref (collection.charts[i]);

  rp_bench_index (folder, &added, NULL);
  g_assert_cmpuint (added, ==, N_RUNS);
  tag_a_tenth (library);
  sync ();

  return library;
}

static double
time_search (RpLibrary *library, const char *query, RpSort sort, guint *n_found)
{
  double start = rp_bench_now ();
  g_autoptr (GArray) keys = rp_library_search (library, query, sort, TRUE, NULL);

  for (guint i = 0; i < MIN (keys->len, ROWS_ON_SCREEN); i++)
    rp_run_row_free (rp_library_get_row (library, g_array_index (keys, guint32, i)));

  *n_found = keys->len;
  return rp_bench_now () - start;
}

/* Makes the searches that typing `query` into an empty field makes before it. */
static void
type_up_to (RpLibrary *library, const char *query, RpSort sort)
{
  for (const char *end = query;; end = g_utf8_next_char (end))
    {
      g_autofree char *start = g_strndup (query, end - query);
      GArray *keys = rp_library_search (library, start, sort, TRUE, NULL);

      g_clear_pointer (&keys, g_array_unref);
      if (*end == '\0' || *g_utf8_next_char (end) == '\0')
        break;
    }
}

/* A connection keeps what it has read until the library changes, so each round begins with a
 * change. */
static void
measure_search (RpLibrary *library, const char *query, RpSort sort)
{
  g_autofree char *name = NULL;
  double first[N_ROUNDS], typed[N_ROUNDS];
  guint n_found = 0;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_assert_true (rp_library_set_saved_search (library, "Changed", "a", NULL));
      first[round] = time_search (library, query, sort, &n_found);

      g_assert_true (rp_library_set_saved_search (library, "Changed", NULL, NULL));
      type_up_to (library, query, sort);
      typed[round] = time_search (library, query, sort, &n_found);
    }

  name = g_strdup_printf ("“%s” by %s: %u runs", query, rp_sort_get_name (sort), n_found);
  rp_bench_report (name, 1000 * rp_bench_median (typed, N_ROUNDS), "ms", 16);
  rp_bench_report ("  as the first search after a change", 1000 * rp_bench_median (first, N_ROUNDS),
                   "ms", 16);
}

void
rp_bench_search (void)
{
  static const struct
  {
    const char *query;
    RpSort sort;
  } searches[] = {
    { "", RP_SORT_DATE },
    { "e", RP_SORT_SONG },
    { "불", RP_SORT_DATE },
    { "灯火", RP_SORT_X_ACCURACY },
    { "no such song", RP_SORT_DATE },
    { "tag:pb", RP_SORT_DATE },
    { "is:best", RP_SORT_UNSTABLE_RATE },
    { "xacc:>98 ur:<100 date:>2026-06", RP_SORT_DATE },
    { "a -tag:pb is:clear -judge:strict", RP_SORT_PROGRESS },
    { "", RP_SORT_TAGS },
  };
  g_autoptr (RpLibrary) library = open_large_library ();

  for (guint i = 0; i < G_N_ELEMENTS (searches); i++)
    measure_search (library, searches[i].query, searches[i].sort);
}

static double
measure_launch (void)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GSubprocess) window = NULL;
  g_autoptr (GDataInputStream) output = NULL;
  gboolean painted = FALSE;
  double start, seconds;

  g_subprocess_launcher_setenv (launcher, "G_MESSAGES_DEBUG", "Reprise-ui", TRUE);
  start = rp_bench_now ();
  window = g_subprocess_launcher_spawn (launcher, NULL, RP_WINDOW, NULL);
  output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (window));

  while (!painted)
    {
      g_autofree char *line = g_data_input_stream_read_line (output, NULL, NULL, NULL);

      g_assert_nonnull (line);
      painted = strstr (line, "First rows painted") != NULL;
    }

  seconds = rp_bench_now () - start;
  g_subprocess_force_exit (window);
  g_subprocess_wait (window, NULL, NULL);

  return seconds;
}

void
rp_bench_launch (void)
{
  double seconds[N_LAUNCHES];

  rp_library_close (open_large_library ());
  for (guint i = 0; i < N_LAUNCHES; i++)
    seconds[i] = measure_launch ();

  rp_bench_report ("From launch to the first rows of 100,000 painted",
                   rp_bench_median (seconds, N_LAUNCHES), "s", 0.5);
}
