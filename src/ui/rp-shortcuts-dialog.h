#pragma once

#include <adwaita.h>

/* Lists the keyboard shortcuts in one column. GTK's own window has two, which a small screen cannot
 * hold. */

#define RP_TYPE_SHORTCUTS_DIALOG (rp_shortcuts_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RpShortcutsDialog, rp_shortcuts_dialog, RP, SHORTCUTS_DIALOG, AdwWindow)

void rp_shortcuts_dialog_present (GtkWindow *parent);
