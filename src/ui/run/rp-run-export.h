#pragma once

#include <gtk/gtk.h>

#include "ui/player/rp-playhead.h"

G_BEGIN_DECLS

/* Asks where to save the visible graph ("png" or "svg") or the hits ("csv"), writes the file off
 * the main thread and says how it went. */
void rp_run_export (GtkWidget *asker, RpPlayhead *playhead, const char *replay_path,
                    const char *extension);

G_END_DECLS
