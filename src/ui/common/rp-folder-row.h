#pragma once

#include <adwaita.h>

#include "ui/common/rp-video-settings.h"

G_BEGIN_DECLS

/* Shows the folder that videos go to, and lets the user choose another. */

#define RP_TYPE_FOLDER_ROW (rp_folder_row_get_type ())
G_DECLARE_FINAL_TYPE (RpFolderRow, rp_folder_row, RP, FOLDER_ROW, AdwActionRow)

void rp_folder_row_set_settings (RpFolderRow *self, RpVideoSettings *settings);

G_END_DECLS
