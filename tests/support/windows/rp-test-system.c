#include "rp-test-system.h"

#include <windows.h>

/* What g_subprocess_force_exit() gives. */
#define EXIT_KILLED 1

static char *trash_folder;

static BOOL WINAPI
ignore_cb (DWORD event)
{
  return TRUE;
}

/* Wine's Recycle Bin is the trash in the host's XDG_DATA_HOME. It reads that variable at its first
 * use, which must come before GLib changes it. */
static void
choose_trash (const char *prefix)
{
  g_autofree char *data = g_strdup_printf ("%s/data-%" G_GINT64_FORMAT, prefix, g_get_real_time ());
  SHQUERYRBINFO contents = { .cbSize = sizeof contents };

  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_mkdir_with_parents (data, 0700);
  SHQueryRecycleBinW (NULL, &contents);
  trash_folder = g_strconcat ("Z:", data, "/Trash/files", NULL);
}

void
rp_test_prepare_system (void)
{
  g_autofree char *path =
    g_strconcat ("Z:" RP_BUILD_ROOT "/tests/support;", g_getenv ("PATH"), NULL);
  g_autofree char *prefix = g_strconcat ("Z:", g_getenv ("WINEPREFIX"), NULL);
  g_autofree char *temporary = g_canonicalize_filename ("..", prefix);

  if (trash_folder != NULL)
    return;

  choose_trash (g_getenv ("WINEPREFIX"));
  /* That is where sh.exe is. */
  g_setenv ("PATH", path, TRUE);
  /* The tests' folders must lie on drive Z:, which is the host's whole disk. They lie beside the
   * prefix, as Wine hides that. */
  g_setenv ("TEMP", temporary, TRUE);

  /* Ctrl+C reaches the programs that share a console. */
  FreeConsole ();
  AllocConsole ();
  ShowWindow (GetConsoleWindow (), SW_HIDE);
  SetConsoleCtrlHandler (ignore_cb, TRUE);
}

char *
rp_test_dup_host_path (const char *path)
{
  return g_strdelimit (g_strdup (g_str_has_prefix (path, "Z:") ? path + 2 : path), "\\", '/');
}

char *
rp_test_dup_trash_folder (void)
{
  return g_strdup (trash_folder);
}

void
rp_test_interrupt (GSubprocess *process)
{
  g_assert_true (GenerateConsoleCtrlEvent (CTRL_C_EVENT, 0));
}

void
rp_test_die (void)
{
  TerminateProcess (GetCurrentProcess (), EXIT_KILLED);
}

gboolean
rp_test_was_killed (GSubprocess *process)
{
  return g_subprocess_get_exit_status (process) == EXIT_KILLED;
}
