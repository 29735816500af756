#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The user's settings.ini. Each part of the program has a group in it, and keeps the rest. */

/* Empty if there is no file. Errors name the file. */
GKeyFile *rp_settings_file_load (GError **error);
gboolean rp_settings_file_save (GKeyFile *file, GError **error);
char *rp_settings_file_dup_path (void);

G_END_DECLS
