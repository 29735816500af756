#include "platform/rp-file-manager.h"

#include "platform/windows/rp-windows-private.h"

#include <shellapi.h>
#include <shlobj.h>

static void
show_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  HRESULT started = CoInitializeEx (NULL, COINIT_APARTMENTTHREADED);
  ITEMIDLIST *item = ILCreateFromPathW (path);

  g_task_return_boolean (task,
                         item != NULL && SUCCEEDED (SHOpenFolderAndSelectItems (item, 0, NULL, 0)));
  ILFree (item);
  if (SUCCEEDED (started))
    CoUninitialize ();
}

void
rp_file_manager_show_async (const char *path, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);

  g_task_set_task_data (task, rp_windows_dup_wide_path (path), g_free);
  g_task_run_in_thread (task, show_in_thread);
}

gboolean
rp_file_manager_show_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}

/* GLib would guess at the program from the registry. This asks Windows itself. */
gboolean
rp_desktop_open_link (const char *uri, GAppLaunchContext *context, GError **error)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (uri, -1, NULL, NULL, NULL);
  SHELLEXECUTEINFOW request = {
    .cbSize = sizeof request,
    .fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC,
    .lpFile = wide,
    .nShow = SW_SHOWNORMAL,
  };

  return rp_windows_check (ShellExecuteExW (&request), error);
}
