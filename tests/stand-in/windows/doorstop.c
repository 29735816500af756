#include "native.h"

#include "../loader/doorstop.h"

/* The mod loader for Windows, which the player imports as winhttp.dll. It gives up silently if
 * another library has changed the player's slot for GetProcAddress(). */

BOOL WINAPI
WinHttpCheckPlatform (void)
{
  return TRUE;
}

static void *
look_up (void *library, const char *name)
{
  void *wrapper = IS_INTRESOURCE (name) ? NULL : find_wrapper (library, name);

  return wrapper != NULL ? wrapper : find_function (library, name);
}

static void
take_slot (char *player)
{
  IMAGE_NT_HEADERS *headers = (void *) (player + ((IMAGE_DOS_HEADER *) player)->e_lfanew);
  IMAGE_DATA_DIRECTORY *imports =
    &headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT];
  DWORD protection;

  for (IMAGE_IMPORT_DESCRIPTOR *library = (void *) (player + imports->VirtualAddress);
       library->Name != 0; library++)
    for (void **slot = (void *) (player + library->FirstThunk); *slot != NULL; slot++)
      if (*slot == (void *) GetProcAddress (GetModuleHandleW (L"kernel32.dll"), "GetProcAddress")
          && VirtualProtect (slot, sizeof *slot, PAGE_READWRITE, &protection))
        {
          *slot = look_up;
          VirtualProtect (slot, sizeof *slot, protection, &protection);
        }
}

BOOL WINAPI
DllMain (HINSTANCE self, DWORD reason, void *reserved)
{
  HMODULE player = GetModuleHandleW (L"UnityPlayer.dll");

  if (reason == DLL_PROCESS_ATTACH && player != NULL)
    take_slot ((char *) player);

  return TRUE;
}
