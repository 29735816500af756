#include "rp-test.h"

#include "app/edit/rp-edits.h"
#include "app/edit/rp-stripping.h"
#include "app/work/rp-work.h"
#include "library/browse/rp-opened-run.h"

#define CHART rp_test_home ("charts/one.adofai")

/* The run names its chart's path only if `level_path` does. */
static RpRevision *
open_run (const char *level_path)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("One", 40, CHART);
  g_autoptr (RpOpenedRun) run = NULL;

  rp_test_simulate (chart,
                    (RpSimulatedPlayer){ .seed = 1, .sigma_ms = 10, .level_path = level_path },
                    rp_test_home ("one.sprp"));
  run = rp_opened_run_load (rp_test_home ("one.sprp"), CHART, NULL);
  return rp_revision_new (run->analysis, run->path, run->chart_path);
}

static RpRevision *
apply (RpRevision *revision, RpEdit edit)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_edits_apply_async (revision, &edit, rp_work_store_result, &result);
  return rp_edits_apply_finish (rp_work_wait (&result), NULL);
}

static RpSavedRun *
save (RpRevision *original, RpRevision *revision, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_edits_save_async (RP_LIBRARY_PLAYER, original->analysis->run, revision, path,
                       rp_work_store_result, &result);
  return rp_edits_save_finish (rp_work_wait (&result), error);
}

static void
test_anonymized_path_stays_out (void)
{
  const RpEdit edits[] = { { .kind = RP_EDIT_ANONYMIZE },
                           { .kind = RP_EDIT_CHART_PATH, .text = CHART } };
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autoptr (RpRevision) original = open_run ("/old/one.adofai");
  g_autoptr (RpRevision) at_once = rp_edits_apply (original, edits, 2, notes, NULL);
  g_autoptr (RpRevision) first = apply (original, edits[0]);
  g_autoptr (RpRevision) second = apply (first, (RpEdit){ .kind = RP_EDIT_SONG, .text = "Two" });
  g_autoptr (RpRevision) third = apply (second, edits[1]);
  g_autoptr (RpRevision) plain = apply (original, edits[1]);

  g_assert_cmpstr (at_once->analysis->run->meta.level_path, ==, "one.adofai");
  g_assert_cmpstr (third->analysis->run->meta.level_path, ==, "one.adofai");
  g_assert_cmpstr (third->chart_path, ==, CHART);
  g_assert_nonnull (third->note);
  g_assert_cmpstr (plain->analysis->run->meta.level_path, ==, CHART);
}

static void
test_saved_run_keeps_chart (gconstpointer replaces)
{
  g_autoptr (RpRevision) original = open_run ("/old/one.adofai");
  g_autoptr (RpRevision) edited = apply (original, (RpEdit){ .kind = RP_EDIT_SONG, .text = "Two" });
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  g_autoptr (RpSavedRun) saved =
    save (original, edited, replaces != NULL ? NULL : rp_test_home ("copy.sprp"), NULL);
  g_autoptr (RpOpenedRun) run = rp_opened_run_new (library, saved->path, NULL, NULL);

  g_assert_null (saved->note);
  g_assert_cmpstr (run->analysis->run->meta.song_name, ==, "Two");
  g_assert_cmpstr (run->chart_path, ==, CHART);
}

static void
test_copy (void)
{
  g_autoptr (RpRevision) original = open_run (CHART);
  g_autoptr (RpRevision) edited = apply (original, (RpEdit){ .kind = RP_EDIT_SONG, .text = "Two" });
  g_autoptr (RpSavedRun) saved = save (original, edited, rp_test_home ("copy.sprp"), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (saved->path, ==, rp_test_home ("copy.sprp"));
  g_assert_false (rp_library_exists (RP_LIBRARY_PLAYER));

  g_assert_null (save (original, edited, original->source_path, &error));
  g_assert_nonnull (error);
}

static char *
strip_to (RpStrip *strip, const char *path)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_strip_save_async (strip, &(RpStripOptions){ .switches = RP_STRIP_VISUAL }, path, FALSE,
                       rp_work_store_result, &result);
  return rp_strip_save_finish (rp_work_wait (&result), NULL);
}

static void
test_strip (void)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (RpStrip) strip = NULL;
  g_autoptr (RpStrip) stripped = NULL;
  g_autofree char *suggested = NULL;
  g_autofree char *path = NULL;

  rp_test_copy (rp_test_data ("effects.adofai"), CHART);
  rp_strip_load_async (CHART, rp_work_store_result, &result);
  strip = rp_strip_load_finish (rp_work_wait (&result), NULL);
  suggested = rp_strip_suggest_path (strip);
  path = strip_to (strip, suggested);
  g_assert_cmpstr (path, ==, rp_test_home ("charts/one (stripped).adofai"));

  stripped = rp_strip_load (path, NULL);
  g_assert_cmpuint (rp_strip_count (strip, RP_STRIP_VISUAL), >, 0);
  g_assert_cmpuint (rp_strip_count (stripped, RP_STRIP_VISUAL), ==, 0);
  g_assert_null (strip_to (strip, CHART));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);
  g_test_add_func ("/edits/anonymized-path-stays-out", test_anonymized_path_stays_out);
  g_test_add_data_func ("/edits/copy-keeps-chart", NULL, test_saved_run_keeps_chart);
  g_test_add_data_func ("/edits/replacement-keeps-chart", "", test_saved_run_keeps_chart);
  g_test_add_func ("/edits/copy", test_copy);
  g_test_add_func ("/edits/strip", test_strip);
  return g_test_run ();
}
