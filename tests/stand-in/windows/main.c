#include <stdio.h>

#include "hook/system/rp-system.h"

__declspec(dllimport) int player_main (void);

/* The stub of Mono cannot play a level, so this stands for the hook's writing of a recording. */
static int
write_recording (void)
{
  FILE *file;

  rp_system_make_folder ("Reprise\\spool");
  file = rp_system_create_locked ("Reprise\\spool\\곡.part");
  if (file == NULL || fputs ("no run", file) < 0 || fflush (file) != 0)
    return 1;

  puts ("writing");
  fflush (stdout);
  getchar ();
  return !rp_system_sync (file)
         || !rp_system_rename ("Reprise\\spool\\곡.part", "Reprise\\spool\\곡.run");
}

int
main (int argc, char **argv)
{
  return argc > 1 ? write_recording () : player_main ();
}
