#include "switches.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
has_word (const char *text, const char *name)
{
  char word[64];

  for (int length; text != NULL && sscanf (text, "%63s%n", word, &length) == 1; text += length)
    if (strcmp (word, name) == 0)
      return true;

  return false;
}

bool
is_switched_on (const char *name)
{
  FILE *file = fopen ("switches", "r");
  char text[1024];
  size_t size = file != NULL ? fread (text, 1, sizeof text - 1, file) : 0;

  if (file != NULL)
    fclose (file);

  text[size] = '\0';
  return has_word (text, name) || has_word (getenv ("RP_STAND_IN_SWITCHES"), name);
}
