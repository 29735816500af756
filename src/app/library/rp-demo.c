#include "app/library/rp-demo.h"

#include <glib/gi18n.h>

#include "library/browse/rp-annotations.h"
#include "model/formats/rp-replay-file.h"
#include "model/simulate/rp-composer.h"
#include "model/simulate/rp-simulator.h"
#include "util/rp-file.h"

#define ARTIST "Reprise Demo"
#define REMOVAL_MARK "demo-removed"
#define DAYS_OF_PRACTICE 21
#define MS_PER_DAY G_GINT64_CONSTANT (86400000)

typedef struct
{
  RpComposition composition;
  guint n_attempts;
  gboolean as_official; /* shows what a run looks like without its chart */
} Level;

static const Level levels[] = {
  { { "First Light", ARTIST, "tune.wav", 11, 124, 160, 0 }, 10, FALSE },
  { { "Aurora", ARTIST, "tune.wav", 23, 150, 330, 1 }, 16, FALSE },
  { { "유리 궤도 (Glass Orbit)", ARTIST, "tune.wav", 37, 176, 420, 2 }, 14, FALSE },
  { { "灯火 (Lanterns)", ARTIST, NULL, 41, 132, 140, 0 }, 5, TRUE },
};

RpLibraryKind
rp_demo_choose_library (void)
{
  g_autofree char *mark = rp_folder_dup_path (RP_FOLDER_DATA, REMOVAL_MARK);
  g_autoptr (RpLibrary) library = NULL;
  g_auto (GStrv) sources = NULL;

  if (g_file_test (mark, G_FILE_TEST_EXISTS))
    return RP_LIBRARY_PLAYER;
  if (!rp_library_exists (RP_LIBRARY_PLAYER))
    return RP_LIBRARY_DEMO;

  /* A library that fails to open is chosen too, so that its error is shown. */
  library = rp_library_open (RP_LIBRARY_PLAYER, NULL);
  sources = library != NULL ? rp_library_dup_sources (library, NULL) : NULL;

  return sources != NULL && sources[0] == NULL ? RP_LIBRARY_DEMO : RP_LIBRARY_PLAYER;
}

/* A player who dies in one passage at first, and gets steadier over the weeks. */
static RpSimulatedPlayer
plan_attempt (const Level *level, guint attempt, GRand *random)
{
  double practice = attempt / (level->n_attempts - 1.0);
  guint n_floors = level->composition.n_floors;
  RpSimulatedPlayer player = { .seed = g_rand_int (random), .as_official = level->as_official };

  player.bias_ms = 9 - 7 * practice + g_rand_double_range (random, -4, 4);
  player.sigma_ms = 27 - 13 * practice + g_rand_double_range (random, -2, 2);
  player.slip_rate = 0.07 - 0.05 * practice;
  player.start_time =
    g_get_real_time () / 1000
    - (gint64) ((DAYS_OF_PRACTICE * (1 - practice) + g_rand_double_range (random, 0.01, 0.3))
                * MS_PER_DAY);
  player.judge_mode = level->composition.difficulty == 2 ? "Strict" : "Normal";

  if (attempt == 2)
    player.no_fail = TRUE;
  else if (attempt == 6)
    player.start_floor = n_floors / 2;
  else if (attempt + 2 == level->n_attempts)
    player.speed_trial = 1.2;
  else if (practice < 0.7)
    player.stop_floor = (guint) (n_floors * 0.6 + g_rand_double_range (random, 0, 3));

  return player;
}

static gboolean
annotate (RpLibrary *library, const Level *level, guint attempt, const RpRun *run, GError **error)
{
  g_autofree char *id = rp_run_dup_id (run);
  const char *const ids[] = { id, NULL };

  if (attempt + 1 == level->n_attempts)
    return rp_library_set_favourite (library, ids, TRUE, error)
           && rp_library_set_tagged (library, ids, C_ ("demo tag", "showcase"), TRUE, error);

  if (run->meta.no_fail || run->meta.start_floor > 0)
    return rp_library_set_tagged (library, ids, C_ ("demo tag", "practice"), TRUE, error);

  return TRUE;
}

static gboolean
write_chart (const Level *level, const RpChart *chart, GBytes *text, const char *path,
             GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *tune_path = g_build_filename (folder, chart->song_file_name, NULL);
  g_autoptr (GBytes) tune = rp_compose_tune (chart, level->composition.seed);

  return rp_file_make_directory (folder, error) && rp_file_publish (path, text, TRUE, error)
         && rp_file_publish (tune_path, tune, TRUE, error);
}

static gboolean
write_level (RpLibrary *library, const Level *level, const char *root, GError **error)
{
  g_autofree char *chart_path =
    g_build_filename (root, "Charts", level->composition.song, "main.adofai", NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (level->composition.seed);
  g_autoptr (GBytes) text = rp_compose_chart (&level->composition);
  g_autoptr (RpChart) chart = rp_chart_parse (text, error);

  if (chart == NULL
      || (!level->as_official && !write_chart (level, chart, text, chart_path, error)))
    return FALSE;

  for (guint i = 0; i < level->n_attempts; i++)
    {
      RpSimulatedPlayer player = plan_attempt (level, i, random);
      /* Fixed names, so that starting over after an interruption leaves no doubles. */
      g_autofree char *path =
        g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%s %02u.sprp", root, chart->song, i + 1);
      g_autoptr (RpRun) run = NULL;

      player.level_path = chart_path;
      run = rp_simulate_run (chart, &player);
      if (!rp_replay_save (run, path, TRUE, error) || !annotate (library, level, i, run, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
rp_demo_populate (RpLibrary *library, GError **error)
{
  g_autofree char *directory = rp_library_dup_data_dir (RP_LIBRARY_DEMO);
  g_autofree char *root = g_build_filename (directory, "Demo Replays", NULL);
  g_autofree char *mark = rp_folder_dup_path (RP_FOLDER_DATA, REMOVAL_MARK);
  g_auto (GStrv) sources = rp_library_dup_sources (library, error);

  /* The source is added last, so its presence means that the demo is complete. */
  if (sources == NULL || sources[0] != NULL)
    return sources != NULL;

  rp_file_unlink (mark, NULL);
  if (!rp_file_make_directory (root, error))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    if (!write_level (library, &levels[i], root, error))
      return FALSE;

  return rp_library_add_source (library, root, error);
}

gboolean
rp_demo_remove (GError **error)
{
  g_autofree char *player_dir = rp_library_dup_data_dir (RP_LIBRARY_PLAYER);
  g_autofree char *data_dir = rp_library_dup_data_dir (RP_LIBRARY_DEMO);
  g_autofree char *cache_dir = rp_library_dup_cache_dir (RP_LIBRARY_DEMO);
  g_autofree char *mark = rp_folder_dup_path (RP_FOLDER_DATA, REMOVAL_MARK);

  return rp_file_make_directory (player_dir, error)
         && g_file_set_contents_full (mark, "", 0, G_FILE_SET_CONTENTS_NONE, 0666, error)
         && rp_file_remove_tree (data_dir, error) && rp_file_remove_tree (cache_dir, error);
}
