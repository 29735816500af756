#include "platform/rp-instance.h"

#include <windows.h>

#include "platform/rp-files.h"

/* GLib's own way needs a D-Bus daemon. That can outlive us, and then keeps the installer from
 * replacing our files. So an unseen window takes the paths, one on each line. */

#define CLASS_NAME L"RepriseInstance"
#define PATIENCE_MS 5000

static void
open_cb (gpointer data)
{
  g_autofree char *text = data;
  g_auto (GStrv) paths = g_strsplit (text, "\n", -1);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (char **path = paths; *path != NULL && **path != '\0'; path++)
    g_ptr_array_add (files, g_file_new_for_path (*path));

  if (files->len > 0)
    g_application_open (g_application_get_default (), (GFile **) files->pdata, (int) files->len,
                        "");
  else
    g_application_activate (g_application_get_default ());
}

static LRESULT CALLBACK
message_cb (HWND window, UINT message, WPARAM sender, LPARAM parameter)
{
  const COPYDATASTRUCT *letter = (gpointer) parameter; /* NOLINT(performance-no-int-to-ptr) */

  if (message != WM_COPYDATA)
    return DefWindowProcW (window, message, sender, parameter);

  g_idle_add_once (open_cb, g_strndup (letter->lpData, letter->cbData));
  return TRUE;
}

static gboolean
send_paths (HWND window, const char *const *paths)
{
  g_autoptr (GString) text = g_string_new (NULL);
  DWORD_PTR answer = FALSE;

  for (; paths != NULL && *paths != NULL; paths++)
    {
      g_autofree char *whole = g_canonicalize_filename (*paths, NULL);

      g_string_append_printf (text, "%s\n", whole);
    }

  /* Only the program that the user has just started may bring a window to the front. */
  AllowSetForegroundWindow (ASFW_ANY);
  SendMessageTimeoutW (window, WM_COPYDATA, 0,
                       (LPARAM) & (COPYDATASTRUCT){ .cbData = text->len + 1, .lpData = text->str },
                       SMTO_ABORTIFHUNG, PATIENCE_MS, &answer);
  return answer == TRUE;
}

gboolean
rp_instance_hand_over (GApplication *application, const char *const *paths)
{
  /* A Reprise with another library is another instance. */
  g_autofree char *folder = rp_file_resolve (g_get_user_data_dir ());
  g_autofree wchar_t *title = g_utf8_to_utf16 (folder, -1, NULL, NULL, NULL);
  HWND other = FindWindowExW (HWND_MESSAGE, NULL, CLASS_NAME, title);

  if (other != NULL && send_paths (other, paths))
    return TRUE;

  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_application_set_default (application);
  RegisterClassW (&(WNDCLASSW){ .lpfnWndProc = message_cb, .lpszClassName = CLASS_NAME });
  CreateWindowW (CLASS_NAME, title, 0, 0, 0, 0, 0, HWND_MESSAGE, NULL, NULL, NULL);
  return FALSE;
}
