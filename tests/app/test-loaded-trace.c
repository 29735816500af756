#include "rp-test-cli.h"

#include "app/library/rp-tick-view.h"
#include "app/work/rp-work.h"

static RpLoadedTrace *
load (const char *path, const char *expected_path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_loaded_trace_new_async (path, expected_path, NULL, rp_work_store_result, &result);
  return rp_loaded_trace_new_finish (rp_work_wait (&result), error);
}

/* It has the ticks 0 to 2. */
static char *
write_trace (void)
{
  g_autoptr (json_object) report =
    cli_json (0, "trace", "finalize", "--json", rp_test_data ("traces/capture.jsonl"), "-o",
              rp_test_home ("out"));

  return g_strdup (rp_test_get_string (report, "/traces/0"));
}

static RpTickView *
read_tick (RpLoadedTrace *loaded, gint64 tick, gint64 uid)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_tick_view_read_async (loaded, tick, uid, TRUE, NULL, rp_work_store_result, &result);
  return rp_tick_view_read_finish (rp_work_wait (&result), NULL);
}

static json_object *
query (RpLoadedTrace *loaded, const char *text, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rp_trace_query_async (loaded->trace, text, NULL, rp_work_store_result, &result);
  return rp_trace_query_finish (rp_work_wait (&result), error);
}

static void
test_load (void)
{
  g_autofree char *path = write_trace ();
  g_autoptr (RpLoadedTrace) alone = load (path, NULL, NULL);
  g_autoptr (RpLoadedTrace) compared = load (path, path, NULL);
  g_autoptr (RpLoadedTrace) damaged = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (alone->series);
  g_assert_null (alone->diff);
  g_assert_nonnull (compared->diff);

  rp_test_write_text (rp_test_home ("damaged.cdt"), "no trace");
  damaged = load (rp_test_home ("damaged.cdt"), NULL, NULL);
  g_assert_nonnull (damaged->health);
  g_assert_null (damaged->series);

  g_assert_null (load (path, rp_test_home ("gone.cdt"), &error));
  rp_assert_contains (error->message, "gone.cdt");
}

static void
test_query_and_read (void)
{
  g_autofree char *path = write_trace ();
  g_autoptr (RpLoadedTrace) loaded = load (path, NULL, NULL);
  g_autoptr (json_object) report =
    query (loaded, "entities where tick_index == 1 and hp > 0", NULL);
  gint64 uid = (gint64) rp_test_get_number (report, "/rows/0/uid");
  g_autoptr (RpTickView) whole = read_tick (loaded, 2, 0);
  g_autoptr (RpTickView) entity = read_tick (loaded, 1, uid);
  g_autoptr (RpTickView) absent = read_tick (loaded, 1, 12345);
  g_autoptr (GError) error = NULL;

  rp_assert_contains (whole->text->str, "checkpoint.tick_index = 2");
  g_assert_cmpstr (whole->names->pdata[0], ==, "Whole Tick");
  rp_assert_contains (entity->text->str, "pool_kind = \"creature\"");
  g_assert_true (entity->first_tick <= 1 && entity->last_tick >= 1);
  rp_assert_contains (absent->text->str, "does not exist");
  g_assert_true (isnan (absent->first_tick));

  g_assert_null (query (loaded, "ticks where", &error));
  g_assert_cmpuint (error->domain, ==, G_OPTION_ERROR);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/loaded-trace/load", test_load);
  g_test_add_func ("/loaded-trace/query-and-read", test_query_and_read);

  return g_test_run ();
}
