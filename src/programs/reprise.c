#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "app/settings/rp-language.h"
#include "cli/rp-cli.h"
#include "cli/rp-output.h"
#include "platform/rp-instance.h"
#include "platform/rp-process.h"
#include "ui/rp-application.h"

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (RpApplication) application = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = rp_process_start (argv);
  g_auto (GStrv) paths = NULL;
  gboolean show_version = FALSE;
  const GOptionEntry options[] = {
    { "version", 0, 0, G_OPTION_ARG_NONE, &show_version, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, N_ ("[FOLDER|FILE…]") },
    G_OPTION_ENTRY_NULL,
  };

  rp_language_init ();
  g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, _ ("Adds folders to the library, and opens replays."));

  if (!g_option_context_parse_strv (context, &arguments, &error))
    {
      rp_print_message ("%s", error->message);
      return RP_EXIT_USAGE;
    }

  if (show_version)
    {
      puts ("reprise " PACKAGE_VERSION);
      return RP_EXIT_DONE;
    }

  if (!gtk_init_check ())
    return rp_cli_stand_in_for_window (paths != NULL ? (const char *const *) paths
                                                     : (const char *const[]){ NULL });

  application = rp_application_new ();
  if (rp_instance_hand_over (G_APPLICATION (application), (const char *const *) paths))
    return RP_EXIT_DONE;

  return g_application_run (G_APPLICATION (application), argc, argv);
}
