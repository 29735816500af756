#include "app/settings/rp-language.h"
#include "cli/rp-cli.h"
#include "platform/rp-process.h"

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = rp_process_start (argv);

  rp_language_init ();
  return rp_cli_main (arguments, NULL);
}
