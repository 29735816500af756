#pragma once

#include <gio/gio.h>

/* Asks the desktop's file manager to point at a file. The finish says whether it did. */
void rp_file_manager_show_async (const char *path, GAsyncReadyCallback callback, gpointer data);
gboolean rp_file_manager_show_finish (GAsyncResult *result);

/* Hands a link, such as steam://…, to the program that the desktop has for it. */
gboolean rp_desktop_open_link (const char *uri, GAppLaunchContext *context, GError **error);
