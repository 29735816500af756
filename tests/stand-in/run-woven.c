#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hook/mono/rp-weaver.h"

/* run-woven ASSEMBLY… -- ARGUMENT…
 *
 * Weaves and arms every method of the assemblies and runs the last, to try the weaver on code that
 * was not written for it. Prints the methods woven, the methods with none, and the gate's calls. */

#define MONO(name, result, ...) ((result (*) (__VA_ARGS__)) dlsym (mono, "mono_" #name))

static void *mono;
static const volatile uint8_t armed = true;
static size_t n_woven, n_left, n_calls;

static int32_t
gate (void)
{
  n_calls++;
  return 0;
}

static void
report (void)
{
  printf ("woven: %zu %zu %zu\n", n_woven, n_left, n_calls);
}

static void *
load_woven (const char *path)
{
  static char bytes[16 << 20];
  FILE *file = fopen (path, "rb");
  RpAssembly *assembly =
    file != NULL ? rp_assembly_open (bytes, fread (bytes, 1, sizeof bytes, file)) : NULL;
  uint32_t n_methods = assembly != NULL ? rp_assembly_count_methods (assembly) : 0;
  RpWeaveTarget *targets = calloc (n_methods + 1, sizeof *targets);
  RP_AUTO_BUFFER woven = { 0 };
  int status;
  void *image;

  for (uint32_t i = 0; i < n_methods; i++)
    targets[i] = (RpWeaveTarget){ i + 1, (int32_t) i, &armed, false };
  if (assembly == NULL || !rp_weave (assembly, targets, n_methods, &woven))
    abort ();

  for (uint32_t i = 0; i < n_methods; i++)
    *(targets[i].woven ? &n_woven : &n_left) += 1;

  free (targets);
  rp_assembly_close (assembly);
  fclose (file);

  image = MONO (image_open_from_data_with_name, void *, void *, uint32_t, int, int *, int,
                const char *) (woven.data, woven.size, true, &status, false, path);
  return MONO (assembly_load_from_full, void *, void *, const char *, int *, int) (image, path,
                                                                                   &status, false);
}

int
main (int argc, char **argv)
{
  void *domain, *assembly = NULL;
  int next = 1;

  setenv ("MONO_THREADS_SUSPEND", "preemptive", true);
  mono = dlopen ("libmonoboehm-2.0.so.1", RTLD_NOW | RTLD_GLOBAL);
  if (mono == NULL)
    return 1;

  MONO (config_parse, void, const char *) (NULL);
  domain = MONO (jit_init_version, void *, const char *, const char *) ("woven", "v4.0.30319");
  MONO (add_internal_call, void, const char *, const void *) (RP_GATE_NAME, (const void *) gate);

  for (; next < argc && strcmp (argv[next], "--") != 0; next++)
    assembly = load_woven (argv[next]);

  atexit (report);
  argv[next] = argv[next - 1];
  return MONO (jit_exec, int, void *, void *, int, char **) (domain, assembly, argc - next,
                                                             argv + next);
}
