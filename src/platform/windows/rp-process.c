#include "platform/rp-process.h"

#include <fcntl.h>
#include <gio/gwin32outputstream.h>
#include <io.h>
#include <libintl.h>
#include <stdio.h>

#include "platform/windows/rp-windows-private.h"

#define MAX_LONG_PATH 32768

const gboolean rp_process_is_on_windows = TRUE;

static UINT console_code_page;

static void
restore_console (void)
{
  fflush (NULL);
  SetConsoleOutputCP (console_code_page);
}

GStrv
rp_process_start (char **argv)
{
  /* Results have the same bytes as on Unix, with no carriage returns added. */
  _setmode (_fileno (stdout), _O_BINARY);
  /* Unless it goes to a console, this C library would hold messages back until the end. */
  setvbuf (stderr, NULL, _IONBF, 0);
  console_code_page = GetConsoleOutputCP ();
  if (SetConsoleOutputCP (CP_UTF8))
    atexit (restore_console);

  /* `argv` is in the system's code page, which lacks most letters. */
  return g_win32_get_command_line ();
}

void
rp_process_bind_catalogues (const char *domain, const char *folder)
{
  g_autofree wchar_t *wide = rp_windows_dup_wide_path (folder);

  wbindtextdomain (domain, wide);
}

char *
rp_process_dup_folder (void)
{
  g_autofree wchar_t *wide = g_new0 (wchar_t, MAX_LONG_PATH);
  DWORD length = GetModuleFileNameW (NULL, wide, MAX_LONG_PATH);
  g_autofree char *program = g_utf16_to_utf8 (wide, (glong) length, NULL, NULL, NULL);

  return g_path_get_dirname (program != NULL ? program : "");
}

int
rp_process_get_id (void)
{
  return (int) GetCurrentProcessId ();
}

/* The job's only handle closes when we end, however that comes about. The child's own children,
 * such as Steam, stay out of the job. */
static void
end_with_us (HANDLE child)
{
  HANDLE job = CreateJobObjectW (NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
    .BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK,
  };

  SetInformationJobObject (job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject (job, child);
}

static BOOL WINAPI
leave_to_child_cb (DWORD event)
{
  return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

/* No program can replace another here, so this one waits and then ends as the other did. */
void
rp_process_hand_over (const char *name, char **argv, char **environment, GError **error)
{
  g_autofree char *folder = rp_process_dup_folder ();
  g_autofree char *path = g_strconcat (folder, "\\", name, ".exe", NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;
  DWORD status = EXIT_FAILURE;
  GPid child;

  g_strv_builder_add (builder, path);
  g_strv_builder_addv (builder, (const char **) argv + 1);
  command = g_strv_builder_end (builder);
  if (!g_spawn_async (NULL, command, environment,
                      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN
                        | G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                      NULL, NULL, &child, error))
    {
      g_prefix_error (error, "%s: ", path);
      return;
    }

  end_with_us (child);
  SetConsoleCtrlHandler (leave_to_child_cb, TRUE);
  WaitForSingleObject (child, INFINITE);
  GetExitCodeProcess (child, &status);
  exit ((int) status);
}

GSubprocess *
rp_child_spawn (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  g_autoptr (GOutputStream) messages =
    g_win32_output_stream_new (GetStdHandle (STD_ERROR_HANDLE), FALSE);
  GSubprocess *child;

  g_subprocess_launcher_set_flags (launcher, G_SUBPROCESS_FLAGS_STDIN_INHERIT
                                               | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  child = g_subprocess_launcher_spawnv (launcher, argv, error);
  /* On Windows, GLib's message does not name the program. */
  if (child == NULL)
    g_prefix_error (error, "%s: ", argv[0]);
  else
    g_output_stream_splice_async (messages, g_subprocess_get_stdout_pipe (child),
                                  G_OUTPUT_STREAM_SPLICE_NONE, G_PRIORITY_DEFAULT, NULL, NULL,
                                  NULL);
  return child;
}

/* The child shares our console, so it has heard Ctrl+C itself. Nothing else is gentle. */
void
rp_child_stop (GSubprocess *child, RpStop how)
{
  if (how == RP_STOP_KILL)
    g_subprocess_force_exit (child);
}

gboolean
rp_child_was_stopped_gently (GSubprocess *child)
{
  return (DWORD) g_subprocess_get_exit_status (child) == STATUS_CONTROL_C_EXIT;
}
