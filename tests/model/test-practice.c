#include "rp-test-media.h"

#include "library/browse/rp-opened-run.h"
#include "model/chart/rp-chart-files.h"
#include "model/strip/rp-practice-chart.h"
#include "util/rp-file.h"

/* With "-m thorough", each real chart is cut in many more places. */

typedef struct
{
  const char *path;
  RpScene *scene;
  guint n_views;
  guint n_other_views;
} Level;

static RpScene *
load_scene (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpOpenedRun) run = rp_opened_run_new_autoplay (path, &error);
  g_autoptr (RpSeries) series = NULL;

  g_assert_no_error (error);
  series = rp_series_new (run->analysis);
  return rp_scene_new (series, path, 0);
}

static RpPracticeChart
save (const char *chart, guint first, guint last, const char *path)
{
  g_autoptr (GError) error = NULL;
  RpPracticeChart saved;

  rp_practice_chart_save (
    &(RpPractice){ .chart_path = chart, .first_floor = first, .last_floor = last, .speed = 1 },
    path, TRUE, &saved, &error);
  g_assert_no_error (error);
  return saved;
}

static void
assert_plays_alike (const RpFloor *floor, const RpFloor *original)
{
  g_assert_cmphex (floor->flags, ==, original->flags & ~(guint32) RP_FLOOR_CHECKPOINT);
  g_assert_cmpuint (floor->hold_turns, ==, original->hold_turns);
  rp_assert_near (floor->direction, original->direction, 1e-4);
  rp_assert_near (floor->turn, original->turn, 1e-4);
  rp_assert_near (floor->bpm / original->bpm, 1, 1e-9);
  rp_assert_near (floor->margin_scale, original->margin_scale, 0);
  rp_assert_near (floor->radius_scale, original->radius_scale, 0);
}

static const RpEffect *
find_sound (const RpScene *scene, guint floor, gboolean is_for_midspins)
{
  const RpEffect *effect, *found = NULL;
  guint next = 0;

  while ((effect = rp_effects_next (scene->effects, RP_EFFECT_SOUND, floor, &next)) != NULL)
    if (effect->sound.is_for_midspins == is_for_midspins && effect->sound.name[0] != '\0')
      found = effect;

  return found;
}

static void
assert_sounds_alike (const RpScene *scene, guint floor, const RpScene *original, guint its_floor)
{
  for (gboolean is_for_midspins = FALSE; is_for_midspins <= TRUE; is_for_midspins++)
    {
      const RpEffect *own = find_sound (scene, floor, is_for_midspins);
      const RpEffect *expected = find_sound (original, its_floor, is_for_midspins);

      g_assert_cmpstr (own != NULL ? own->sound.name : NULL, ==,
                       expected != NULL ? expected->sound.name : NULL);
      if (own != NULL && expected != NULL)
        rp_assert_near (own->sound.volume, expected->sound.volume, 0);
    }
}

/* Between two points, each as seen from its floor. */
static double
get_distance (RpVector a, const RpFloor *a_floor, RpVector b, const RpFloor *b_floor)
{
  return hypot (a.x - a_floor->x - (b.x - b_floor->x), a.y - a_floor->y - (b.y - b_floor->y));
}

/* Just after the landing on the floor. Its colours and its layout must be the same. Returns whether
 * its moves and the camera are too. */
static gboolean
looks_alike (const RpScene *scene, guint floor, const RpScene *original, guint its_floor)
{
  const RpFloor *own = &scene->chart->floors[floor], *its = &original->chart->floors[its_floor];
  double time = own->entry_time + 0.0013, its_time = its->entry_time + 0.0013;
  RpTile tile = rp_track_get_tile (scene->track, floor, time);
  RpTile its_tile = rp_track_get_tile (original->track, its_floor, its_time);
  RpView view = rp_camera_get_view (scene->camera, time);
  RpView its_view = rp_camera_get_view (original->camera, its_time);
  /* The follow point trails the planets, which have come another way. */
  double lag = get_distance (rp_camera_get_follow_point (scene->camera, time), own,
                             rp_camera_get_follow_point (original->camera, its_time), its);

  g_assert_cmphex (tile.look->colours[0], ==, its_tile.look->colours[0]);
  g_assert_cmphex (tile.look->colours[1], ==, its_tile.look->colours[1]);
  g_assert_cmpuint (tile.look->style, ==, its_tile.look->style);
  g_assert_cmpuint (tile.look->colouring, ==, its_tile.look->colouring);
  rp_assert_near (own->rotation, its->rotation, 1e-3);
  rp_assert_near (own->scale, its->scale, 1e-5);
  rp_assert_near (own->opacity, its->opacity, 1e-5);

  return get_distance (tile.centre, own, its_tile.centre, its) < 0.01
         && fabs (tile.opacity - its_tile.opacity) < 0.05
         && fabs (view.height / its_view.height - 1) < 1e-3
         && fabs (view.rotation - its_view.rotation) < 0.01
         && get_distance (view.centre, own, its_view.centre, its) < lag + 0.01;
}

/* `times` are another program's, or NULL. */
static void
check_passage (Level *level, guint first, guint last, json_object *times)
{
  const char *path = rp_test_home ("practice/passage.adofai");
  RpPracticeChart saved = save (level->path, first, last, path);
  g_autoptr (RpScene) scene = load_scene (path);
  const RpChart *chart = scene->chart, *original = level->scene->chart;
  const RpFloor *start = &chart->floors[saved.first_floor];

  g_test_message ("%u..%u", first, last);
  json_object_put (rp_test_load_json (path));
  g_assert_cmpuint (chart->n_floors, >, saved.first_floor + last - first);
  g_assert_cmpuint (saved.first_floor, >=, MIN (first, 2));
  g_assert_cmpint (chart->pitch, ==, original->pitch);

  for (guint i = first, own = saved.first_floor; i <= last; i++, own++)
    {
      rp_assert_near (rp_chart_get_time (chart, own), rp_chart_get_time (original, i), 1e-6);
      if (times != NULL)
        rp_assert_near (rp_chart_get_time (chart, own), rp_test_item_number (times, i), 1e-5);
      rp_assert_near (chart->floors[own].x - start->x,
                      original->floors[i].x - original->floors[first].x, 1e-4);
      rp_assert_near (chart->floors[own].y - start->y,
                      original->floors[i].y - original->floors[first].y, 1e-4);
      if (i == last)
        break;

      assert_plays_alike (&chart->floors[own], &original->floors[i]);
      assert_sounds_alike (scene, own, level->scene, i);
      level->n_other_views += !looks_alike (scene, own, level->scene, i);
      level->n_views++;
    }
}

static void
check_every_start (const char *path)
{
  g_autoptr (RpScene) scene = load_scene (path);
  guint end = scene->chart->n_floors - 1;
  Level level = { .path = path, .scene = scene };

  for (guint first = 0; first < end; first++)
    check_passage (&level, first, MIN (first + 1 + first % 5, end), NULL);
  g_assert_cmpuint (level.n_other_views, ==, 0);
}

static void
test_own_chart (gconstpointer name)
{
  check_every_start (rp_test_data (name));
}

/* A floor with one of these flags, looking from a third of the chart on; 0 if there is none. */
static guint
find_floor (const RpChart *chart, guint32 flags, guint skipped)
{
  for (guint i = 0; i < chart->n_floors; i++)
    {
      guint floor = (chart->n_floors / 3 + i) % chart->n_floors;

      if ((chart->floors[floor].flags & flags) && floor + 1 < chart->n_floors && skipped-- == 0)
        return floor;
    }

  return 0;
}

static void
test_real_chart (gconstpointer data)
{
  static const guint32 kinds[] = { RP_FLOOR_THREE_PLANETS,    RP_FLOOR_PAUSE,
                                   RP_FLOOR_MIDSPIN,          RP_FLOOR_HOLD,
                                   RP_FLOOR_FREE_ROAM,        RP_FLOOR_AUTO,
                                   RP_FLOOR_COUNTER_CLOCKWISE };
  g_autoptr (json_object) expected = rp_test_load_json (data);
  const char *path = rp_test_sibling (data, rp_test_get_string (expected, "/chart"));
  g_autoptr (RpScene) scene = load_scene (path);
  json_object *times =
    rp_test_get_number (expected, "/time_stride") == 1 ? rp_test_get (expected, "/times") : NULL;
  guint end = scene->chart->n_floors - 1, n_parts = g_test_thorough () ? 12 : 1;
  Level level = { .path = path, .scene = scene };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (guint k = 0, first; k < (g_test_thorough () ? 3 : 1); k++)
      if ((first = find_floor (scene->chart, kinds[i], k)) > 0)
        check_passage (&level, first, MIN (first + 30, end), times);

  for (guint i = 0; i < n_parts; i++)
    check_passage (&level, end * i / 12, MIN (end * i / 12 + (i == 11 ? end : 40), end), times);

  /* A camera may still be gliding from where the planets were before the cut, and rounding decides
   * the order of two events that have the same time. */
  g_test_message ("%u of %u views differ", level.n_other_views, level.n_views);
  g_assert_cmpuint (level.n_other_views, <=, level.n_views / 20);
}

static void
test_state_holds (void)
{
  rp_test_write_level (
    "0, 0, 0, 90, 0, 0, 180, 170, 180, 180, 999, 0, 45, 999, 999, 0, 0, 30, 0, 0, 0, 0, 270, 0, 0, 0",
    "'relativeTo': 'Global', 'position': [3, 1], 'trackAnimation': 'Fade', 'beatsAhead': 3",
    "{'floor': 0, 'eventType': 'Twirl'},"
    "{'floor': 1, 'eventType': 'SetHitsound', 'hitsound': 'Hat', 'hitsoundVolume': 40},"
    "{'floor': 2, 'eventType': 'SetHitsound', 'hitsound': 'Chuck', 'gameSound': 'Midspin'},"
    "{'floor': 2, 'eventType': 'ColorTrack', 'trackColor': '112233', 'trackStyle': 'Neon'},"
    "{'floor': 3, 'eventType': 'ColorTrack', 'trackColor': 'ff0000', 'justThisTile': true},"
    "{'floor': 3, 'eventType': 'SetSpeed', 'beatsPerMinute': 173.3, 'angleOffset': 45},"
    "{'floor': 3, 'eventType': 'ScaleMargin', 'scale': 70},"
    "{'floor': 4, 'eventType': 'ScaleRadius', 'scale': 150},"
    "{'floor': 4, 'eventType': 'MoveCamera', 'relativeTo': 'Tile', 'position': [2, null],"
    " 'zoom': 200, 'duration': 30},"
    "{'floor': 5, 'eventType': 'MoveCamera', 'relativeTo': 'LastPosition', 'position': [1, 0],"
    " 'rotation': 5, 'duration': 0.5, 'eventTag': 'step', 'angleOffset': 1800},"
    "{'floor': 5, 'eventType': 'RepeatEvents', 'tag': 'step', 'repetitions': 9, 'interval': 1},"
    "{'floor': 5, 'eventType': 'MoveTrack', 'startTile': [1, 'ThisTile'], 'endTile': [0, 'End'],"
    " 'gapLength': 2, 'rotationOffset': 10, 'positionOffset': [0, 1], 'angleOffset': 2700},"
    "{'floor': 6, 'eventType': 'RecolorTrack', 'startTile': [12, 'Start'], 'gapLength': 1,"
    " 'endTile': [-3, 'End'], 'trackColor': '00ff00'},"
    "{'floor': 6, 'eventType': 'SetSpeed', 'speedType': 'Multiplier', 'bpmMultiplier': 1.5},"
    "{'floor': 7, 'eventType': 'PositionTrack', 'positionOffset': [0, 2], 'rotation': 20},"
    "{'floor': 8, 'eventType': 'MultiPlanet', 'planets': 'ThreePlanets'},"
    "{'floor': 9, 'eventType': 'Pause', 'duration': 1.5},"
    "{'floor': 11, 'eventType': 'Twirl'},"
    "{'floor': 12, 'eventType': 'Twirl', 'active': false},"
    "{'floor': 15, 'eventType': 'MultiPlanet', 'planets': 'TwoPlanets'},"
    "{'floor': 15, 'eventType': 'Checkpoint'},"
    "{'floor': 16, 'eventType': 'Hold', 'duration': 1},"
    "{'floor': 17, 'eventType': 'AutoPlayTiles', 'enabled': true},"
    "{'floor': 18, 'eventType': 'PositionTrack', 'relativeTo': [2, 'Start'], 'opacity': 50},"
    "{'floor': 19, 'eventType': 'FreeRoam', 'duration': 4, 'size': [3, 3]},"
    "{'floor': 24, 'eventType': 'AutoPlayTiles', 'enabled': false}");
  check_every_start (rp_test_home ("chart/level.adofai"));
}

static void
test_decorations_and_conditions (void)
{
  const char *path = rp_test_home ("chart/passage.adofai");
  g_autoptr (GBytes) text = NULL;
  g_autoptr (RpChart) chart = NULL;
  g_autoptr (RpEffects) effects = NULL;
  g_autoptr (GArray) cues = g_array_new (FALSE, FALSE, sizeof (RpCue));
  g_autoptr (json_object) root = NULL;
  const char *written;
  guint n_flashes = 0;

  rp_test_write_level (
    "x30", "'bgVideo': 'clip.mp4', 'vidOffset': 250",
    "{'floor': 3, 'eventType': 'AddDecoration', 'position': [1, 2]},"
    "{'floor': 21, 'eventType': 'AddDecoration', 'position': [1, 2], 'relativeTo': 'Tile'},"
    "{'floor': 3, 'eventType': 'AddDecoration', 'position': [1, 2], 'relativeTo': 'Global'},"
    "{'floor': 3, 'eventType': 'AddDecoration', 'position': [1, 2], 'relativeTo': 'Camera'},"
    "{'floor': 2, 'eventType': 'SetConditionalEvents', 'perfectTag': 'old'},"
    "{'floor': 2, 'eventType': 'ShakeScreen', 'eventTag': 'old', 'duration': 99},"
    "{'floor': 5, 'eventType': 'SetConditionalEvents', 'perfectTag': 'new'},"
    "{'floor': 5, 'eventType': 'Flash', 'eventTag': 'new', 'duration': 2}");

  /* Four floors of run-up and two of count-in put the level's floor 14 at the origin. */
  g_assert_cmpuint (save (rp_test_home ("chart/level.adofai"), 20, 25, path).first_floor, ==, 6);
  root = rp_test_load_json (path);
  text = rp_test_read (path);
  written = g_bytes_get_data (text, NULL);
  rp_assert_contains (written,
                      "\"floor\": 0, \"eventType\": \"AddDecoration\", \"position\": [-10, 2] }");
  rp_assert_contains (written,
                      "\"floor\": 7, \"eventType\": \"AddDecoration\", \"position\": [1, 2]");
  rp_assert_contains (written, "[-13, 2], \"relativeTo\": \"Global\"");
  rp_assert_contains (written, "[1, 2], \"relativeTo\": \"Camera\"");
  rp_assert_near (rp_test_get_number (root, "/settings/offset"), 8000, 0);
  rp_assert_near (rp_test_get_number (root, "/settings/vidOffset"), 7250, 0);

  chart = rp_chart_parse (text, NULL);
  g_array_append_vals (cues, &(RpCue){ 5, 7, RP_CUE_PERFECT }, 1);
  effects =
    rp_effects_read (text, chart, 1U << RP_EFFECT_FLASH | 1U << RP_EFFECT_SHAKE, cues, NULL);
  for (guint i = 0; i < effects->timeline->len; i++, n_flashes++)
    {
      g_assert_cmpint (g_array_index (effects->timeline, RpEffect, i).type, ==, RP_EFFECT_FLASH);
      rp_assert_near (g_array_index (effects->timeline, RpEffect, i).time, 5, 1e-9);
      rp_assert_near (g_array_index (effects->timeline, RpEffect, i).duration, 1, 1e-9);
    }
  g_assert_cmpuint (n_flashes, ==, 1);
}

static char *
find_song (const char *path)
{
  g_autoptr (RpChart) chart = rp_chart_load (path, NULL);

  return rp_chart_find_song (path, chart->song_file_name, NULL);
}

static void
test_song_is_found (void)
{
  static const char *const outputs[] = { "chart/beside.adofai", "chart/sub/below.adofai",
                                         "else/where/far.adofai" };
  const char *far = rp_test_home (outputs[2]);
  g_autoptr (RpChart) renamed = NULL;
  g_autofree char *song = NULL;

  rp_test_write_level ("x30", "'songFilename': 'song.wav'", "");
  rp_test_write_clicks (0, 1);
  song = rp_file_resolve (rp_test_home ("chart/song.wav"));

  for (guint i = 0; i < G_N_ELEMENTS (outputs); i++)
    {
      g_autofree char *found = NULL;

      save (rp_test_home ("chart/level.adofai"), 20, 25, rp_test_home (outputs[i]));
      found = find_song (rp_test_home (outputs[i]));
      g_assert_cmpstr (found, ==, song);
    }

  rp_test_write_level ("x30", "'songFilename': 'song.ogg'", "");
  g_assert_false (save (rp_test_home ("chart/level.adofai"), 20, 25, far).lacks_song);
  renamed = rp_chart_load (far, NULL);
  g_assert_cmpstr (renamed->song_file_name, ==, "../../chart/song.wav");
}

static void
test_private_file_stays_private (void)
{
  const char *path = rp_test_home ("out/passage.adofai");
  g_auto (GStrv) written = NULL;

  rp_test_write_text (rp_test_home ("private/diary.ogg"), "secret");
  rp_test_write_level ("x30", "'songFilename': '../private/diary.ogg'", "");
  g_assert_true (save (rp_test_home ("chart/level.adofai"), 20, 25, path).lacks_song);

  g_assert_null (find_song (path));
  written = rp_folder_list (rp_test_home ("out"), NULL, NULL);
  g_assert_cmpuint (g_strv_length (written), ==, 1);
}

/* Format 1 ignores the pitch, and has no angles for the letters that add 72 degrees. */
static void
test_settings_mean_the_same (void)
{
  const char *level = rp_test_home ("old.adofai"), *path = rp_test_home ("passage.adofai");
  g_autoptr (json_object) root = NULL;
  g_autoptr (RpChart) chart = NULL;

  rp_test_write_text (
    level, "{\"pathData\": \"RRRRRRRRRR55RRRR\", \"actions\": [], \"settings\":"
           " {\"version\": 1, \"pitch\": 80, \"artist\": \"<b>A\", \"song\": \"B</b>\"}}");
  save (level, 9, 14, path);

  chart = rp_chart_load (path, NULL);
  g_assert_cmpint (chart->format_version, >, 1);
  g_assert_cmpint (chart->pitch, ==, 100);
  root = rp_test_load_json (path);
  g_assert_cmpstr (rp_test_get_string (root, "/settings/song"), ==, "B</b> [9..14]");
}

static void
assert_refused (int status, const char *floors, const char *output, const char *part)
{
  g_auto (RpOutput) result = cli (status, "chart", "practice", rp_test_home ("chart/level.adofai"),
                                  "--floors", floors, "-o", rp_test_home (output));

  rp_assert_contains (result.err, part);
}

static void
test_command (void)
{
  const char *level = rp_test_home ("chart/level.adofai"), *path = rp_test_home ("out.adofai");
  g_autoptr (json_object) result = NULL;
  g_autoptr (RpChart) chart = NULL;

  rp_test_write_level ("x30", "'pitch': 110", "");
  result = cli_json (0, "chart", "practice", level, "--floors", "20..30", "--speed", "80%", "-o",
                     path, "--json");
  g_assert_cmpstr (rp_test_get_string (result, "/output"), ==, path);
  chart = rp_chart_load (path, NULL);
  g_assert_cmpint (chart->pitch, ==, 88);
  rp_assert_near (rp_chart_get_time (chart, (guint) rp_test_get_number (result, "/first_floor")),
                  10.5, 1e-9);
  rp_assert_near (rp_chart_get_time (chart, chart->n_floors - 1), 15.5, 1e-9);

  assert_refused (1, "1..5", "out.adofai", "exists");
  assert_refused (1, "1..5", "chart/level.adofai", "own chart");
  assert_refused (1, "20..31", "new.adofai", "only the floors 0..30");
  assert_refused (2, "5..5", "new.adofai", "A below B");
  assert_refused (2, "1..5", "new.txt", ".adofai");
  g_assert_false (g_file_test (rp_test_home ("new.adofai"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  static const char *const charts[] = {
    "course.adofai",
    "tricks.adofai",
    "effects.adofai",
    "rules/first-floor-back.adofai",
    "rules/free-roam-turned.adofai",
    "rules/planets-after-midspin.adofai",
    "rules/planets-midspin-twirl.adofai",
    "rules/planets-speed-offset.adofai",
    "rules/speed-multiplier.adofai",
    "rules/sprite-letter-after-midspin.adofai",
    "rules/u-turn-pause.adofai",
  };

  rp_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (charts); i++)
    {
      g_autofree char *name = g_strconcat ("/practice/every-start/", charts[i], NULL);

      g_test_add_data_func (name, charts[i], test_own_chart);
    }

  rp_test_add_fixtures ("/practice/real", "charts", test_real_chart);
  g_test_add_func ("/practice/state-holds", test_state_holds);
  g_test_add_func ("/practice/decorations-and-conditions", test_decorations_and_conditions);
  g_test_add_func ("/practice/song-is-found", test_song_is_found);
  g_test_add_func ("/practice/private-file-stays-private", test_private_file_stays_private);
  g_test_add_func ("/practice/settings-mean-the-same", test_settings_mean_the_same);
  g_test_add_func ("/practice/command", test_command);

  return g_test_run ();
}
