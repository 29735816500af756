#include "cli/rp-cli.h"
#include "util/rp-language.h"

int
main (int argc, char **argv)
{
  rp_language_init ();
  return rp_cli_main (argv, rp_media_families);
}
