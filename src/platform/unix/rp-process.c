#include "platform/rp-process.h"

#include <errno.h>
#include <libintl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

/* A shell reports a signal as this plus its number. */
#define SIGNAL_STATUS 128

const gboolean rp_process_is_on_windows = FALSE;

GStrv
rp_process_start (char **argv)
{
  return g_strdupv (argv);
}

void
rp_process_bind_catalogues (const char *domain, const char *folder)
{
  bindtextdomain (domain, folder);
}

char *
rp_process_dup_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  return g_path_get_dirname (program != NULL ? program : "");
}

int
rp_process_get_id (void)
{
  return getpid ();
}

void
rp_process_hand_over (const char *name, char **argv, char **environment, GError **error)
{
  g_autofree char *folder = rp_process_dup_folder ();
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *shown = g_filename_display_name (path);
  int code;

  execve (path, argv, environment);
  code = errno;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", shown, g_strerror (code));
}

static void
detach_from_terminal (gpointer data)
{
  setsid ();
  prctl (PR_SET_PDEATHSIG, SIGINT);
}

GSubprocess *
rp_child_spawn (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  g_subprocess_launcher_take_stdout_fd (launcher, dup (STDERR_FILENO));
  g_subprocess_launcher_set_child_setup (launcher, detach_from_terminal, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, argv, error);
}

void
rp_child_stop (GSubprocess *child, RpStop how)
{
  static const int signals[RP_N_STOPS] = { SIGINT, SIGTERM, SIGKILL };
  const char *id = g_subprocess_get_identifier (child);

  if (id != NULL)
    kill (-(pid_t) g_ascii_strtoll (id, NULL, 10), signals[how]);
}

gboolean
rp_child_was_stopped_gently (GSubprocess *child)
{
  int number = g_subprocess_get_if_exited (child)
                 ? g_subprocess_get_exit_status (child) - SIGNAL_STATUS
                 : g_subprocess_get_term_sig (child);

  return number == SIGINT || number == SIGTERM;
}
