#pragma once

#include <adwaita.h>

/* Shows the folder that videos go to, and lets the user choose another. */

#define RP_TYPE_FOLDER_ROW (rp_folder_row_get_type ())
G_DECLARE_FINAL_TYPE (RpFolderRow, rp_folder_row, RP, FOLDER_ROW, AdwActionRow)

/* Its two halves, for other widgets. The first keeps a text property showing the folder. */
void rp_video_folder_bind (gpointer widget, const char *property);
void rp_video_folder_choose_action (GtkWidget *widget, const char *name, GVariant *parameter);
