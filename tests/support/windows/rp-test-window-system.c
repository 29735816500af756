#include "rp-test-window-system.h"

#include <gdk/win32/gdkwin32.h>

#define DIALOG_CLASS L"#32770"

static HWND
get_handle (GtkWidget *widget)
{
  return gdk_win32_surface_get_handle (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

gulong
rp_test_get_xid (GtkWidget *widget)
{
  return HandleToULong (GetPropW (get_handle (widget), L"__wine_x11_whole_window"));
}

/* GTK 4.18 reports this whenever a Save dialog is used, and goes on. */
static gboolean
is_fatal_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return !g_str_has_prefix (message, "gtk_box_remove: assertion");
}

static void
log_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (is_fatal_cb (domain, level, message, data))
    g_log_default_handler (domain, level, message, data);
}

/* Wine would wait for a window manager to say so. */
void
rp_test_raise (GtkWidget *window)
{
  SetForegroundWindow (get_handle (window));
  /* GLib forgets it with each test. */
  g_test_log_set_fatal_handler (is_fatal_cb, NULL);
  g_log_set_handler ("Gtk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_cb, NULL);
}

/* The file chooser is the system's, and runs on a thread of its own. */
void
rp_test_save_as (const char *path)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  HWND chooser;

  rp_test_wait_for (IsWindowVisible (chooser = FindWindowW (DIALOG_CLASS, NULL)));
  g_assert_true (SetWindowTextW (FindWindowExW (chooser, NULL, L"Edit", NULL), wide));
  PostMessageW (chooser, WM_COMMAND, IDOK, 0);
  rp_test_wait_for (!IsWindow (chooser));
}

void
rp_test_choose_folder (const char *path)
{
  rp_test_save_as (path);
}
