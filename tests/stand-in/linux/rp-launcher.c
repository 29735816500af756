#include "../rp-launcher.h"

#include <sys/prctl.h>

/* The app looks there anyway. */
void
rp_launcher_adopt_home (void)
{
}

/* `env` stands where Steam puts its runtime. */
GStrv
rp_launcher_dup_command (const char *folder)
{
  g_autofree char *script = g_build_filename (folder, "Reprise", "run", NULL);
  g_autofree char *loader = g_build_filename (folder, "run.sh", NULL);
  g_autofree char *program = g_build_filename (folder, "ADanceOfFireAndIce", NULL);
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();

  if (g_file_test (script, G_FILE_TEST_EXISTS))
    g_strv_builder_add (command, script);
  if (g_file_test (loader, G_FILE_TEST_EXISTS))
    g_strv_builder_add (command, "./run.sh");
  g_strv_builder_add_many (command, "env", "LD_PRELOAD=", program, NULL);
  return g_strv_builder_end (command);
}

static void
die_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocess *
rp_launcher_spawn (GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, argv, error);
}
