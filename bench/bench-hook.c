#include "rp-bench.h"

#include <math.h>

#include "game/link/rp-game-folder.h"
#include "game/recording/rp-recording.h"
#include "rp-stand-in.h"
#include "util/rp-file.h"

#define N_FRAMES 1000000
#define N_PARTS 10
#define FRAME_RATE 240
/* Five hits a second for longer than the frames last. */
#define N_FLOORS 22000

typedef struct
{
  double microseconds; /* a frame */
  double growth_mb;    /* from the end of the first part on */
} Soak;

static char *
write_chart (const char *home)
{
  GString *text =
    g_string_new ("{\"settings\": {\"bpm\": 300}, \"actions\": [], \"angleData\": [0");
  char *path = g_build_filename (home, "long.adofai", NULL);
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = 1; i < N_FLOORS; i++)
    g_string_append (text, ", 0");

  bytes = g_string_free_to_bytes (g_string_append (text, "]}"));
  g_assert_true (rp_file_publish (path, bytes, TRUE, NULL));
  return path;
}

static Soak
soak (const char *folder, const char *chart)
{
  g_autoptr (RpStandIn) game = rp_stand_in_start (folder);
  double times[N_PARTS], pages[N_PARTS];

  rp_stand_in_say (game, "robot true;fps %d;soak %d;play %s", FRAME_RATE, N_FRAMES, chart);
  for (guint i = 0; i < N_PARTS; i++)
    {
      char *rest;

      times[i] = g_ascii_strtod (rp_stand_in_expect (game, "soak "), &rest);
      pages[i] = g_ascii_strtod (rest, NULL);
    }

  rp_stand_in_quit (game);
  return (Soak){ rp_bench_median (times, N_PARTS),
                 (pages[N_PARTS - 1] - pages[0]) * getpagesize () / 1e6 };
}

static guint
count_spooled_hits (const char *folder)
{
  g_autofree char *spool = rp_game_folder_dup_hook_path (folder, RP_SPOOL_FOLDER);
  g_autoptr (GDir) listing = g_dir_open (spool, 0, NULL);
  g_autofree char *path = g_build_filename (spool, g_dir_read_name (listing), NULL);
  g_autoptr (GBytes) bytes = rp_file_read (path, G_MAXINT, NULL);
  g_autoptr (RpRecording) recording = rp_recording_parse (bytes, 0, NULL);

  return recording->run->n_hits;
}

void
rp_bench_hook (void)
{
  g_autofree char *home = rp_bench_enter_home ("hook");
  g_autofree char *chart = write_chart (home);
  Soak plain, hooked;

  rp_stand_in_set_up (home, "r150");
  plain = soak (home, chart);
  g_assert_true (rp_game_folder_install (home, NULL));
  hooked = soak (home, chart);

  rp_bench_report ("hits recorded in a million frames", count_spooled_hits (home), "", NAN);
  rp_bench_report ("a frame of the stand-in, without the hook", plain.microseconds, "us", NAN);
  rp_bench_report ("added by recording", hooked.microseconds - plain.microseconds, "us", 20);
  rp_bench_report ("memory growth, without the hook", plain.growth_mb, "MB", NAN);
  rp_bench_report ("memory growth while recording", hooked.growth_mb, "MB", 1);
}
