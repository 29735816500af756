#pragma once

#include <gio/gio.h>

/* The user's preferences: one GSettings on a key file, for the main thread. The keys are in
 * data/io.github.reprise.Reprise.gschema.xml. */

/* Everyone who holds the settings shares one object. A change takes effect at once, and reaches the
 * file with rp_settings_save(). The window saves after every change. */
GSettings *rp_settings_dup (void);

/* Fails, naming the file, if it is damaged. The settings then show defaults in place of the user's
 * choices, so nothing that matters may act on them. */
gboolean rp_settings_check (GError **error);
/* Leaves a damaged file as it is, and fails. */
gboolean rp_settings_save (GSettings *settings, GError **error);

/* An action for each key, under the key's name. */
GSimpleActionGroup *rp_settings_create_actions (void);

/* For the keys that hold paths, which need not be UTF-8. */
char *rp_settings_dup_path (GSettings *settings, const char *key);
void rp_settings_set_path (GSettings *settings, const char *key, const char *path);

/* Reads a text straight from the file, which unlike GSettings starts no thread. NULL if unset. */
char *rp_settings_peek_string (const char *key);
