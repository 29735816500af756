#pragma once

#include <gio/gio.h>

/* Runs a program that writes a raw capture, until it ends or Ctrl+C stops it, and shows how the
 * file grows. Fails if the program does; whether the file is whole is not looked at. */
gboolean rp_capture_host_run (const char *const *command, const char *raw_path, GError **error);
