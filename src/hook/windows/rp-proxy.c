#include "hook/rp-entry.h"

#include <string.h>
#include <windows.h>

#include "hook/rp-protocol.h"

/* UnityPlayer.dll imports version.dll, and finds us under that name beside the executable. We take
 * the place of GetProcAddress() among its imports. version.def passes the real exports on. */

BOOL WINAPI DllMain (HINSTANCE module, DWORD reason, void *reserved);

static HMODULE own_module;
/* The system's, or that of a mod loader that came first. */
static RpLookUp previous_look_up;

bool
rp_entry_find_folder (char folder[RP_PATH_SIZE])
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
  void *ours = IS_INTRESOURCE (name) ? NULL : rp_entry_intercept (library, name, previous_look_up);

  return ours != NULL ? ours : previous_look_up (library, name);
}

static RpLookUp *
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
          return (RpLookUp *) (module + library->FirstThunk) + i;
    }

  return NULL;
}

/* The folder's other programs, such as the crash handler, have no player. */
BOOL WINAPI
DllMain (HINSTANCE module, DWORD reason, void *reserved)
{
  HMODULE player = reason == DLL_PROCESS_ATTACH ? GetModuleHandleW (L"UnityPlayer.dll") : NULL;
  RpLookUp *slot = player != NULL ? find_import ((BYTE *) player, "GetProcAddress") : NULL;
  DWORD protection;

  if (slot != NULL && VirtualProtect (slot, sizeof *slot, PAGE_READWRITE, &protection))
    {
      own_module = module;
      previous_look_up = *slot;
      *slot = look_up;
      VirtualProtect (slot, sizeof *slot, protection, &protection);
    }

  return TRUE;
}
