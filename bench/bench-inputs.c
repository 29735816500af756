#include "rp-bench.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

#include "model/formats/rp-replay-file.h"
#include "model/replay/rp-audio.h"
#include "model/simulate/rp-composer.h"
#include "util/rp-file.h"

#define USUAL_FLOORS 5000
#define USUAL_ATTEMPTS 2000
#define USUAL_VIDEO_SECONDS 10
#define USUAL_AUDIO_SECONDS 60
#define USUAL_TICKS 500
#define AUDIO_RATE 16000
#define GRIND_FLOORS 400
#define FIRST_START G_GINT64_CONSTANT (1790000000000)

typedef struct
{
  RpChart *chart;
  char *chart_path;
  const char *folder;
} Grind;

static char *
write_in (const char *folder, const char *name, GBytes *bytes)
{
  char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL),
                                           (gssize) g_bytes_get_size (bytes),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

/* With as many bytes of effects for each floor as a usual chart has. */
static GBytes *
compose_with_effects (const char *song, guint n_floors)
{
  g_autoptr (GBytes) plain =
    rp_compose_chart (&(RpComposition){ song, "Benchmark", NULL, 7, 180, n_floors, 2 });
  GString *text =
    g_string_new_len (g_bytes_get_data (plain, NULL), (gssize) g_bytes_get_size (plain));
  g_autoptr (GString) effects = g_string_new (NULL);

  for (guint i = 1; i < n_floors; i++)
    g_string_append_printf (
      effects,
      "{\"floor\": %u, \"eventType\": \"MoveTrack\", \"startTile\": [4, \"ThisTile\"], \"endTile\": "
      "[8, \"ThisTile\"], \"duration\": 2, \"positionOffset\": [0, 0.%u], \"opacity\": 100, "
      "\"ease\": \"OutSine\"},\n{\"floor\": %u, \"eventType\": \"MoveCamera\", \"duration\": 1, "
      "\"relativeTo\": \"Player\", \"position\": [0, 0], \"rotation\": %u, \"zoom\": 160, "
      "\"ease\": \"InOutSine\"},\n",
      i, i % 4, i, i % 9);

  g_string_insert (text, strchr (strstr (text->str, "\"actions\""), '[') + 1 - text->str,
                   effects->str);
  return g_string_free_to_bytes (text);
}

static void
write_run (RpChart *chart, RpSimulatedPlayer player, const char *folder, const char *name)
{
  g_autoptr (RpRun) run = rp_simulate_run (chart, &player);
  g_autoptr (GBytes) file = rp_replay_encode (run, RP_PACKAGING_SPRP, NULL);

  g_free (write_in (folder, name, file));
}

static void
write_attempt (guint index, gpointer data)
{
  const Grind *grind = data;
  g_autofree char *name = g_strdup_printf ("attempts/%u.sprp", index);

  write_run (grind->chart,
             (RpSimulatedPlayer){ .seed = index,
                                  .sigma_ms = 14,
                                  .stop_floor = index * 2654435761U % GRIND_FLOORS,
                                  .start_time = FIRST_START + (gint64) index * 600000,
                                  .level_path = grind->chart_path },
             grind->folder, name);
}

static gboolean
has (const char *home, const char *name)
{
  g_autofree char *path = g_build_filename (home, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

void
rp_bench_add_attempts (const char *home, guint scale)
{
  g_autoptr (GBytes) text = compose_with_effects ("Grind", GRIND_FLOORS);
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autofree char *path = NULL;

  if (has (home, "attempts"))
    return;

  rp_bench_time_command (home, "mkdir attempts");
  path = write_in (home, "attempts/grind.adofai", text);
  rp_bench_for_each (USUAL_ATTEMPTS * scale, write_attempt, &(Grind){ chart, path, home });
}

void
rp_bench_add_video (const char *home, guint scale)
{
  g_autofree char *command = g_strdup_printf (
    "ffmpeg -v error -f lavfi -i testsrc2=s=1280x720:r=60:d=2 -f lavfi -i sine=d=2 -c:v libx264"
    " -preset veryfast -g 120 -c:a aac part.mkv; ffmpeg -v error -stream_loop %u -i part.mkv -c copy"
    " clip.mkv",
    USUAL_VIDEO_SECONDS * scale / 2 - 1);

  if (!has (home, "clip.mkv"))
    rp_bench_time_command (home, command);
}

static void
put (json_object *line, const char *pointer, gint64 value)
{
  g_assert_no_errno (json_pointer_set (&line, pointer, json_object_new_int64 (value)));
}

/* Makes the draws go on from `state`, with the game's generator. */
static void
draw_again (json_object *line, const char *pointer, guint32 *state)
{
  json_object *draws;

  g_assert_no_errno (json_pointer_get (line, pointer, &draws));
  for (gsize i = 0; i < json_object_array_length (draws); i++)
    {
      json_object *draw = json_object_array_get_idx (draws, i);

      put (draw, "/state_before_u32", *state);
      *state = *state * 214013 + 2531011;
      put (draw, "/state_after_u32", *state);
      put (draw, "/value_15", *state >> 16 & 0x7fff);
    }
}

/* The first tick of the tests' capture, over and over. */
void
rp_bench_add_capture (const char *home, guint scale)
{
  static const char *const counters[] = { "/tick_index", "/global_tick_index",
                                          "/channels/checkpoint/tick_index",
                                          "/channels/timing_samples/0/tick_index",
                                          "/channels/timing_samples/0/gameplay_frame" };
  g_autoptr (json_object) start = NULL, tick = NULL, end = NULL;
  g_autoptr (GString) raw = g_string_new (NULL);
  g_autoptr (GBytes) file = NULL;
  g_autofree char *sample = NULL;
  g_auto (GStrv) lines = NULL;
  guint n_ticks = USUAL_TICKS * scale;
  guint32 state;

  g_assert_true (
    g_file_get_contents (RP_SOURCE_ROOT "/tests/data/traces/capture.jsonl", &sample, NULL, NULL));
  lines = g_strsplit (sample, "\n", -1);
  start = json_tokener_parse (lines[1]);
  tick = json_tokener_parse (lines[2]);
  end = json_tokener_parse (lines[5]);
  state = (guint32) rp_json_get_int (start, "rng_state_after_bootstrap");

  g_string_append_printf (raw, "%s\n%s\n", lines[0], lines[1]);
  for (guint i = 0; i < n_ticks; i++)
    {
      for (guint j = 0; j < G_N_ELEMENTS (counters); j++)
        put (tick, counters[j], i);
      draw_again (tick, "/rng_outside_before/head", &state);
      put (tick, "/rng_state_enter_u32", state);
      draw_again (tick, "/channels/rng_stream", &state);
      put (tick, "/rng_state_leave_u32", state);
      put (tick, "/channels/checkpoint/rng_state", state);
      g_string_append_printf (raw, "%s\n", json_object_to_json_string_ext (tick, 0));
    }

  put (end, "/ticks_written", n_ticks);
  put (end, "/global_tick_index", n_ticks - 1);
  draw_again (end, "/rng_outside_tail/head", &state);
  g_string_append_printf (raw, "%s\n", json_object_to_json_string_ext (end, 0));
  file = g_bytes_new_static (raw->str, raw->len);
  g_free (write_in (home, "raw.jsonl", file));
}

static void
write_noisy_run (const char *home, guint scale)
{
  g_autofree char *path = g_build_filename (home, "run.sprp", NULL);
  g_autoptr (RpRun) run = rp_replay_load (path, NULL, NULL);
  gsize n_samples = (gsize) USUAL_AUDIO_SECONDS * scale * AUDIO_RATE;
  gint16 *clicks = g_new0 (gint16, n_samples);
  g_autoptr (GBytes) samples = g_bytes_new_take (clicks, n_samples * sizeof *clicks);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GBytes) file = NULL;

  for (gsize i = 0; i < n_samples; i++)
    clicks[i] = (gint16) (g_rand_int_range (random, -20000, 20000) / (int) (1 + i % 3000 / 10));

  run->meta.audio_start = 1;
  g_assert_true (rp_run_embed_audio (run, samples, AUDIO_RATE));
  file = rp_replay_encode (run, RP_PACKAGING_SPRP, NULL);
  g_free (write_in (home, "noisy.sprp", file));
}

void
rp_bench_add_odd_runs (const char *home, guint scale)
{
  g_autoptr (RpChart) chart = NULL;

  if (has (home, "lost.sprp"))
    return;

  write_noisy_run (home, scale);
  chart = rp_bench_compose ("Lost", USUAL_FLOORS * scale, NULL);
  write_run (chart, (RpSimulatedPlayer){ .sigma_ms = 4, .start_time = FIRST_START }, home,
             "lost.sprp");
}

char *
rp_bench_enter_inputs (const char *name, guint scale, const char *real_chart)
{
  const char *kept = g_getenv ("RP_BENCH_INPUTS");
  g_autofree char *place = kept != NULL ? g_canonicalize_filename (name, kept) : g_strdup (name);
  char *home = rp_bench_enter_home (place);
  g_autoptr (GBytes) text = NULL;
  g_autoptr (RpChart) chart = NULL;
  g_autofree char *path = NULL;

  if (has (home, "rival.sprp"))
    return home;

  text = real_chart != NULL ? rp_file_read (real_chart, G_MAXINT, NULL)
                            : compose_with_effects ("Long", USUAL_FLOORS * scale);
  chart = rp_chart_parse (text, NULL);
  path = write_in (home, "level.adofai", text);
  for (guint i = 0; i < 2; i++)
    write_run (chart,
               (RpSimulatedPlayer){ .seed = i,
                                    .sigma_ms = 4,
                                    .no_fail = real_chart != NULL,
                                    .start_time = FIRST_START - i - 1,
                                    .level_path = path },
               home, i == 0 ? "run.sprp" : "rival.sprp");

  return home;
}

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

double
rp_bench_time_reading (const char *home, const char *files)
{
  g_auto (GStrv) names = g_strsplit (files != NULL ? files : "", " ", -1);
  double start = rp_bench_now ();

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (home, names[i], NULL);

      /* A new thread remembers no keys. */
      rp_bench_for_each (1, read_plainly, &path);
    }

  return rp_bench_now () - start;
}
