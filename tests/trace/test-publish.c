/* The program runs itself to publish, and is killed at a chosen step. */

#include "rp-test-cli.h"
#include "rp-test-faults.h"

#include "trace/rp-publish.h"
#include "util/rp-file.h"

static const char *const names[] = { "a.cdt", "a.crd", "a.json", "a.zst" };
static const char *program;

static gboolean
publish (const char *text, int killed_at)
{
  g_autoptr (RpPublication) publication = rp_publication_new (rp_test_home ("out"), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = rp_publication_dup_path (publication, names[i]);

      rp_test_write_text (path, text);
    }

  rp_faults.steps_left = killed_at;
  return rp_faults_step (FALSE) && rp_publication_commit (publication, NULL);
}

static gboolean
is_killed_at (int call, gboolean has_links)
{
  g_autofree char *number = g_strdup_printf ("%d", call);
  g_autoptr (GSubprocess) process = rp_test_spawn (
    program, (const char *const[]){ has_links ? "--kill" : "--kill-without-links", number, NULL });
  gboolean has_published = g_subprocess_wait_check (process, NULL, NULL);

  g_assert_true (has_published || rp_test_was_killed (process));
  return !has_published;
}

static void
kill_everywhere (const char *old, gboolean has_links)
{
  guint n_old = 0, n_new = 0;

  for (int call = 0;; call++)
    {
      g_autofree char *seen = NULL, *settled = NULL;

      shell_succeeds ("rm -rf out");
      g_assert_true (*old == '\0' || publish ("o", -1));
      if (!is_killed_at (call, has_links))
        break;

      seen = shell ("cat out/a.* 2>/dev/null || true");
      rp_publication_free (rp_publication_new (rp_test_home ("out"), NULL));
      settled = shell ("cat out/a.* 2>/dev/null || true");
      assert_prints ("", "find out -mindepth 1 ! -type f");

      g_assert_true (g_str_equal (settled, old) || g_str_equal (settled, "nnnn"));
      g_assert_true (!has_links || g_str_equal (seen, settled));
      n_old += g_str_equal (settled, old);
      n_new += g_str_equal (settled, "nnnn");
    }

  g_assert_cmpuint (n_old, >, 0);
  g_assert_cmpuint (n_new, >=, G_N_ELEMENTS (names));
}

static void
test_kill (void)
{
  if (rp_test_skip_on_windows ("players cannot make symbolic links"))
    return;

  kill_everywhere ("oooo", TRUE);
  kill_everywhere ("", TRUE);
}

static void
test_kill_without_links (void)
{
  kill_everywhere ("oooo", FALSE);
}

static void
test_folder_in_the_way (void)
{
  rp_test_write_text (rp_test_home ("out/a.cdt"), "o");
  rp_test_write_text (rp_test_home ("out/a.zst/mine"), "m");
  g_assert_false (publish ("n", -1));
  assert_prints ("om", "cat $(find out -type f | sort)");
}

int
main (int argc, char **argv)
{
  g_autofree char *path = rp_file_resolve (argv[0]);

  if (argc == 3 && g_str_has_prefix (argv[1], "--kill"))
    {
      rp_faults.lacks_links = g_str_equal (argv[1], "--kill-without-links");
      g_assert_true (publish ("n", (int) g_ascii_strtoll (argv[2], NULL, 10)));
      return EXIT_SUCCESS;
    }

  program = path;
  rp_test_init (&argc, &argv);

  g_test_add_func ("/publish/kill", test_kill);
  g_test_add_func ("/publish/kill-without-links", test_kill_without_links);
  g_test_add_func ("/publish/folder-in-the-way", test_folder_in_the_way);

  return g_test_run ();
}
