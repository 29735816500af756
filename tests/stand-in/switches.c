#include "switches.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
has_word (FILE *file, const char *name)
{
  char word[64];
  bool found = false;

  if (file == NULL)
    return false;

  while (!found && fscanf (file, "%63s", word) == 1)
    found = strcmp (word, name) == 0;

  fclose (file);
  return found;
}

bool
is_switched_on (const char *name)
{
  char *variable = getenv ("RP_STAND_IN_SWITCHES");

  return has_word (fopen ("switches", "r"), name)
         || (variable != NULL && has_word (fmemopen (variable, strlen (variable), "r"), name));
}
