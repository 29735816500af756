#include "platform/rp-file-manager.h"

void
rp_file_manager_show_async (const char *path, GAsyncReadyCallback callback, gpointer data)
{
  GDBusConnection *bus = g_application_get_dbus_connection (g_application_get_default ());
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  if (bus != NULL)
    g_dbus_connection_call (bus, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1",
                            "org.freedesktop.FileManager1", "ShowItems",
                            g_variant_new_parsed ("([%s], '')", uri), NULL, G_DBUS_CALL_FLAGS_NONE,
                            -1, NULL, callback, data);
  else
    g_task_report_new_error (NULL, callback, data, NULL, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
                             "There is no session bus");
}

gboolean
rp_file_manager_show_finish (GAsyncResult *result)
{
  g_autoptr (GObject) bus = g_async_result_get_source_object (result);
  g_autoptr (GVariant) reply =
    bus != NULL ? g_dbus_connection_call_finish (G_DBUS_CONNECTION (bus), result, NULL) : NULL;

  return reply != NULL;
}

gboolean
rp_desktop_open_link (const char *uri, GAppLaunchContext *context, GError **error)
{
  return g_app_info_launch_default_for_uri (uri, context, error);
}
