#include "rp-test-system.h"

#include <signal.h>

void
rp_test_prepare_system (void)
{
}

char *
rp_test_dup_host_path (const char *path)
{
  return g_strdup (path);
}

char *
rp_test_dup_trash_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "Trash", "files", NULL);
}

void
rp_test_interrupt (GSubprocess *process)
{
  g_subprocess_send_signal (process, SIGINT);
}

void
rp_test_die (void)
{
  raise (SIGKILL);
}

gboolean
rp_test_was_killed (GSubprocess *process)
{
  return g_subprocess_get_if_signaled (process) && g_subprocess_get_term_sig (process) == SIGKILL;
}
