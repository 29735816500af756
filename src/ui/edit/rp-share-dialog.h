#pragma once

#include <gtk/gtk.h>

#include "library/browse/rp-opened-run.h"

/* Asks what to include and where to put it, and writes the shared run. */
void rp_share_dialog_present (GtkWindow *window, RpOpenedRun *run);
