#include "rp-bench.h"

#include <math.h>

#include "game/link/rp-game-folder.h"
#include "model/formats/rp-replay-file.h"
#include "rp-stand-in.h"
#include "util/rp-file.h"

/* Fifteen seconds with its countdown. */
#define CHART                                                                                      \
  "{\"settings\": {\"version\": 15, \"bpm\": 120}, \"actions\": [], \"angleData\": [0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 90, 0, 0, 0]}"

static void
write_run (const char *home)
{
  g_autofree char *chart_path = g_build_filename (home, "level.adofai", NULL);
  g_autofree char *path = g_build_filename (home, "run.psprp", NULL);
  g_autoptr (GBytes) text = g_bytes_new_static (CHART, strlen (CHART));
  g_autoptr (RpChart) chart = rp_chart_parse (text, NULL);
  g_autoptr (RpRun) run = rp_simulate_run (
    chart, &(RpSimulatedPlayer){ .sigma_ms = 15, .no_fail = TRUE, .level_path = chart_path });

  g_assert_true (rp_file_publish (chart_path, text, TRUE, NULL)
                 && rp_replay_save (run, path, TRUE, NULL));
}

/* The baseline's frames are the render's own, decoded again. */
static void
compare_with_ffmpeg (const char *home, const char *source)
{
  g_autofree char *command = g_strdup_printf (
    "\"$1\" render run.psprp -o ours.mp4 --overwrite --cpu --tail 0 --game game --source %s >/dev/null 2>&1",
    source);
  g_autofree char *label = g_strdup_printf ("Source %s: ffmpeg on its raw frames", source);

  rp_bench_time_command (home, command);
  rp_bench_time_command (home, "ffmpeg -v error -y -i ours.mp4 -an -f rawvideo raw.yuv; sync");

  rp_bench_compare_render (home, command, label);
}

void
rp_bench_game_render (void)
{
  g_autofree char *home = rp_bench_enter_home ("game-render");
  g_autofree char *folder = g_build_filename (home, "game", NULL);
  g_autoptr (RpStandIn) game = NULL;

  write_run (home);
  rp_stand_in_set_up (folder, "r150");
  g_assert_true (rp_game_folder_install (folder, NULL));
  game = rp_stand_in_start (folder);
  rp_stand_in_say (game, "window 1920x1080");

  compare_with_ffmpeg (home, "game");
  compare_with_ffmpeg (home, "camera");
}
