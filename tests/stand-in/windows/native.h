#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include <winhttp.h>

/* What the stand-in's C needs of Windows. linux/native.h has the same names. */

#define MANAGED "A Dance of Fire and Ice_Data\\Managed\\"
#define DEBIAN_MONO "MonoBleedingEdge\\EmbedRuntime\\monoboehm.dll"
#define UNITY_MONO "MonoBleedingEdge\\EmbedRuntime\\mono-2.0-bdwgc.dll"

#define find_function(library, name) ((void *) GetProcAddress (library, name))

static inline void *
open_library (const char *name, int is_global)
{
  HMODULE library = LoadLibraryA (name);

  if (library == NULL)
    {
      fprintf (stderr, "%s: error %lu\n", name, GetLastError ());
      exit (1);
    }

  return library;
}

static inline void *
allocate_at (void *address, size_t size)
{
  return VirtualAlloc (address, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

/* Like Unity's player, this one imports version.dll and winhttp.dll, and needs them to work. The
 * class libraries lie beside the game's code. */
static inline void
prepare_system (void *mono)
{
  void (*set_assemblies_path) (const char *) = find_function (mono, "mono_set_assemblies_path");
  wchar_t wide[1024];
  char path[4 * ARRAYSIZE (wide)];

  if (GetFileVersionInfoSizeW (L"kernel32.dll", NULL) == 0 || !WinHttpCheckPlatform ())
    abort ();

  GetFullPathNameW (L"" MANAGED, ARRAYSIZE (wide), wide, NULL);
  WideCharToMultiByte (CP_UTF8, 0, wide, -1, path, sizeof path, NULL, NULL);
  set_assemblies_path (path);
  SetEnvironmentVariableA ("MONO_THREADS_SUSPEND", "preemptive");
}
