#include "rp-bench.h"

#include <glib/gstdio.h>

#include "model/formats/rp-replay-file.h"
#include "model/simulate/rp-composer.h"
#include "util/rp-file.h"

#define USUAL_FLOORS 5000
#define USUAL_ATTEMPTS 2000
#define USUAL_VIDEO_SECONDS 10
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

static void
write_library (const char *folder, guint scale)
{
  g_autoptr (GBytes) text = compose_with_effects ("Grind", GRIND_FLOORS);
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autofree char *path = write_in (folder, "attempts/grind.adofai", text);

  rp_bench_for_each (USUAL_ATTEMPTS * scale, write_attempt, &(Grind){ chart, path, folder });
}

char *
rp_bench_write_inputs (const char *name, guint scale, const char *real_chart)
{
  char *home = rp_bench_enter_home (name);
  g_autoptr (GBytes) text = real_chart != NULL
                              ? rp_file_read (real_chart, G_MAXINT, NULL)
                              : compose_with_effects ("Long", USUAL_FLOORS * scale);
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autofree char *path = write_in (home, "level.adofai", text);
  g_autofree char *video = g_strdup_printf (
    "ffmpeg -v error -f lavfi -i testsrc2=s=1280x720:r=60:d=2 -f lavfi -i sine=d=2 -c:v libx264"
    " -preset veryfast -g 120 -c:a aac part.mkv; ffmpeg -v error -stream_loop %u -i part.mkv -c copy"
    " clip.mkv",
    USUAL_VIDEO_SECONDS * scale / 2 - 1);

  for (guint i = 0; i < 2; i++)
    write_run (chart,
               (RpSimulatedPlayer){ .seed = i,
                                    .sigma_ms = 4,
                                    .no_fail = real_chart != NULL,
                                    .start_time = FIRST_START - i - 1,
                                    .level_path = path },
               home, i == 0 ? "run.sprp" : "rival.sprp");

  if (real_chart == NULL)
    {
      rp_bench_time_command (home, "mkdir attempts");
      rp_bench_time_command (home, video);
      write_library (home, scale);
    }

  return home;
}
