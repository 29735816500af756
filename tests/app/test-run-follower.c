#include "rp-test-media.h"

#include <glib/gstdio.h>

#include "app/library/rp-run-follower.h"

static void
count_cb (gpointer count)
{
  ++*(guint *) count;
}

static void
test_changed_and_removed (void)
{
  RpLibraryService *library = rp_library_service_new (RP_LIBRARY_PLAYER, NULL);
  g_autoptr (RpOpenedRun) run = NULL;
  g_autoptr (RpRunPageData) newer = NULL;
  RpRunFollower *follower;
  guint n_changes = 0;

  rp_test_write_level ("x6", "", "");
  run =
    rp_opened_run_new (NULL, rp_test_home ("run.psprp"), rp_test_home ("chart/level.adofai"), NULL);
  follower = rp_run_follower_new (library, run, count_cb, &n_changes);
  g_assert_null (rp_run_follower_get_notice (follower));

  rp_test_write_level ("x9", "", "");
  rp_test_wait_for (n_changes > 0);
  rp_assert_contains (rp_run_follower_get_notice (follower), "has changed on disk");
  newer = rp_run_follower_take_newer (follower);
  g_assert_cmpuint (newer->opened->analysis->run->n_hits, ==, run->analysis->run->n_hits + 3);

  g_assert_no_errno (g_remove (run->path));
  rp_test_wait_for (rp_run_follower_get_notice (follower) != NULL
                    && !rp_run_follower_has_newer (follower));
  rp_assert_contains (rp_run_follower_get_notice (follower), "moved or deleted");

  rp_run_follower_free (follower);
  rp_library_service_close (library);
  g_object_add_weak_pointer (G_OBJECT (library), (gpointer *) &library);
  g_object_unref (library);
  rp_test_wait_for (library == NULL);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/run-follower/changed-and-removed", test_changed_and_removed);

  return g_test_run ();
}
