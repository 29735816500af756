#pragma once

#include <gio/gio.h>

/* Watches folders and emits "changed" shortly after a replay, a chart, a subfolder or a mounted
 * drive does. */

#define RP_TYPE_WATCHER (rp_watcher_get_type ())

G_DECLARE_FINAL_TYPE (RpWatcher, rp_watcher, RP, WATCHER, GObject)

RpWatcher *rp_watcher_new (void);

/* A folder that was not watched before counts as changed: files may have reached it since it was
 * listed. */
void rp_watcher_set_directories (RpWatcher *self, const char *const *directories);
