#include <stdio.h>
#include <string.h>

#include "hook/mono/rp-mono.h"
#include "hook/mono/rp-weaver.h"

/* Debian has no Mono for Windows. This one runs no code and has no classes: it saves the image that
 * it is given, and calls the gate as the first of the woven methods, scrLoader.Update, would. */

#define EXPORT __declspec(dllexport)

static RpGateFunc gate;

typedef void *Pointer;

#define STUB(result, name, parameters)                                                             \
  EXPORT Pointer mono_##name (void *first, void *second) { return answer (#name, first, second); }

static void *
answer (const char *function, void *first, void *second)
{
  FILE *file;

  if (strcmp (function, "add_internal_call") == 0 && strcmp (first, RP_GATE_NAME) == 0)
    gate = second;
  if (strcmp (function, "image_open_from_data_with_name") != 0)
    return NULL;

  file = fopen ("loaded.dll", "wb");
  fwrite (first, 1, (uint32_t) (uintptr_t) second, file);
  fclose (file);
  return first;
}

RP_MONO_FUNCTIONS (STUB)

EXPORT void
run_frame (void)
{
  void *loader = NULL;

  if (gate != NULL)
    gate (1, NULL, &loader, NULL, NULL, NULL, NULL, NULL);
}
