#include "rp-test-media.h"

#include <glib/gstdio.h>

#include "render/level/rp-scene-painter.h"

/* At 120 BPM with four countdown ticks, straight floor n is at 1.5 + n / 2 on the game's clock. */
#define FLOOR(n) (1.5 + (n) / 2.0)

static RpScene *
make_scene (const char *angles, const char *settings, const char *actions)
{
  RpScene *scene;

  rp_test_write_level (angles, settings, actions);
  scene = rp_test_load_scene (0);
  g_assert_cmpstr (scene->notes[0], ==, NULL);
  return scene;
}

#define assert_at(point, expected_x, expected_y)                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    RpVector point_ = (point);                                                                     \
    rp_assert_near (point_.x, expected_x, 1e-4);                                                   \
    rp_assert_near (point_.y, expected_y, 1e-4);                                                   \
  }                                                                                                \
  G_STMT_END

static double
ease (const char *name, double x)
{
  return rp_ease_apply (rp_ease_parse ((RpSpan){ name, strlen (name) }), x, 1);
}

static void
test_eases (void)
{
  static const char *const curves[] = { "Sine", "Quad", "Cubic", "Quart",   "Quint",
                                        "Expo", "Circ", "Back",  "Elastic", "Bounce" };
  static const char *const prefixes[] = { "In", "Out", "InOut" };

  rp_assert_near (ease ("InQuad", 0.5), 0.25, 1e-9);
  rp_assert_near (ease ("OutCubic", 0.5), 0.875, 1e-9);
  rp_assert_near (ease ("InOutQuint", 0.25), 0.015625, 1e-9);
  rp_assert_near (ease ("OutBack", 0.5), 1.0876975, 1e-6);
  rp_assert_near (ease ("OutBounce", 0.5), 0.765625, 1e-9);
  rp_assert_near (ease ("OutElastic", 0.5), 1.015625, 1e-9);
  rp_assert_near (ease ("OutFlash", 0.3), 0.51, 1e-9);

  for (guint i = 0; i < G_N_ELEMENTS (curves) * 3; i++)
    {
      g_autofree char *name = g_strconcat (prefixes[i % 3], curves[i / 3], NULL);

      g_assert_cmpfloat (ease (name, 0.3), !=, 0.3);
      for (int step = 0; step < 1000; step++)
        {
          rp_assert_near (ease (name, step / 1000.0), 0.5, 0.5 + RP_EASE_MAX_OVERSHOOT);
          rp_assert_near (ease (name, (step + 1) / 1000.0), ease (name, step / 1000.0), 0.05);
        }
    }
}

static RpPose
pose_at (const RpScene *scene, double time)
{
  return rp_planets_get_pose (
    scene->planets, scene->planets->floors[rp_planets_find_landing (scene->planets, time)], time);
}

static void
test_planets (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x8", "",
    "{'floor': 2, 'eventType': 'Twirl'} {'floor': 3, 'eventType': 'Hold', 'duration': 1}");

  assert_at (pose_at (scene, 0).places[RP_PLANET_FIRE], 0, 0);
  assert_at (pose_at (scene, FLOOR (1.5)).places[RP_PLANET_ICE], 1, 0);
  assert_at (pose_at (scene, FLOOR (1.5)).places[RP_PLANET_FIRE], 1, 1);
  assert_at (pose_at (scene, FLOOR (2.5)).places[RP_PLANET_ICE], 2, -1);
  /* Halfway through a hold of three beats, which carries the pivot three tiles. */
  assert_at (pose_at (scene, FLOOR (4.5)).places[RP_PLANET_ICE], 4.5, 0);
}

/* Whatever the floor does, no planet jumps as it is left. */
static void
test_planets_never_jump (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "0, 90, 999, 0, 0, 45, 0, 180, 0, 0, 270, 0, 0, 30, 0", "",
    "{'floor': 4, 'eventType': 'MultiPlanet', 'planets': 3} {'floor': 1, 'eventType': 'Twirl'} {'floor': 11, 'eventType': 'MultiPlanet', 'planets': 2} {'floor': 12, 'eventType': 'Pause', 'duration': 1.5} {'floor': 13, 'eventType': 'Hold', 'duration': 2}");

  for (guint i = 1; i < scene->planets->n_landings; i++)
    {
      RpPose before = pose_at (scene, scene->planets->times[i] - 1e-7),
             after = pose_at (scene, scene->planets->times[i] + 1e-7);

      for (guint planet = 0; planet < after.n_planets && before.n_planets == after.n_planets;
           planet++)
        assert_at (after.places[planet], before.places[planet].x, before.places[planet].y);
      g_assert_cmpuint (after.n_planets, ==, after.floor >= 4 && after.floor < 11 ? 3 : 2);
    }
}

static void
test_camera (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x20", "'zoom': 150, 'position': [0, 2]",
    "{'floor': 2, 'eventType': 'MoveCamera', 'duration': 4, 'zoom': 300} {'floor': 3, 'eventType': 'MoveCamera', 'duration': 2, 'zoom': 100}"
    "{'floor': 6, 'eventType': 'MoveCamera', 'duration': 2, 'relativeTo': 'Tile', 'position': [1, null], 'rotation': 10}"
    "{'floor': 9, 'eventType': 'MoveCamera', 'angleOffset': 90, 'relativeTo': 'LastPosition', 'position': [2, 1], 'rotation': 5}"
    "{'floor': 10, 'eventType': 'MoveCamera', 'position': [1, null]} {'floor': 10, 'eventType': 'MoveCamera', 'position': [9, 9], 'minVfxOnly': true}"
    "{'floor': 11, 'eventType': 'MoveCamera', 'relativeTo': 'Global', 'position': [0, 0]} {'floor': 11, 'eventType': 'MoveCamera', 'zoom': 900, 'active': false}");
  g_autoptr (RpScene) plain = rp_test_load_scene (RP_SCENE_CAMERA);

  assert_at (rp_camera_get_view (scene->camera, 0).centre, 0, 2);
  rp_assert_near (rp_camera_get_view (scene->camera, 0).height, 10, 1e-4);
  assert_at (rp_camera_get_view (scene->camera, FLOOR (2)).centre, 0.5, 2);
  /* The second zoom starts from the end of the first. */
  rp_assert_near (rp_camera_get_view (scene->camera, FLOOR (4)).height, 40 / 3.0, 1e-4);

  rp_assert_near (rp_camera_get_view (scene->camera, FLOOR (6) + 1e-6).centre.x,
                  rp_camera_get_view (scene->camera, FLOOR (6) - 1e-6).centre.x, 1e-4);
  assert_at (rp_camera_get_view (scene->camera, FLOOR (9.4)).centre, 7, 0);
  assert_at (rp_camera_get_view (scene->camera, FLOOR (9.6)).centre, 9, 1);
  rp_assert_near (rp_camera_get_view (scene->camera, FLOOR (9.6)).rotation, 15, 1e-4);
  assert_at (rp_camera_get_view (scene->camera, FLOOR (10)).centre, 10, 1);
  assert_at (rp_camera_get_view (scene->camera, FLOOR (15)).centre, 0, 0);
  rp_assert_near (rp_camera_get_view (scene->camera, FLOOR (15)).height, 20 / 3.0, 1e-4);

  rp_assert_near (rp_camera_get_view (plain->camera, FLOOR (15)).centre.x, 13, 0.1);
  rp_assert_near (rp_camera_get_view (plain->camera, FLOOR (15)).rotation, 0, 0);
}

static void
test_track_moves (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x12", "'stickToFloors': true",
    "{'floor': 1, 'eventType': 'MoveTrack', 'startTile': [8, 'Start'], 'endTile': [1, 'ThisTile'], 'gapLength': 1, 'duration': 4, 'positionOffset': [0, 4], 'scale': 50}"
    "{'floor': 2, 'eventType': 'MoveTrack', 'startTile': [-6, 'End'], 'endTile': [9, 'End'], 'duration': 2, 'positionOffset': [null, 2], 'opacity': 0}");
  g_autoptr (RpScene) plain = rp_test_load_scene (RP_SCENE_MOVES);

  assert_at (rp_track_locate (scene->track, 4, FLOOR (3)), 4, 2);
  assert_at (rp_track_locate (scene->track, 5, FLOOR (3)), 5, 0);
  assert_at (rp_track_locate (scene->track, 6, FLOOR (3)), 6, 3);
  assert_at (rp_track_locate (scene->track, 7, FLOOR (3)), 7, 1);
  assert_at (rp_track_get_tile (scene->track, 6, FLOOR (3)).scale, 0.75, 0.75);
  rp_assert_near (rp_track_get_tile (scene->track, 12, FLOOR (3)).opacity, 0.5, 1e-6);
  assert_at (pose_at (scene, FLOOR (6.5)).places[RP_PLANET_FIRE], 6, 2);

  assert_at (rp_track_locate (plain->track, 6, FLOOR (3)), 6, 0);
  rp_assert_near (rp_track_get_tile (plain->track, 12, FLOOR (9)).opacity, 1, 0);
}

static void
test_floors_come_and_go (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x20", "",
    "{'floor': 10, 'eventType': 'AnimateTrack', 'trackAnimation': 'Fade', 'beatsAhead': 4, 'trackDisappearAnimation': 'Shrink', 'beatsBehind': 2}");

  rp_assert_near (rp_track_get_tile (scene->track, 9, 0).opacity, 1, 0);
  rp_assert_near (rp_track_get_tile (scene->track, 12, FLOOR (7.9)).opacity, 0, 0);
  rp_assert_near (rp_track_get_tile (scene->track, 12, FLOOR (9)).opacity, 1, 0);
  rp_assert_near (rp_track_get_tile (scene->track, 12, FLOOR (15)).scale.x, 1, 0);
  rp_assert_near (rp_track_get_tile (scene->track, 12, FLOOR (15.25)).scale.x, 0.5, 0.4);
  rp_assert_near (rp_track_get_tile (scene->track, 12, FLOOR (15.5)).scale.x, 0, 0);
}

static guint check_culling (const RpScene *scene, double time);

/* Appearing and moving are tweens of the same properties. */
static void
test_appearing_undoes_moves (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x20",
    "'trackAnimation': 'Fade', 'beatsAhead': 2, 'trackDisappearAnimation': 'Fade', 'beatsBehind': 0, 'zoom': 300",
    "{'floor': 1, 'eventType': 'MoveTrack', 'startTile': [8, 'Start'], 'endTile': [0, 'End'], 'opacity': 0, 'positionOffset': [0, 300], 'scale': 50}"
    "{'floor': 2, 'eventType': 'MoveTrack', 'startTile': [7, 'Start'], 'endTile': [7, 'Start'], 'opacity': 30}"
    "{'floor': 9, 'eventType': 'MoveTrack', 'startTile': [3, 'Start'], 'endTile': [3, 'Start'], 'opacity': 80, 'duration': 2}"
    "{'floor': 14, 'eventType': 'AnimateTrack', 'trackAnimation': 'Drop', 'beatsAhead': 2, 'trackDisappearAnimation': 'Retract'}");

  rp_assert_near (rp_track_get_tile (scene->track, 10, FLOOR (8.25)).opacity, 0.5, 1e-6);
  rp_assert_near (rp_track_get_tile (scene->track, 10, FLOOR (9)).opacity, 1, 0);
  assert_at (rp_track_locate (scene->track, 10, FLOOR (9)), 10, 0);
  assert_at (rp_track_get_tile (scene->track, 10, FLOOR (9)).scale, 0.5, 0.5);
  rp_assert_near (rp_track_get_tile (scene->track, 7, FLOOR (3)).opacity, 0.3, 1e-6);
  rp_assert_near (rp_track_get_tile (scene->track, 3, FLOOR (10)).opacity, 0.4, 1e-6);

  /* It starts four beats early, and takes two. */
  assert_at (rp_track_locate (scene->track, 16, FLOOR (13)), 16, 150);
  assert_at (rp_track_locate (scene->track, 16, FLOOR (18)), 17, 0);

  for (int floor = 0; floor < 20; floor++)
    check_culling (scene, FLOOR (floor + 0.3));
}

static guint32
colour_at (const RpScene *scene, guint floor, double time)
{
  return rp_track_get_tile (scene->track, floor, time).look->colours[0];
}

static void
test_colours_and_repeats (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x20", "'trackColor': '111111'",
    "{'floor': 5, 'eventType': 'ColorTrack', 'trackColor': '33333380', 'justThisTile': 'Enabled'} {'floor': 3, 'eventType': 'ColorTrack', 'trackColor': '222222'}"
    "{'floor': 1, 'eventType': 'RepeatEvents', 'tag': 'x a', 'repetitions': 2, 'interval': 4}"
    "{'floor': 1, 'eventType': 'RecolorTrack', 'startTile': [9, 'Start'], 'endTile': [9, 'Start'], 'trackColor': 'aaaaaa', 'eventTag': 'a'}"
    "{'floor': 3, 'eventType': 'RecolorTrack', 'startTile': [9, 'Start'], 'endTile': [9, 'Start'], 'trackColor': 'bbbbbb', 'eventTag': 'a'}"
    "{'floor': 11, 'eventType': 'RecolorTrack', 'startTile': [9, 'Start'], 'endTile': [9, 'Start'], 'trackColor': 'cccccc'}");
  g_autoptr (RpScene) plain = rp_test_load_scene (RP_SCENE_COLOURS);

  g_assert_cmphex (colour_at (scene, 2, 0), ==, 0x111111ff);
  g_assert_cmphex (colour_at (scene, 5, 0), ==, 0x33333380);
  g_assert_cmphex (colour_at (scene, 9, 0), ==, 0x222222ff);
  g_assert_cmphex (colour_at (scene, 9, FLOOR (4)), ==, 0xbbbbbbff);
  g_assert_cmphex (colour_at (scene, 9, FLOOR (8)), ==, 0xaaaaaaff);
  g_assert_cmphex (colour_at (scene, 9, FLOOR (14)), ==, 0xccccccff);
  g_assert_cmphex (colour_at (plain, 9, FLOOR (14)), ==, 0xdebb7bff);
}

static void
test_accuracy_follows_the_hits (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Song", 200, NULL);
  g_autoptr (RpRun) run =
    rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 40, .no_fail = TRUE });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, NULL, 0);

  g_assert_cmpfloat (scene->accuracies[99], <, 1);
  rp_assert_near (scene->accuracies[99], rp_analysis_summarize (analysis, 0, 100).score.x_accuracy,
                  1e-12);
  rp_assert_near (scene->accuracies[run->n_hits - 1], analysis->score.x_accuracy, 0);
}

static char *
digest_picture (RpScenePainter *painter, double time)
{
  cairo_surface_t *surface = rp_scene_painter_draw (painter, time);

  g_assert_cmpint (cairo_surface_status (surface), ==, CAIRO_STATUS_SUCCESS);
  return g_compute_checksum_for_data (G_CHECKSUM_MD5, cairo_image_surface_get_data (surface),
                                      (gsize) cairo_image_surface_get_stride (surface)
                                        * cairo_image_surface_get_height (surface));
}

static char *
digest_fresh_picture (RpScene *scene, double time)
{
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, 480, 270, FALSE);

  return digest_picture (painter, time);
}

static void
test_each_part_can_be_hidden (void)
{
  g_autoptr (RpScene) whole = make_scene (
    "x12", "'zoom': 250, 'trackColor': '00ff00'",
    "{'floor': 1, 'eventType': 'MoveTrack', 'endTile': [0, 'End'], 'rotationOffset': 30}");
  g_autoptr (GHashTable) pictures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_hash_table_add (pictures, digest_fresh_picture (whole, FLOOR (4.2)));
  for (guint i = 0; 1 << i <= RP_SCENE_TITLE; i++)
    {
      g_autoptr (RpScene) scene = rp_test_load_scene (1 << i);

      g_assert_true (g_hash_table_add (pictures, digest_fresh_picture (scene, FLOOR (4.2))));
    }
}

static void
mark_tile (const RpTile *tile, gpointer seen)
{
  ((guint8 *) seen)[tile->floor] = TRUE;
}

/* Returns how many floors were looked at beyond those that are in sight. */
static guint
check_culling (const RpScene *scene, double time)
{
  RpView view = rp_camera_get_view (scene->camera, time);
  g_autofree guint8 *seen = g_new0 (guint8, scene->chart->n_floors);
  guint surplus =
    rp_track_visit (scene->track, time,
                    (RpBounds){ view.centre.x - view.height, view.centre.y - view.height,
                                view.centre.x + view.height, view.centre.y + view.height },
                    mark_tile, seen);

  for (guint i = 0; i < scene->chart->n_floors; i++)
    {
      RpTile tile = rp_track_get_tile (scene->track, i, time);
      double reach = view.height + 0.6 * MAX (fabs (tile.scale.x), fabs (tile.scale.y));

      if (fabs (tile.centre.x - view.centre.x) < reach
          && fabs (tile.centre.y - view.centre.y) < reach && tile.opacity > 0.01
          && tile.scale.x * tile.scale.y != 0)
        {
          g_assert_true (seen[i]);
          surplus--;
        }
    }

  return surplus;
}

static void
test_cost_follows_what_is_in_sight (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x50000", "",
    "{'floor': 1, 'eventType': 'MoveTrack', 'startTile': [0, 'Start'], 'endTile': [0, 'End'], 'positionOffset': [-20000, 0]}"
    "{'floor': 9, 'eventType': 'MoveTrack', 'startTile': [0, 'Start'], 'endTile': [0, 'End'], 'positionOffset': [0, 0]}");

  g_assert_cmpuint (check_culling (scene, FLOOR (5)), <, 10);
  g_assert_cmpuint (check_culling (scene, FLOOR (40000)), <, 10);
}

/* A player must see the tile that they land on, but for a short trick of the author's. */
static void
assert_track_stays (const RpScene *scene)
{
  const RpPlanets *planets = scene->planets;
  double last_seen = planets->times[1];

  for (guint i = 1; i < planets->n_landings; i++)
    {
      RpTile tile = rp_track_get_tile (scene->track, planets->floors[i], planets->times[i]);

      if (tile.opacity > 0.02 && fabs (tile.scale.x * tile.scale.y) > 1e-3)
        last_seen = planets->times[MIN (i + 1, planets->n_landings - 1)];
      g_assert_cmpfloat (planets->times[i] - last_seen, <, 3);
    }
}

/* Any time draws the same picture whether it is played to or jumped to, with no tile missing.
 * The filters are left out, as a hall of mirrors shows how often earlier pictures were drawn. */
static void
test_fixture (gconstpointer expected_path)
{
  g_autofree char *stem =
    g_strndup (expected_path, strlen (expected_path) - strlen (".expected.json"));
  g_autofree char *path = g_strconcat (stem, ".adofai", NULL);
  g_autoptr (RpChart) chart = rp_chart_load (path, NULL);
  g_autoptr (RpRun) run =
    rp_simulate_run (chart, &(RpSimulatedPlayer){ .sigma_ms = 20, .no_fail = TRUE });
  g_autoptr (RpAnalysis) analysis = rp_analysis_new (run, chart, NULL);
  g_autoptr (RpSeries) series = rp_series_new (analysis);
  g_autoptr (RpScene) scene = rp_scene_new (series, path, RP_SCENE_FILTERS);
  g_autoptr (RpScene) fresh = rp_scene_new (series, path, RP_SCENE_FILTERS);
  g_autoptr (RpScenePainter) painter = rp_scene_painter_new (scene, 480, 270, FALSE);
  g_autoptr (GHashTable) pictures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_assert_true (scene->has_effects);
  assert_track_stays (scene);
  for (int i = 0; i < 5; i++)
    {
      double time = series->times[series->n_points * (2 * (i * 3 % 5) + 1) / 10] + 0.01 * i;
      g_autofree char *jumped_to = digest_fresh_picture (fresh, time);
      char *played_to;

      for (int frame = 6; frame > 0; frame--)
        rp_scene_painter_draw (painter, time - frame / 30.0);
      played_to = digest_picture (painter, time);
      g_assert_cmpstr (played_to, ==, jumped_to);
      g_assert_true (g_hash_table_add (pictures, played_to));
      check_culling (scene, time);
    }
}

static void
test_wild_values_still_draw (void)
{
  g_autoptr (RpScene) scene = make_scene (
    "x12",
    "'trackColorAnimDuration': 0, 'trackPulseLength': 0, 'trackColorPulse': 'Forward', 'trackColorType': 'Rainbow', 'trackColor': 'no', 'stickToFloors': true",
    "{'floor': 1, 'eventType': 'Twirl'} {'floor': 1, 'eventType': 'MoveTrack', 'scale': [0, 1e30]} {'floor': 2, 'eventType': 'MoveCamera', 'zoom': 0}"
    "{'floor': 4, 'eventType': 'MoveCamera', 'zoom': -3.9E+14, 'rotation': 1e300, 'duration': 1e308} {'floor': 5, 'eventType': 'MoveCamera', 'zoom': 100, 'angleOffset': 1e308}"
    "{'floor': 6, 'eventType': 'PositionTrack', 'positionOffset': [1e308, -1e308], 'scale': 1e30, 'justThisTile': true} {'floor': 8, 'eventType': 'ScaleRadius', 'scale': 1e30}");

  for (int floor = -4; floor < 16; floor++)
    g_free (digest_fresh_picture (scene, FLOOR (floor + 0.3)));
}

static void
assert_plain (const char *reason)
{
  g_autoptr (RpScene) scene = rp_test_load_scene (0);

  rp_assert_contains (scene->notes[0], reason);
  g_assert_cmphex (colour_at (scene, 1, 0), ==, 0xdebb7bff);
  g_free (digest_fresh_picture (scene, FLOOR (2)));
}

static void
test_unusable_effects_leave_a_plain_track (void)
{
  rp_test_write_level ("x5", "'trackColor': '111111'",
                       "{'floor': 1, 'eventType': 'MoveCamera', 'zoom': 'wide'}");
  assert_plain ("should be a number");

  rp_test_write_level (
    "x5", "'trackColor': '111111'",
    "{'floor': 1, 'eventType': 'MoveCamera', 'eventTag': 'a'} {'floor': 1, 'eventType': 'RepeatEvents', 'tag': 'a', 'repetitions': 1e12, 'interval': 0}");
  assert_plain ("limit of 2 million");

  rp_test_write_level (
    "x1000", "'trackColor': '111111'",
    "{'floor': 1, 'eventType': 'MoveTrack', 'eventTag': 'a', 'startTile': [0, 'Start'], 'endTile': [0, 'End'], 'gapLength': 1, 'opacity': 50}"
    "{'floor': 1, 'eventType': 'RepeatEvents', 'tag': 'a', 'repetitions': 70000, 'interval': 0}");
  assert_plain ("limit of 32 million");

  /* The library keeps the floors of a chart that is then updated. */
  rp_test_write_level ("x5", "'trackColor': '111111'", "");
  cli_succeeds ("index", g_get_home_dir ());
  shell_succeeds ("sed -i 's/0,0,/0,90,/' chart/level.adofai");
  assert_plain ("has changed");
}

static void
test_without_a_chart (void)
{
  g_autoptr (RpScene) scene = NULL;
  g_autofree char *pressed = NULL;
  g_autofree char *released = NULL;

  rp_test_write_level ("x12", "", "");
  g_remove (rp_test_home ("chart/level.adofai"));
  scene = rp_test_load_scene (0);
  pressed = digest_fresh_picture (scene, FLOOR (4.05));
  released = digest_fresh_picture (scene, FLOOR (4.5));

  g_assert_null (scene->track);
  rp_assert_contains (scene->notes[0], "only the keys and the error meter");
  g_assert_cmpstr (pressed, !=, released);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/scene/eases", test_eases);
  g_test_add_func ("/scene/planets", test_planets);
  g_test_add_func ("/scene/planets-never-jump", test_planets_never_jump);
  g_test_add_func ("/scene/camera", test_camera);
  g_test_add_func ("/scene/track-moves", test_track_moves);
  g_test_add_func ("/scene/floors-come-and-go", test_floors_come_and_go);
  g_test_add_func ("/scene/appearing-undoes-moves", test_appearing_undoes_moves);
  g_test_add_func ("/scene/colours-and-repeats", test_colours_and_repeats);
  g_test_add_func ("/scene/accuracy-follows-the-hits", test_accuracy_follows_the_hits);
  g_test_add_func ("/scene/each-part-can-be-hidden", test_each_part_can_be_hidden);
  g_test_add_func ("/scene/cost-follows-what-is-in-sight", test_cost_follows_what_is_in_sight);
  g_test_add_func ("/scene/wild-values-still-draw", test_wild_values_still_draw);
  g_test_add_func ("/scene/unusable-effects-leave-a-plain-track",
                   test_unusable_effects_leave_a_plain_track);
  g_test_add_func ("/scene/without-a-chart", test_without_a_chart);

  rp_test_add_fixtures ("/scene/chart", "charts", test_fixture);

  return g_test_run ();
}
