#include "app/settings/rp-language.h"
#include "cli/rp-cli.h"

int
main (int argc, char **argv)
{
  rp_language_init ();
  return rp_cli_main (argv, NULL);
}
