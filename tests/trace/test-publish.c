#include "rp-test-cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "trace/rp-publish.h"

/* These stand in for the C library's calls that change a name, and die at a chosen one. */

static const char *const names[] = { "a.cdt", "a.crd", "a.json", "a.zst" };
static int calls_left = -1;
static gboolean has_links = TRUE;

static gboolean
survive (gboolean needs_links)
{
  if (calls_left >= 0 && calls_left-- == 0)
    raise (SIGKILL);

  errno = EPERM;
  return has_links || !needs_links;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int
renameat2 (int from_fd, const char *from, int to_fd, const char *to, unsigned int flags)
{
  return survive (FALSE) ? (int) syscall (SYS_renameat2, from_fd, from, to_fd, to, flags) : -1;
}

int
symlink (const char *target, const char *path)
{
  return survive (TRUE) ? (int) syscall (SYS_symlinkat, target, AT_FDCWD, path) : -1;
}

int
link (const char *from, const char *to)
{
  return survive (TRUE) ? (int) syscall (SYS_linkat, AT_FDCWD, from, AT_FDCWD, to, 0) : -1;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static gboolean
publish (const char *text)
{
  g_autoptr (RpPublication) publication = rp_publication_new (rp_test_home ("out"), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = rp_publication_dup_path (publication, names[i]);

      rp_test_write_text (path, text);
    }

  return rp_publication_commit (publication, NULL);
}

static gboolean
is_killed_at (int call)
{
  int status;

  if (fork () == 0)
    {
      calls_left = call;
      _exit (!publish ("n"));
    }

  wait (&status);
  g_assert_true (status == 0 || WIFSIGNALED (status));
  return status != 0;
}

static void
kill_everywhere (const char *old)
{
  guint n_old = 0, n_new = 0;

  for (int call = 0;; call++)
    {
      g_autofree char *seen = NULL, *settled = NULL;

      shell_succeeds ("rm -rf out");
      g_assert_true (*old == '\0' || publish ("o"));
      if (!is_killed_at (call))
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
  has_links = TRUE;
  kill_everywhere ("oooo");
  kill_everywhere ("");
}

static void
test_kill_without_links (void)
{
  has_links = FALSE;
  kill_everywhere ("oooo");
}

static void
test_folder_in_the_way (void)
{
  rp_test_write_text (rp_test_home ("out/a.cdt"), "o");
  rp_test_write_text (rp_test_home ("out/a.zst/mine"), "m");
  g_assert_false (publish ("n"));
  assert_prints ("om", "cat $(find out -type f | sort)");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/publish/kill", test_kill);
  g_test_add_func ("/publish/kill-without-links", test_kill_without_links);
  g_test_add_func ("/publish/folder-in-the-way", test_folder_in_the_way);

  return g_test_run ();
}
