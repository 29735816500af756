#include "cli/rp-cli.h"

#include <unistd.h>

#include "util/rp-file.h"
#include "util/rp-language.h"

/* Loading FFmpeg's libraries takes longer than most commands do. So reprise-cli has these in place
 * of the commands in media/, and reprise-media, which lies beside it, has the real ones. */

static RpExit
hand_over (const RpInvocation *invocation, GError **error)
{
  g_autofree char *program = rp_file_resolve ("/proc/self/exe");
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *other = g_build_filename (folder, "reprise-media", NULL);
  g_auto (GStrv) environment = rp_language_dup_environ_without_choice ();

  execve (other, invocation->argv, environment);
  rp_file_fail_with_errno (other, error);
  return RP_EXIT_FAILED;
}

#define HAND_OVER(name)                                                                            \
  RpExit rp_command_##name (const RpInvocation *, GError **) __attribute__ ((alias ("hand_over")))

/* NOLINTBEGIN(readability-redundant-declaration) */
HAND_OVER (convert);
HAND_OVER (render);
HAND_OVER (queue_list);
HAND_OVER (queue_run);
HAND_OVER (queue_cancel);
HAND_OVER (queue_retry);
HAND_OVER (queue_clear);
HAND_OVER (game_doctor);
HAND_OVER (game_install);
HAND_OVER (game_uninstall);
HAND_OVER (game_play);
HAND_OVER (game_record);
HAND_OVER (game_self_test);
/* NOLINTEND(readability-redundant-declaration) */
