#include "hook/rp-entry.h"

#include <string.h>
#include <windows.h>

#include "shared/rp-protocol.h"

/* UnityPlayer.dll imports version.dll, and finds us under that name beside the executable. We take
 * the place of GetProcAddress() among its imports. version.def passes the real exports on.
 *
 * Doorstop wants that place too, may load after us, and gives up if it is taken. So we wait until
 * the player first loads a library, which it must do to get Mono, and then forward to Doorstop. */

BOOL WINAPI DllMain (HINSTANCE module, DWORD reason, void *reserved);

static HMODULE own_module;
static BYTE *player;
/* The system's, or that of a mod loader. */
static RpLookUp previous_look_up;

static bool
find_folder (char folder[RP_PATH_SIZE])
{
  wchar_t path[RP_PATH_SIZE];
  char *name;

  if (GetModuleFileNameW (own_module, path, RP_PATH_SIZE) == 0
      || WideCharToMultiByte (CP_UTF8, 0, path, -1, folder, RP_PATH_SIZE - sizeof RP_HOOK_FOLDER,
                              NULL, NULL)
           == 0
      || (name = strrchr (folder, '\\')) == NULL)
    return false;

  memcpy (name + 1, RP_HOOK_FOLDER, sizeof RP_HOOK_FOLDER);
  return true;
}

static void *
look_up (void *library, const char *name)
{
  void *ours = IS_INTRESOURCE (name)
                 ? NULL
                 : rp_entry_intercept (library, name, previous_look_up, find_folder);

  return ours != NULL ? ours : previous_look_up (library, name);
}

static void **
find_import (BYTE *module, const char *name)
{
  const IMAGE_NT_HEADERS *headers = (void *) (module + ((IMAGE_DOS_HEADER *) module)->e_lfanew);
  DWORD imports =
    headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;

  for (const IMAGE_IMPORT_DESCRIPTOR *library = (void *) (module + imports);
       imports != 0 && library->OriginalFirstThunk != 0; library++)
    {
      const ULONGLONG *names = (void *) (module + library->OriginalFirstThunk);

      for (size_t i = 0; names[i] != 0; i++)
        if (!IMAGE_SNAP_BY_ORDINAL (names[i])
            && strcmp ((const char *) ((IMAGE_IMPORT_BY_NAME *) (module + names[i]))->Name, name)
                 == 0)
          return (void **) (module + library->FirstThunk) + i;
    }

  return NULL;
}

static void
replace_import (BYTE *module, const char *name, void *function, void **previous)
{
  void **slot = find_import (module, name);
  DWORD protection;

  if (slot == NULL || !VirtualProtect (slot, sizeof *slot, PAGE_READWRITE, &protection))
    return;

  *previous = *slot;
  *slot = function;
  VirtualProtect (slot, sizeof *slot, protection, &protection);
}

static void (*previous_exit) (UINT);
static void (*at_exit) (void);

static void
wrapped_exit (UINT status)
{
  at_exit ();
  previous_exit (status);
}

/* By the time that a library hears of the end, Windows has killed the other threads, with whatever
 * locks they held. So this catches the program as it asks to end. */
void
rp_system_call_at_exit (void (*function) (void))
{
  at_exit = function;
  replace_import ((BYTE *) GetModuleHandleW (NULL), "ExitProcess", wrapped_exit,
                  (void **) &previous_exit);
}

static void
come_between (void)
{
  static LONG has_come;

  if (InterlockedExchange (&has_come, TRUE) == FALSE && rp_entry_arrive (find_folder))
    replace_import (player, "GetProcAddress", look_up, (void **) &previous_look_up);
}

/* The plain forms take only the name, and the calling convention lets them ignore the rest. */
#define WRAP(function)                                                                             \
  static HMODULE (*previous_##function) (const void *, HANDLE, DWORD);                             \
  static HMODULE wrapped_##function (const void *name, HANDLE file, DWORD flags)                   \
  {                                                                                                \
    come_between ();                                                                               \
    return previous_##function (name, file, flags);                                                \
  }
#define REPLACE(function)                                                                          \
  replace_import (player, #function, wrapped_##function, (void **) &previous_##function)

WRAP (LoadLibraryA)
WRAP (LoadLibraryW)
WRAP (LoadLibraryExA)
WRAP (LoadLibraryExW)

/* The folder's other programs, such as the crash handler, have no player. */
BOOL WINAPI
DllMain (HINSTANCE module, DWORD reason, void *reserved)
{
  if (reason != DLL_PROCESS_ATTACH)
    return TRUE;

  own_module = module;
  player = (BYTE *) GetModuleHandleW (L"UnityPlayer.dll");
  if (player != NULL)
    {
      REPLACE (LoadLibraryA);
      REPLACE (LoadLibraryW);
      REPLACE (LoadLibraryExA);
      REPLACE (LoadLibraryExW);
    }

  return TRUE;
}
