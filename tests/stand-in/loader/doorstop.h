#pragma once

#include <string.h>

/* A mod loader in Doorstop's manner. It takes the player's slot for looking up functions, and runs
 * an assembly of its own as soon as Mono has started. Each system's doorstop.c takes that slot, and
 * includes this after its native.h. */

#define TARGET MANAGED "UnityModManager/UnityModManager.dll"
#define MONO(name, result, ...) ((result (*) (__VA_ARGS__)) find_function (mono, "mono_" #name))

static void *mono;

static void *
start_mono (const char *name, const char *version)
{
  void *domain = MONO (jit_init_version, void *, const char *, const char *) (name, version);
  void *assembly = MONO (domain_assembly_open, void *, void *, const char *) (domain, TARGET);
  void *image = MONO (assembly_get_image, void *, void *) (assembly);
  void *type = MONO (class_from_name, void *, void *, const char *,
                     const char *) (image, "Doorstop", "Entrypoint");
  void *start =
    MONO (class_get_method_from_name, void *, void *, const char *, int) (type, "Start", 0);

  MONO (runtime_invoke, void *, void *, void *, void **, void **) (start, NULL, NULL, NULL);
  return domain;
}

/* NULL if the function is left as it is. */
static void *
find_wrapper (void *library, const char *name)
{
  if (strcmp (name, "mono_jit_init_version") != 0)
    return NULL;

  mono = library;
  return start_mono;
}
