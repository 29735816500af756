#include "rp-bench.h"

#include <math.h>
#include <sqlite3.h>

#include "model/formats/rp-replay-file.h"
#include "util/rp-file.h"

#define N_ROUNDS 3
#define LARGE 10
/* Ten times the input may take this many times as long, as the caches hold less of it. */
#define MAX_GROWTH 12
#define REAL_CHART RP_SOURCE_ROOT "/../shared/fixtures/charts/idplma.adofai"

#define RUN "run.sprp level.adofai"
#define LIBRARY "cache/reprise/index.db"
#define PICTURE "--size 640x360 --hide judgements"
#define FFMPEG "ffmpeg -v error -y "

typedef struct
{
  const char *name;
  const char *arguments;
  /* The baseline: files for plain libraries to read, or else a shell command. */
  const char *files;
  const char *rival;
  const char *before; /* a shell command that each round needs first */
} Command;

/* In an order in which each finds what it needs. */
static const Command commands[] = {
  { "info", "info run.sprp", .files = RUN },
  { "hits", "hits run.sprp", .files = RUN },
  { "hits --json", "hits run.sprp --json", .files = RUN },
  { "hits --csv", "hits run.sprp --csv", .files = RUN },
  { "compare", "compare run.sprp rival.sprp --json", .files = RUN " rival.sprp" },
  { "edit --floors", "edit run.sprp --floors 10..4000 -o cut.sprp --overwrite", .files = RUN },
  { "edit --song", "edit run.sprp --song New -o new.sprp --overwrite", .files = RUN },
  { "edit --anonymize", "edit run.sprp --anonymize -o bare.sprp --overwrite", .files = RUN },
  { "convert --to psprp", "convert --to psprp -o plain run.sprp --overwrite", .files = "run.sprp" },
  { "chart info", "chart info level.adofai", .files = "level.adofai" },
  { "chart floors", "chart floors level.adofai --json", .files = "level.adofai" },
  { "chart strip", "chart strip level.adofai --remove visual -o bare.adofai --overwrite",
    .files = "level.adofai" },
  { "chart link", "chart link level.adofai run.sprp", .files = RUN },
  { "frame", "frame run.sprp --floor 2000 -o frame.png --overwrite " PICTURE, .files = RUN },
  { "render, 20 floors",
    "render run.sprp --floors 2000..2020 --tail 0 --fps 10 -o a.mp4 --overwrite " PICTURE,
    .files = RUN },
  { "trace record", "trace record run.sprp -o a.cdt --overwrite", .files = RUN },
  { "trace health", "trace health a.cdt", .rival = "b2sum a.cdt" },
  { "trace diff", "trace diff a.cdt a.cdt", .rival = "b2sum a.cdt a.cdt" },
  { "trace bisect", "trace bisect a.cdt a.cdt", .rival = "b2sum a.cdt a.cdt" },
  { "trace focus", "trace focus a.cdt a.cdt --tick 900", .rival = "b2sum a.cdt a.cdt" },
  { "trace tick", "trace tick a.cdt 900", .rival = "b2sum a.cdt" },
  { "trace query", "trace query a.cdt 'ticks where tick_index > 900'", .rival = "b2sum a.cdt" },
  /* The rest need inputs that a real chart does not give. */
  { "index", "index attempts", .files = "attempts", .before = "rm -rf cache data" },
  { "index, again", "index", .rival = "find attempts -size +0" },
  { "list", "list", .files = LIBRARY },
  { "list --json", "list --json", .files = LIBRARY },
  { "list QUERY", "list is:clear", .files = LIBRARY },
  { "insight", "insight attempts/grind.adofai --json", .files = LIBRARY },
  { "tag add", "tag add pb attempts/*00.sprp", .files = LIBRARY },
  { "tag list", "tag list", .files = LIBRARY },
  { "tag export", "tag export tags.json --overwrite", .files = LIBRARY },
  { "tag import", "tag import tags.json", .files = LIBRARY },
  { "tag remove", "tag remove pb attempts/*00.sprp", .files = LIBRARY },
  { "convert --to mp4", "convert --to mp4 -o videos clip.mkv --overwrite",
    .rival = FFMPEG "-i clip.mkv -c copy bare.mp4" },
};

typedef struct
{
  double seconds;
  double processor_seconds;
  double peak_mb;
  double baseline;
} Cost;

static void
read_database (const char *path)
{
  sqlite3_stmt *tables;
  sqlite3 *database;

  g_assert_cmpint (sqlite3_open_v2 (path, &database, SQLITE_OPEN_READONLY, NULL), ==, SQLITE_OK);
  sqlite3_prepare_v2 (database, "SELECT name FROM sqlite_master WHERE type = 'table'", -1, &tables,
                      NULL);
  while (sqlite3_step (tables) == SQLITE_ROW)
    {
      g_autofree char *all =
        g_strdup_printf ("SELECT * FROM \"%s\"", sqlite3_column_text (tables, 0));

      g_assert_cmpint (sqlite3_exec (database, all, NULL, NULL, NULL), ==, SQLITE_OK);
    }

  sqlite3_finalize (tables);
  sqlite3_close (database);
}

/* What any program must do before it can answer: nettle and Brotli for a replay, json-c for a
 * chart, and SQLite for the index. */
static void
read_plainly (guint index, gpointer paths)
{
  const char *path = ((char **) paths)[index];
  g_autoptr (GBytes) file = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_auto (GStrv) children = rp_folder_list (path, NULL, NULL);

      rp_bench_for_each (g_strv_length (children), read_plainly, children);
    }
  else if (g_str_has_suffix (path, ".db"))
    read_database (path);
  else if (g_str_has_suffix (path, ".adofai"))
    {
      g_autofree char *text = NULL;

      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      json_object_put (json_tokener_parse (strchr (text, '{')));
    }
  else if ((file = rp_file_read (path, G_MAXINT, NULL)) != NULL)
    g_bytes_unref (rp_replay_unpack (file, NULL, NULL));
}

static double
time_baseline (const char *home, const Command *command)
{
  g_autofree char *line =
    g_strconcat (command->rival != NULL ? command->rival : "\"$1\" --version", " >/dev/null", NULL);
  g_auto (GStrv) names = g_strsplit (command->files != NULL ? command->files : "", " ", -1);
  double start = rp_bench_now ();

  rp_bench_time_command (home, line);
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (home, names[i], NULL);

      /* A new thread remembers no keys. */
      rp_bench_for_each (1, read_plainly, &path);
    }

  return rp_bench_now () - start;
}

/* GNU time starts the command, since a child of this process would inherit its peak memory. */
static Cost
measure (const char *home, const Command *command)
{
  g_autofree char *line = g_strdup_printf (
    "command time -o usage -f '%%U %%S %%M' \"$1\" %s >/dev/null 2>log || { cat log >&2; exit 1; }",
    command->arguments);
  g_autofree char *path = g_build_filename (home, "usage", NULL);
  g_autofree char *usage = NULL;
  double ours[N_ROUNDS], theirs[N_ROUNDS];
  guint n_rounds = 0;
  Cost cost = { 0 };
  char *rest;

  /* A long one varies little. */
  for (; n_rounds < N_ROUNDS && (n_rounds == 0 || ours[0] < 1); n_rounds++)
    {
      if (command->before != NULL)
        rp_bench_time_command (home, command->before);
      ours[n_rounds] = rp_bench_time_command (home, line);
      theirs[n_rounds] = time_baseline (home, command);
    }

  g_assert_true (g_file_get_contents (path, &usage, NULL, NULL));
  cost.seconds = rp_bench_median (ours, n_rounds);
  cost.baseline = rp_bench_median (theirs, n_rounds);
  cost.processor_seconds = g_ascii_strtod (usage, &rest);
  cost.processor_seconds += g_ascii_strtod (rest, &rest);
  cost.peak_mb = g_ascii_strtod (rest, NULL) * 1024 / 1e6;
  return cost;
}

/* Leaves the rows that it has no inputs for as they are. */
static void
measure_all (const char *name, guint scale, const char *real_chart, Cost *costs)
{
  g_autofree char *home = rp_bench_write_inputs (name, scale, real_chart);

  for (guint i = 0; i < G_N_ELEMENTS (commands)
                    && (real_chart == NULL || !g_str_equal (commands[i].name, "index"));
       i++)
    costs[i] = measure (home, &commands[i]);
}

static void
print_cost (Cost cost)
{
  if (cost.seconds > 0)
    printf (" %.0f ms, %.1f× |", 1000 * cost.seconds, cost.seconds / cost.baseline);
  else
    printf (" |");
}

void
rp_bench_commands (void)
{
  Cost usual[G_N_ELEMENTS (commands)], large[G_N_ELEMENTS (commands)];
  Cost real[G_N_ELEMENTS (commands)] = { 0 };
  double worst_growth = 0;

  measure_all ("usual", 1, NULL, usual);
  measure_all ("large", LARGE, NULL, large);
  if (g_file_test (REAL_CHART, G_FILE_TEST_EXISTS))
    measure_all ("real", 1, REAL_CHART, real);
  else
    puts ("  Skipped idplma: it needs ../shared/fixtures/charts.");

  puts ("| Command | Usual | Large | Its processor time and memory | Growth | `idplma` |\n"
        "|---|---|---|---|---|---|");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      printf ("| `%s` |", commands[i].name);
      print_cost (usual[i]);
      print_cost (large[i]);
      printf (" %.0f ms, %.0f MB | %.1f× |", 1000 * large[i].processor_seconds, large[i].peak_mb,
              large[i].seconds / usual[i].seconds);
      print_cost (real[i]);
      putchar ('\n');
      worst_growth = fmax (worst_growth, large[i].seconds / usual[i].seconds);
    }

  rp_bench_report ("The worst growth for ten times the input", worst_growth, "×", MAX_GROWTH);
}
