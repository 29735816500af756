#include "rp-bench.h"

#include <glib/gstdio.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "model/analysis/rp-stats.h"
#include "model/simulate/rp-composer.h"
#include "util/rp-file.h"
#include "util/rp-json.h"

static const struct
{
  const char *name;
  void (*run) (void);
} benchmarks[] = {
  /* A child's peak memory starts from this process's, so these two come while that is small. */
  { "trace", rp_bench_trace },       { "scan", rp_bench_scan },
  { "chart", rp_bench_chart },       { "search", rp_bench_search },
  { "launch", rp_bench_launch },     { "insight", rp_bench_insight },
  { "timeline", rp_bench_timeline }, { "hook", rp_bench_hook },
  { "commands", rp_bench_commands }, { "window", rp_bench_window },
  { "convert", rp_bench_convert },   { "cut", rp_bench_cut },
  { "render", rp_bench_render },     { "game-render", rp_bench_game_render },
  { "repack", rp_bench_repack },     { "saves", rp_bench_saves },
};

static char *scratch;
static guint n_missed;
static const char *wanted_rows;

gboolean
rp_bench_wants_row (const char *name)
{
  return wanted_rows == NULL || g_pattern_match_simple (wanted_rows, name);
}

double
rp_bench_now (void)
{
  return (double) g_get_monotonic_time () / G_TIME_SPAN_SECOND;
}

double
rp_bench_median (double *values, guint n_values)
{
  return rp_stats_compute (values, n_values).median;
}

void
rp_bench_report (const char *name, double value, const char *unit, double limit)
{
  printf ("  %s%*s %9.3f %-3s", name, (int) MAX (56 - g_utf8_strlen (name, -1), 0), "", value,
          unit);
  if (!isnan (limit))
    printf ("  %s (at most %g)", value <= limit ? "met" : "MISSED", limit);

  n_missed += value > limit;
  putchar ('\n');
  fflush (stdout);
}

char *
rp_bench_enter_home (const char *name)
{
  char *home = g_canonicalize_filename (name, scratch);
  g_autofree char *config = g_build_filename (home, "config", NULL);
  g_autofree char *state = g_build_filename (home, "state", NULL);
  g_autofree char *data = g_build_filename (home, "data", NULL);
  g_autofree char *cache = g_build_filename (home, "cache", NULL);

  g_assert_no_errno (g_mkdir_with_parents (home, 0700));
  g_setenv ("HOME", home, TRUE);
  g_setenv ("XDG_CONFIG_HOME", config, TRUE);
  g_setenv ("XDG_STATE_HOME", state, TRUE);
  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_setenv ("XDG_CACHE_HOME", cache, TRUE);

  return home;
}

RpChart *
rp_bench_compose (const char *song, guint n_floors, const char *folder)
{
  const RpComposition composition = {
    song, "Benchmark", NULL, g_str_hash (song), 180, n_floors, 2
  };
  g_autoptr (GBytes) text = rp_compose_chart (&composition);
  g_autofree char *path = folder != NULL ? g_strdup_printf ("%s/%s.adofai", folder, song) : NULL;

  if (path != NULL)
    g_assert_true (g_mkdir_with_parents (folder, 0700) == 0
                   && rp_file_publish (path, text, TRUE, NULL));

  return rp_chart_parse (text, NULL);
}

typedef struct
{
  void (*work) (guint index, gpointer data);
  gpointer data;
  guint count;
  int next;
} Batch;

static gpointer
work_through (gpointer data)
{
  Batch *batch = data;
  guint index;

  while ((index = g_atomic_int_add (&batch->next, 1)) < batch->count)
    batch->work (index, batch->data);

  return NULL;
}

void
rp_bench_for_each (guint count, void (*work) (guint index, gpointer data), gpointer data)
{
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  Batch batch = { work, data, count, 0 };

  for (guint i = 0; i < g_get_num_processors (); i++)
    g_ptr_array_add (threads, g_thread_new ("bench", work_through, &batch));
  for (guint i = 0; i < threads->len; i++)
    g_thread_join (threads->pdata[i]);
}

json_object *
rp_bench_run_cli (const char *const *argv, double *peak_mb)
{
  json_object *report;
  struct rusage usage;
  int out, status;
  GPid pid;

  g_assert_true (g_spawn_async_with_pipes (NULL, (char **) argv, NULL,
                                           G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL,
                                           NULL, NULL, &pid, NULL, &out, NULL, NULL));
  report = json_object_from_fd (out);
  g_assert_no_errno (wait4 (pid, &status, 0, &usage));
  g_close (out, NULL);
  g_assert_cmpint (status, ==, 0);

  if (peak_mb != NULL)
    *peak_mb = (double) usage.ru_maxrss * 1024 / 1e6;
  return report;
}

double
rp_bench_index (const char *folder, guint *added, double *peak_mb)
{
  double start = rp_bench_now ();
  g_autoptr (json_object) report =
    rp_bench_run_cli ((const char *const[]){ RP_CLI, "index", "--json", folder, NULL }, peak_mb);

  if (added != NULL)
    *added = rp_json_get_int (report, "added");
  return rp_bench_now () - start;
}

double
rp_bench_time_command (const char *folder, const char *command)
{
  const char *const argv[] = { "sh", "-ec", command, "sh", RP_CLI, NULL };
  double start = rp_bench_now ();
  int status;

  g_assert_true (g_spawn_sync (folder, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return rp_bench_now () - start;
}

/* An argument is NAME, or NAME:PATTERN for some of its rows. */
static gboolean
choose (const char *name, char **arguments)
{
  for (char **argument = arguments; *argument != NULL; argument++)
    if (g_str_has_prefix (*argument, name))
      {
        const char *rest = *argument + strlen (name);

        wanted_rows = *rest == ':' ? rest + 1 : NULL;
        if (*rest == ':' || *rest == '\0')
          return TRUE;
      }

  return arguments[0] == NULL;
}

int
main (int argc, char **argv)
{
  guint n_run = 0;

  scratch = g_dir_make_tmp ("reprise-bench-XXXXXX", NULL);
  g_assert_nonnull (scratch);

  /* GLib reads these once, so this process keeps to the library of the search benchmark. */
  g_free (rp_bench_enter_home ("search"));
  g_free (rp_library_dup_data_dir (RP_LIBRARY_PLAYER));
  g_free (rp_library_dup_cache_dir (RP_LIBRARY_PLAYER));
  printf ("%u cores\n", g_get_num_processors ());

  for (guint i = 0; i < G_N_ELEMENTS (benchmarks); i++)
    if (choose (benchmarks[i].name, argv + 1))
      {
        printf ("%s\n", benchmarks[i].name);
        benchmarks[i].run ();
        n_run++;
      }

  rp_file_remove_tree (scratch, NULL);
  printf ("%u benchmarks run, %u targets missed\n", n_run, n_missed);
  return n_run > 0 ? 0 : 2;
}
