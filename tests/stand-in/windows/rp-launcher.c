#include "../rp-launcher.h"

#include <windows.h>

#define PROGRAM "A Dance of Fire and Ice.exe"
#define OVERRIDES L"Software\\Wine\\AppDefaults\\" PROGRAM "\\DllOverrides"
#define SHELL_FOLDERS L"Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\User Shell Folders"
#define LOCAL_LOW L"{A520A1A4-1780-4FF6-BD18-167343C5AF16}"

static void
set_value (HKEY root, const wchar_t *key, const wchar_t *name, DWORD type, const wchar_t *value)
{
  g_assert_cmpint (
    RegSetKeyValueW (root, key, name, type, value, (wcslen (value) + 1) * sizeof *value), ==,
    ERROR_SUCCESS);
}

/* All tests share the registry, so its paths name a variable that each test sets for itself. */
void
rp_launcher_adopt_home (void)
{
  g_autofree char *local_low = g_build_filename (g_get_home_dir (), "AppData", "LocalLow", NULL);

  if (g_getenv ("RP_HAS_WINE_PREFIX") == NULL)
    g_error ("This test changes the registry, so run it with tests/with-wine.sh");

  g_setenv ("RP_TEST_HOME", g_get_home_dir (), TRUE);
  g_setenv ("RP_STAND_IN_LOCAL_LOW", local_low, TRUE);
  set_value (HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath", REG_EXPAND_SZ,
             L"%RP_TEST_HOME%\\.local\\share\\Steam");
  set_value (HKEY_CLASSES_ROOT, L"steam", L"URL Protocol", REG_SZ, L"");
  set_value (HKEY_CLASSES_ROOT, L"steam\\shell\\open\\command", NULL, REG_EXPAND_SZ,
             L"\"%RP_TEST_HOME%\\steam.bat\" \"%1\"");
  set_value (HKEY_CURRENT_USER, SHELL_FOLDERS, LOCAL_LOW, REG_EXPAND_SZ,
             L"%RP_STAND_IN_LOCAL_LOW%");

  /* Windows prefers a library beside the program to its own. Wine does so only when it is told. */
  set_value (HKEY_CURRENT_USER, OVERRIDES, L"version", REG_SZ, L"native,builtin");
  set_value (HKEY_CURRENT_USER, OVERRIDES, L"winhttp", REG_SZ, L"native,builtin");
}

GStrv
rp_launcher_dup_command (const char *folder)
{
  GStrv command = g_new0 (char *, 2);

  command[0] = g_build_filename (folder, PROGRAM, NULL);
  return command;
}

/* The job's only handle closes when we end. */
GSubprocess *
rp_launcher_spawn (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
    .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
  };
  GSubprocess *child = g_subprocess_launcher_spawnv (launcher, argv, error);
  const char *id = child != NULL ? g_subprocess_get_identifier (child) : NULL;

  if (id != NULL)
    {
      HANDLE job = CreateJobObjectW (NULL, NULL);
      HANDLE process = OpenProcess (PROCESS_ALL_ACCESS, FALSE, strtoul (id, NULL, 10));

      SetInformationJobObject (job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
      AssignProcessToJobObject (job, process);
      CloseHandle (process);
    }

  return child;
}
