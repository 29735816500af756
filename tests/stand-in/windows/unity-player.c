#include <stdint.h>
#include <stdio.h>
#include <windows.h>

#include <winhttp.h>

/* Like Unity's player on Windows, this imports version.dll and winhttp.dll, and fetches Mono's
 * functions by name. */

#define GAME "A Dance of Fire and Ice_Data\\Managed\\Assembly-CSharp.dll"

typedef void *OpenImage (char *, uint32_t, int, int *, int, const char *);

static DWORD WINAPI
await_end_of_input (void *data)
{
  while (getchar () != EOF)
    ;
  return 0;
}

__declspec(dllexport) int player_main (void)
{
  static char bytes[1 << 20];
  HMODULE mono = LoadLibraryW (L"mono-2.0-bdwgc.dll");
  OpenImage *open_image = (void *) GetProcAddress (mono, "mono_image_open_from_data_with_name");
  void (*run_frame) (void) = (void *) GetProcAddress (mono, "run_frame");
  HANDLE reader = CreateThread (NULL, 0, await_end_of_input, NULL, 0, NULL);
  FILE *file = fopen (GAME, "rb");
  int status;

  open_image (bytes, fread (bytes, 1, sizeof bytes, file), TRUE, &status, FALSE, GAME);
  fclose (file);
  WinHttpCheckPlatform ();
  printf ("version %s\n", GetFileVersionInfoSizeW (L"kernel32.dll", NULL) > 0 ? "works" : "fails");
  fflush (stdout);

  while (WaitForSingleObject (reader, 5) == WAIT_TIMEOUT)
    run_frame ();
  return 0;
}
