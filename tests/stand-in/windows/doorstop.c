#include <stdio.h>
#include <string.h>
#include <windows.h>

/* A mod loader in Doorstop's manner, as winhttp.dll. It takes the player's slot for
 * GetProcAddress(), and gives up silently if another library has changed that slot. */

__declspec(dllexport) BOOL WINAPI WinHttpCheckPlatform (void) { return TRUE; }

/* The stub of Mono runs no code, so seeing the player ask for it stands for loading the mods. */
static FARPROC WINAPI
look_up (HMODULE library, const char *name)
{
  if (!IS_INTRESOURCE (name) && strcmp (name, "mono_image_open_from_data_with_name") == 0)
    {
      puts ("doorstop loaded");
      fflush (stdout);
    }

  return GetProcAddress (library, name);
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
