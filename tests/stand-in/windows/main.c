#include <windows.h>

#include "../unity-player.h"

/* Like Unity's executable, this is linked to the player beside it, and only hands over. */
int
main (void)
{
  wchar_t folder[1024] = L"";

  if (GetModuleFileNameW (NULL, folder, ARRAYSIZE (folder)) == 0)
    return 1;

  /* Wine gives even a window's program the tests' console, and their Ctrl+C is meant for the app.
   */
  SetConsoleCtrlHandler (NULL, TRUE);

  *wcsrchr (folder, '\\') = '\0';
  /* Its C library is linked in, so it is this file that imports ExitProcess(). */
  ExitProcess (SetCurrentDirectoryW (folder) ? player_main () : 1);
}
