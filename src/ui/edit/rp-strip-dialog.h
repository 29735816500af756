#pragma once

#include <adwaita.h>

/* Removes effects from a chart. */

#define RP_TYPE_STRIP_DIALOG (rp_strip_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RpStripDialog, rp_strip_dialog, RP, STRIP_DIALOG, AdwWindow)

/* Once the chart has been read. */
void rp_strip_dialog_present (GtkWidget *asker, const char *chart_path);
