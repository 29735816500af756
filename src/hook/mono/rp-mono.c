#include "hook/mono/rp-mono.h"

#include <string.h>

#include "hook/system/rp-log.h"
#include "shared/rp-catalog.h"

RpMono rp_mono;

/* Unity's GC handles are addresses, which only the _v2 functions leave whole. */
static void *
look_up_newest (void *mono, const char *name, RpLookUp look_up)
{
  char newer[64];
  void *function;

  snprintf (newer, sizeof newer, "%s_v2", name);
  function = strstr (name, "gchandle") != NULL ? look_up (mono, newer) : NULL;
  return function != NULL ? function : look_up (mono, name);
}

bool
rp_mono_load (void *mono, RpLookUp look_up)
{
  static const struct
  {
    const char *name;
    void *slot;
  } functions[] = {
#define RP_LIST(result, name, parameters) { "mono_" #name, &rp_mono.name },
    RP_MONO_FUNCTIONS (RP_LIST)
#undef RP_LIST
  };

  for (size_t i = 0; i < RP_COUNT (functions); i++)
    {
      void *function = look_up_newest (mono, functions[i].name, look_up);

      if (function == NULL)
        {
          rp_log ("Mono lacks %s", functions[i].name);
          return false;
        }

      memcpy (functions[i].slot, &function, sizeof function);
    }

  return true;
}
