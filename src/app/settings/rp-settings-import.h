#pragma once

#include <glib.h>

#define RP_SETTINGS_GROUP "settings"

/* Reprise 0.1 kept its settings in settings.ini, video.json and presets.json. This reads those in
 * `folder` into the key file that GSettings uses, and leaves them on disk. */
gboolean rp_settings_import (GKeyFile *settings, const char *folder, GError **error);
