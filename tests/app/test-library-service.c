#include "rp-test.h"

#include "app/library/rp-index.h"
#include "app/library/rp-library-service.h"
#include "app/work/rp-work.h"

static void
count_cb (guint *count)
{
  ++*count;
}

static gboolean
is_scanning (RpLibraryService *service)
{
  gboolean scanning;

  g_object_get (service, "scanning", &scanning, NULL);
  return scanning;
}

static guint
count_runs (RpLibraryService *service, const char *query)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GArray) keys = NULL;

  rp_library_service_search_async (service, query, RP_SORT_DATE, TRUE, NULL, rp_work_store_result,
                                   &result);
  keys = rp_library_service_search_finish (rp_work_wait (&result), NULL);
  return keys->len;
}

/* The service's threads let go of their tasks only after the answers. */
static void
close_service (RpLibraryService *service)
{
  rp_library_service_close (service);
  rp_test_wait_for (G_OBJECT (service)->ref_count == 1);
  g_assert_finalize_object (service);
}

static const char *
make_run (const char *song, const char *chart_path, const char *path)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart (song, 40, chart_path);

  return rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = 1, .sigma_ms = 10 }, path);
}

static void
test_order_and_progress (void)
{
  const char *id = make_run ("One", NULL, rp_test_home ("runs/one.sprp"));
  RpLibraryService *service = rp_library_service_new (RP_LIBRARY_PLAYER, NULL);
  g_autofree char *tag = g_strdup ("mine");
  guint n_notified = 0, n_changes = 0;
  double fraction;

  g_signal_connect_swapped (service, "notify::scanning", G_CALLBACK (count_cb), &n_notified);
  g_signal_connect_swapped (service, "changed", G_CALLBACK (count_cb), &n_changes);
  rp_library_service_set_source (service, rp_test_home ("runs"), TRUE);
  rp_test_wait_for (n_notified > 0 && !is_scanning (service));
  g_object_get (service, "scan-fraction", &fraction, NULL);
  g_assert_cmpfloat (fraction, ==, 1);
  g_assert_cmpuint (n_changes, >, 0);
  g_assert_cmpuint (count_runs (service, "tag:mine"), ==, 0);

  /* A call keeps its own copy of its arguments, and the next question sees what it changed. */
  rp_library_service_set_tagged (service, (RpRuns){ .id = id }, tag, TRUE);
  tag[0] = 'l';
  g_assert_cmpuint (count_runs (service, "tag:mine"), ==, 1);

  close_service (service);
}

static void
test_failures (void)
{
  RpLibraryService *service = rp_library_service_new (RP_LIBRARY_PLAYER, NULL);
  g_autoptr (GError) error = NULL;
  GAsyncResult *result = NULL;
  guint n_failures = 0;

  g_signal_connect_swapped (service, "failed", G_CALLBACK (count_cb), &n_failures);
  rp_library_service_set_tagged (service, (RpRuns){ .id = "run" }, " ", TRUE);
  rp_test_wait_for (n_failures == 1);

  rp_library_service_close (service);
  rp_library_service_get_overview_async (service, NULL, rp_work_store_result, &result);
  g_assert_null (rp_library_service_get_overview_finish (rp_work_wait (&result), &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_object_unref (result);
  close_service (service);
}

static RpRunPageData *
load_run (RpLibraryService *service, const char *path, const char *chart_path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_library_service_load_run_async (service, path, chart_path, NULL, NULL, rp_work_store_result,
                                     &result);
  return rp_library_service_load_run_finish (rp_work_wait (&result), error);
}

static void
test_pick_chart (void)
{
  const char *chart_path = rp_test_home ("charts/one.adofai"), *path = rp_test_home ("one.sprp");
  RpLibraryService *service = rp_library_service_new (RP_LIBRARY_PLAYER, NULL);
  g_autoptr (RpRunPageData) without = NULL;
  g_autoptr (RpRunPageData) with = NULL;
  g_autoptr (GError) error = NULL;

  make_run ("One", chart_path, path);
  without = load_run (service, path, NULL, NULL);
  g_assert_null (without->opened->chart_path);
  with = load_run (service, path, chart_path, NULL);
  g_assert_cmpstr (with->opened->chart_path, ==, chart_path);

  g_assert_null (load_run (service, rp_test_home ("gone.sprp"), chart_path, &error));
  rp_assert_contains (error->message, "gone.sprp");
  close_service (service);
}

static guint
update (RpLibrary *library, const char *source)
{
  g_auto (RpScanReport) report = { 0 };

  g_assert_true (rp_index_update (library, (const char *const[]){ source, NULL }, NULL, NULL, NULL,
                                  &report, NULL));
  return report.added + report.unchanged;
}

static void
test_update (void)
{
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  make_run ("One", NULL, rp_test_home ("first/one.sprp"));
  make_run ("Two", NULL, rp_test_home ("second/two.sprp"));
  g_assert_true (rp_library_add_source (library, rp_test_home ("first"), NULL));
  g_assert_true (rp_library_add_source (library, rp_test_home ("second"), NULL));

  /* Only a new index takes in more than the named folder. */
  g_assert_cmpuint (update (library, rp_test_home ("first")), ==, 2);
  g_assert_cmpuint (update (library, rp_test_home ("first")), ==, 1);
  g_assert_cmpuint (update (library, NULL), ==, 2);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);
  g_test_add_func ("/library-service/order-and-progress", test_order_and_progress);
  g_test_add_func ("/library-service/failures", test_failures);
  g_test_add_func ("/library-service/pick-chart", test_pick_chart);
  g_test_add_func ("/library-service/update", test_update);
  return g_test_run ();
}
