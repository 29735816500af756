#include "platform/rp-file-manager.h"

#include "platform/windows/rp-windows-private.h"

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
