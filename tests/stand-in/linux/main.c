#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "../unity-player.h"

/* Like Unity's executable, this is linked to the player beside it, and only hands over. */
int
main (void)
{
  char folder[PATH_MAX] = "";

  if (readlink ("/proc/self/exe", folder, sizeof folder - 1) <= 0)
    return 1;

  *strrchr (folder, '/') = '\0';
  return chdir (folder) == 0 ? player_main () : 1;
}
