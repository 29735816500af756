#include "rp-bench.h"

#include <math.h>

#include "rp-stand-in.h"

#define N_ROUNDS 3
#define REAL_CHART RP_SOURCE_ROOT "/../shared/fixtures/charts/idplma.adofai"

#define RUN "run.sprp level.adofai"
#define LIBRARY "cache/reprise/index.db"
#define PICTURE "--size 640x360 --hide judgements"
#define CREATURE "1001000000"
#define FFMPEG "ffmpeg -v error -y "
#define PASSAGE "render run.sprp --floors 2000..2020 --tail 0 --fps 10 --overwrite " PICTURE

#define EDIT(option) "edit run.sprp " option " -o new.sprp --overwrite", .files = RUN
#define EDIT_LOST(option)                                                                          \
  "edit lost.sprp " option " -o new.sprp --overwrite", .files = "lost.sprp",                       \
                                                       .add = rp_bench_add_odd_runs
#define EDIT_NOISY(option)                                                                         \
  "edit noisy.sprp " option " -o new.sprp --overwrite", .files = "noisy.sprp level.adofai",        \
                                                        .add = rp_bench_add_odd_runs
#define ON_TRACE(baseline) .rival = (baseline), .after = "trace record"
#define ON_BUNDLE(baseline) .rival = (baseline), .after = "trace finalize"
#define QUEUE_ANEW "find . -name queue.json -delete"
#define QUEUE_ONE QUEUE_ANEW "; \"$1\" " PASSAGE " -o later.mp4 --queue >/dev/null"
#define QUEUE_CANCELLED QUEUE_ONE "; \"$1\" queue cancel 1 >/dev/null"
#define PLAY "game play data/reprise/Recordings/*.sprp --game game"
#define IN_GAME .after = "game record --once", .needs_game = TRUE
#define ON_LIBRARY .files = LIBRARY, .after = "index"
#define ON_VIDEO(baseline) .rival = FFMPEG baseline, .add = rp_bench_add_video

typedef struct
{
  const char *name;
  const char *arguments;
  /* The baseline: files for plain libraries to read, or else a shell command. */
  const char *files;
  const char *rival;
  void (*add) (const char *home, guint scale); /* writes its inputs */
  const char *after;                           /* the row whose result it needs */
  const char *before;                          /* a shell command that each round needs first */
  gboolean needs_game;                         /* the stand-in runs meanwhile */
} Command;

static void
add_game (const char *home, guint scale)
{
  g_autofree char *folder = g_build_filename (home, "game", NULL);

  rp_stand_in_set_up (folder, "r150");
}

static RpStandIn *
start_game (const char *home)
{
  g_autofree char *folder = g_build_filename (home, "game", NULL);
  RpStandIn *game = rp_stand_in_start (folder);

  rp_stand_in_ask (game, "state");
  return game;
}

/* Only a run that the stand-in has recorded can be verified in it. */
static void
add_recording (const char *home, guint scale)
{
  g_autoptr (RpStandIn) game = start_game (home);

  rp_bench_time_command (home, "rm -rf spool game/Reprise/spool/*");
  rp_stand_in_say (game, "robot true;async true;play %s/level.adofai", home);
  rp_stand_in_expect (game, "cleared");
  rp_stand_in_quit (game);
  rp_bench_time_command (home, "cp -r game/Reprise/spool .");
}

static const Command commands[] = {
  { "info", "info run.sprp", .files = RUN },
  { "hits", "hits run.sprp", .files = RUN },
  { "hits --json", "hits run.sprp --json", .files = RUN },
  { "hits --csv", "hits run.sprp --csv", .files = RUN },
  { "compare", "compare run.sprp rival.sprp --json", .files = RUN " rival.sprp" },
  { "edit --floors", EDIT ("--floors 10..4000") },
  { "edit --song", EDIT ("--song New") },
  { "edit --anonymize", EDIT ("--anonymize") },
  { "share", "share run.sprp -o shared.zip --overwrite", .files = RUN },
  { "share --with-level", "share run.sprp --with-level -o level.zip --overwrite", .files = RUN },
  { "info SHARED", "info shared.zip", .files = RUN, .after = "share" },
  { "convert --to psprp", "convert --to psprp -o plain run.sprp --overwrite", .files = "run.sprp" },
  { "chart info", "chart info level.adofai", .files = "level.adofai" },
  { "chart info ZIP", "chart info level.zip", .files = "level.adofai",
    .after = "share --with-level" },
  { "chart floors", "chart floors level.adofai --json", .files = "level.adofai" },
  { "chart strip", "chart strip level.adofai --remove visual -o bare.adofai --overwrite",
    .files = "level.adofai" },
  { "chart practice", "chart practice level.adofai --floors 4000..4100 -o part.adofai --overwrite",
    .files = "level.adofai" },
  { "chart link", "chart link level.adofai run.sprp", .files = RUN },
  { "frame", "frame run.sprp --floor 2000 -o frame.png --overwrite " PICTURE, .files = RUN },
  { "render, 20 floors", PASSAGE " -o a.mp4", .files = RUN },
  { "render, as a GIF", PASSAGE " -o a.gif", .files = RUN },
  { "render --max-size", PASSAGE " -o small.mp4 --max-size 0.2MB", .files = RUN },
  { "render --queue", PASSAGE " -o later.mp4 --queue", .files = RUN, .before = QUEUE_ANEW },
  { "queue run", "queue run", .files = RUN, .before = QUEUE_ONE },
  { "trace record", "trace record run.sprp -o a.cdt --overwrite", .files = RUN },
  { "trace health", "trace health a.cdt", ON_TRACE ("b2sum a.cdt") },
  { "trace diff", "trace diff a.cdt a.cdt", ON_TRACE ("b2sum a.cdt a.cdt") },
  { "trace bisect", "trace bisect a.cdt a.cdt", ON_TRACE ("b2sum a.cdt a.cdt") },
  { "trace focus", "trace focus a.cdt a.cdt --tick 900", ON_TRACE ("b2sum a.cdt a.cdt") },
  { "trace tick", "trace tick a.cdt 900", ON_TRACE ("b2sum a.cdt") },
  { "trace query", "trace query a.cdt 'ticks where tick_index > 900'", ON_TRACE ("b2sum a.cdt") },
  /* The rest need inputs that a real chart does not give. */
  { "index", "index attempts", .files = "attempts", .add = rp_bench_add_attempts,
    .before = "rm -rf cache/reprise data" },
  { "index, again", "index", .rival = "find attempts -size +0", .after = "index" },
  { "list", "list", ON_LIBRARY },
  { "list --json", "list --json", ON_LIBRARY },
  { "list QUERY", "list is:clear", ON_LIBRARY },
  { "chart list", "chart list", ON_LIBRARY },
  { "insight", "insight attempts/grind.adofai --json", ON_LIBRARY },
  { "tag add", "tag add pb attempts/*00.sprp", ON_LIBRARY },
  { "tag list", "tag list", ON_LIBRARY },
  { "tag export", "tag export tags.json --overwrite", .files = LIBRARY, .after = "tag add" },
  { "tag import", "tag import tags.json", .files = LIBRARY, .after = "tag export" },
  { "tag remove", "tag remove pb attempts/*00.sprp", .files = LIBRARY, .after = "tag add" },
  { "trace list", "trace list", .after = "index" },
  /* It drops the index, so it comes after the rows that read one. */
  { "library restore", "library restore", .rival = "b2sum data/reprise/backups/*",
    .after = "tag add", .before = "echo damaged >data/reprise/library.db" },
  { "tuf", "tuf run.sprp --base 100", .files = RUN },
  { "edit --remove-key", EDIT ("--remove-key J") },
  { "edit --relabel-key", EDIT ("--relabel-key J=Q") },
  { "edit --song, no chart", EDIT_LOST ("--song New") },
  { "edit --remove-key, no chart", EDIT_LOST ("--remove-key J") },
  { "edit --anonymize, no chart", EDIT_LOST ("--anonymize") },
  { "edit --floors, audio", EDIT_NOISY ("--floors 10..4000") },
  { "edit --shift-audio", EDIT_NOISY ("--shift-audio 20") },
  { "edit --anonymize, audio", EDIT_NOISY ("--anonymize --keep microphone") },
  { "trace finalize", "trace finalize raw.jsonl -o bundles", .rival = "b2sum raw.jsonl",
    .add = rp_bench_add_capture, .before = "rm -rf bundles" },
  { "trace capture", "trace capture --raw-path got.jsonl -o got -- cp raw.jsonl got.jsonl",
    ON_BUNDLE ("cp raw.jsonl bare.jsonl; b2sum raw.jsonl"), .before = "rm -rf got got.jsonl" },
  { "trace entity", "trace entity bundles/*.cdt " CREATURE, ON_BUNDLE ("b2sum bundles/*.cdt") },
  { "trace import", "trace import named -o imported", ON_BUNDLE ("b2sum named/*"),
    .before =
      "rm -rf imported; ln -f raw.jsonl gameplay_diff_capture.jsonl;"
      " \"$1\" trace finalize gameplay_diff_capture.jsonl -o named --overwrite >/dev/null" },
  { "convert --to mp4", "convert --to mp4 -o videos clip.mkv --overwrite",
    ON_VIDEO ("-i clip.mkv -c copy bare.mp4") },
  { "video cut", "video cut clip.mkv --from 1.5 -o cut.mp4 --overwrite",
    ON_VIDEO ("-ss 1.5 -i clip.mkv -c copy bare.mp4") },
  { "video join", "video join clip.mkv clip.mkv -o twice.mp4 --overwrite",
    ON_VIDEO ("-stream_loop 1 -i clip.mkv -c copy bare.mp4") },
  { "video overlay, 2 seconds",
    "video overlay clip.mkv run.sprp --offset 0.5 --to 2 -o over.mp4 --overwrite",
    ON_VIDEO ("-i clip.mkv -t 2 -preset veryfast bare.mp4"), .files = RUN },
  { "game record --once", "game record --once --game game", .files = RUN, .add = add_recording,
    .after = "game install",
    .before = "rm -rf data/reprise/Recordings; cp spool/* game/Reprise/spool" },
  { "game play", PLAY, IN_GAME, .files = RUN },
  { "game play --verify", PLAY " --verify", IN_GAME, .files = RUN },
  /* These have one size. */
  { "queue list", "queue list", .before = QUEUE_ONE },
  { "queue cancel", "queue cancel 1", .before = QUEUE_ONE },
  { "queue retry", "queue retry 1", .before = QUEUE_CANCELLED },
  { "queue clear", "queue clear", .before = QUEUE_CANCELLED },
  { "trace verify", .arguments = "trace verify" },
  { "demo list", "demo list", .before = "\"$1\" demo remove" },
  { "demo remove", "demo remove", .before = "\"$1\" demo list >/dev/null 2>&1" },
  { "game doctor", "game doctor --game game", .add = add_game },
  { "game install", "game install --game game", .add = add_game },
  { "game self-test", "game self-test --game game", IN_GAME },
  { "game uninstall", "game uninstall --game game", .after = "game install",
    .before = "\"$1\" game install --game game >/dev/null 2>&1" },
};

typedef struct
{
  double seconds;
  double processor_seconds;
  double peak_mb;
  double baseline;
} Cost;

static double
time_baseline (const char *home, const Command *command)
{
  g_autofree char *line =
    g_strconcat (command->rival != NULL ? command->rival : "\"$1\" --version", " >/dev/null", NULL);

  return rp_bench_time_command (home, line) + rp_bench_time_reading (home, command->files);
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

static guint
find_row (const char *name)
{
  guint row = 0;

  while (!g_str_equal (commands[row].name, name))
    row++;
  return row;
}

static void
measure_row (const char *home, guint scale, guint row, Cost *costs)
{
  const Command *command = &commands[row];
  G_GNUC_UNUSED g_autoptr (RpStandIn) game = NULL;

  if (command->after != NULL && costs[find_row (command->after)].seconds == 0)
    measure_row (home, scale, find_row (command->after), costs);
  if (command->add != NULL)
    command->add (home, scale);
  if (command->needs_game)
    game = start_game (home);

  costs[row] = measure (home, command);
}

/* Leaves the rows that it has no inputs for as they are. */
static void
measure_all (const char *name, guint scale, const char *real_chart, Cost *costs)
{
  g_autofree char *home = rp_bench_enter_inputs (name, scale, real_chart);
  guint n_rows = real_chart != NULL ? find_row ("index") : G_N_ELEMENTS (commands);

  for (guint i = 0; i < n_rows; i++)
    if (rp_bench_wants_row (commands[i].name))
      measure_row (home, scale, i, costs);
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
  Cost usual[G_N_ELEMENTS (commands)] = { 0 }, large[G_N_ELEMENTS (commands)] = { 0 };
  Cost real[G_N_ELEMENTS (commands)] = { 0 };
  double worst_growth = 0;

  measure_all ("usual", 1, NULL, usual);
  measure_all ("large", RP_BENCH_LARGE, NULL, large);
  if (g_file_test (REAL_CHART, G_FILE_TEST_EXISTS))
    measure_all ("real", 1, REAL_CHART, real);
  else
    puts ("  Skipped idplma: it needs ../shared/fixtures/charts.");

  puts ("| Command | Usual | Large | Its processor time and memory | Growth | `idplma` |\n"
        "|---|---|---|---|---|---|");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (large[i].seconds == 0)
        continue;

      printf ("| `%s` |", commands[i].name);
      print_cost (usual[i]);
      print_cost (large[i]);
      printf (" %.0f ms, %.0f MB | %.1f× |", 1000 * large[i].processor_seconds, large[i].peak_mb,
              large[i].seconds / usual[i].seconds);
      print_cost (real[i]);
      putchar ('\n');
      worst_growth = fmax (worst_growth, large[i].seconds / usual[i].seconds);
    }

  if (worst_growth == 0)
    g_error ("No row matches the pattern");
  rp_bench_report ("The worst growth for ten times the input", worst_growth, "×",
                   RP_BENCH_MAX_GROWTH);
}
