#include "rp-test-media.h"

#include "app/video/rp-viewer.h"
#include "app/video/rp-watch.h"
#include "app/work/rp-work.h"

static RpOpenedRun *
open_run (void)
{
  rp_test_write_level ("x6", "'songFilename': 'gone.ogg'", "");
  return rp_opened_run_new (NULL, rp_test_home ("run.psprp"), rp_test_home ("chart/level.adofai"),
                            NULL);
}

static void
test_picture_and_sound (void)
{
  g_autoptr (RpOpenedRun) run = open_run ();
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (RpScene) scene = NULL;
  g_autoptr (RpSoundtrack) soundtrack = NULL;

  rp_watch_load_scene_async (run, series, RP_SCENE_CAMERA, NULL, rp_work_store_result, &result);
  scene = rp_watch_load_scene_finish (rp_work_wait (&result), NULL);
  g_assert_nonnull (scene->track);
  g_assert_true (scene->hidden & RP_SCENE_CAMERA);

  /* The song is missed, but not the keyboard audio that the run never had. */
  g_clear_object (&result);
  rp_watch_load_sound_async (run, scene, NULL, rp_work_store_result, &result);
  soundtrack = rp_watch_load_sound_finish (rp_work_wait (&result), NULL);
  g_assert_cmpuint (g_strv_length (soundtrack->notes), ==, 1);
  rp_assert_contains (soundtrack->notes[0], "gone.ogg");
}

static void
test_cancel (void)
{
  g_autoptr (RpOpenedRun) run = open_run ();
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  GCancellable *loading = NULL;

  rp_watch_load_scene_async (run, series, 0, rp_cancellable_renew (&loading), rp_work_store_result,
                             &result);
  rp_cancellable_clear (&loading);
  g_assert_null (rp_watch_load_scene_finish (rp_work_wait (&result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static char *export(RpSeries *series, const char *format, const char *path, GError **error)
{
  RpExportOptions options = { format, series->start, series->end, rp_palette_get (FALSE) };
  g_autoptr (GAsyncResult) result = NULL;

  rp_watch_export_async (series, &options, path, rp_work_store_result, &result);
  return rp_watch_export_finish (rp_work_wait (&result), error);
}

static void
test_export (void)
{
  const char *const beginnings[][2] = { { "png", "\x89PNG" },
                                        { "svg", "<?xml" },
                                        { "csv", "floor," } };
  g_autoptr (RpOpenedRun) run = open_run ();
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);
  g_autoptr (GError) error = NULL;

  /* Each replaces the one before it. */
  for (guint i = 0; i < G_N_ELEMENTS (beginnings); i++)
    {
      g_autofree char *path = export(series, beginnings[i][0], rp_test_home ("out"), NULL);
      g_autofree char *contents = NULL;

      g_assert_cmpstr (path, ==, rp_test_home ("out"));
      g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
      g_assert_true (g_str_has_prefix (contents, beginnings[i][1]));
    }

  g_assert_null (export(series, "csv", rp_test_home ("chart"), &error));
  g_assert_nonnull (error);
  g_assert_true (g_file_test (rp_test_home ("chart/level.adofai"), G_FILE_TEST_EXISTS));
}

typedef struct
{
  guint n_pictures;
  RpViewerView view;
  guint32 corner;
} Shown;

static void
show_cb (const RpViewerView *view, GBytes *pixels, GStrv notes, gpointer data)
{
  Shown *shown = data;

  g_assert_cmpuint (g_bytes_get_size (pixels), ==, sizeof (guint32) * view->width * view->height);
  *shown =
    (Shown){ shown->n_pictures + 1, *view, *(const guint32 *) g_bytes_get_data (pixels, NULL) };
}

/* The main loop does not run while the views are asked for, so all but two are passed over. The
 * filter makes OpenGL draw them, on whichever thread is free. */
static void
test_viewer_shows_the_last_view (void)
{
  GApplication *application = g_application_new (NULL, G_APPLICATION_DEFAULT_FLAGS);
  g_autoptr (RpScene) scene = NULL;
  Shown shown = { 0 };
  RpViewer *viewer = rp_viewer_new (show_cb, &shown);

  rp_test_write_level (
    "x6", "'backgroundColor': '0000ff', 'showDefaultBGIfNoImage': false",
    "{'floor': 3, 'eventType': 'SetFilter', 'filter': 'Invert', 'enabled': true}");
  scene = rp_test_load_scene (0);

  for (int i = 0; i <= 40; i++)
    rp_viewer_ask (
      viewer, &(RpViewerView){ .scene = scene, .time = i / 10.0, .width = 120 + i, .height = 90 });
  rp_test_wait_for (shown.view.time == 4);
  g_assert_cmpuint (shown.n_pictures, ==, 2);
  g_assert_cmpint (shown.view.width, ==, 160);
  g_assert_cmphex (shown.corner, ==, 0xffffff00);

  /* It keeps the application until the picture in hand is done, and shows that no more. */
  rp_viewer_ask (viewer, &(RpViewerView){ .scene = scene, .time = 1, .width = 160, .height = 90 });
  rp_viewer_free (viewer);
  g_object_add_weak_pointer (G_OBJECT (application), (gpointer *) &application);
  g_object_unref (application);
  g_assert_nonnull (application);
  rp_test_wait_for (application == NULL);
  g_assert_cmpuint (shown.n_pictures, ==, 2);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/watch/picture-and-sound", test_picture_and_sound);
  g_test_add_func ("/watch/cancel", test_cancel);
  g_test_add_func ("/watch/viewer-shows-the-last-view", test_viewer_shows_the_last_view);
  g_test_add_func ("/watch/export", test_export);

  return g_test_run ();
}
