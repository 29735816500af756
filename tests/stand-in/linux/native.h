#pragma once

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* What the stand-in's C needs of Linux. windows/native.h has the same names. They are inline, so
 * that each library calls the system through imports of its own. */

#define MANAGED "ADanceOfFireAndIce_Data/Managed/"
#define DEBIAN_MONO "libmonoboehm-2.0.so.1"
#define UNITY_MONO "./ADanceOfFireAndIce_Data/MonoBleedingEdge/x86_64/libmonobdwgc-2.0.so"

#define find_function dlsym

static inline void *
open_library (const char *name, int is_global)
{
  void *library = dlopen (name, RTLD_NOW | (is_global ? RTLD_GLOBAL : 0));

  if (library == NULL)
    {
      fprintf (stderr, "%s\n", dlerror ());
      exit (1);
    }

  return library;
}

static inline void *
allocate_at (void *address, size_t size)
{
  return mmap (address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/* Comes before Mono is started. */
static inline void
prepare_system (void *mono)
{
  setenv ("MONO_THREADS_SUSPEND", "preemptive", 1);
}
