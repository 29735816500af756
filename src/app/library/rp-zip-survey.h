#pragma once

#include <gio/gio.h>

/* The charts among which the user chooses when they open a zip: the main one first, and no backup
 * unless it is alone. A shared run has none, as the run is what opens. The error names the file. */
GStrv rp_zip_survey (const char *path, GError **error);
void rp_zip_survey_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
GStrv rp_zip_survey_finish (GAsyncResult *result, GError **error);
