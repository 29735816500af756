#pragma once

#include <gio/gio.h>

#include "model/strip/rp-strip.h"

/* rp_strip_load() and rp_strip_save() off the main thread. */

void rp_strip_load_async (const char *path, GAsyncReadyCallback callback, gpointer user_data);
RpStrip *rp_strip_load_finish (GAsyncResult *result, GError **error);

/* A path beside the chart, or beside its zip, with `remark` in brackets after the name. */
char *rp_chart_suggest_copy_path (const char *chart_path, const char *remark);
/* The same for its stripped copy. */
char *rp_strip_suggest_path (const RpStrip *strip);
/* Overwrites any other file, as a file chooser has asked already. Gives the path. */
void rp_strip_save_async (RpStrip *strip, const RpStripOptions *options, const char *path,
                          gboolean overwrite_source, GAsyncReadyCallback callback,
                          gpointer user_data);
char *rp_strip_save_finish (GAsyncResult *result, GError **error);
