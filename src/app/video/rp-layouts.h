#pragma once

#include <gio/gio.h>

#include "render/overlay/rp-layout.h"

/* The overlay's layouts that the user can choose from: the shipped ones, and their own, which are
 * files in one folder. */

#define RP_LAYOUT_SETTING "layout"

/* The shipped ones first. One of the user's own goes by its file's name. */
GStrv rp_layouts_dup_names (void);
/* By one of those names in any letter case, or else by the path of a file. A text that is neither
 * is a G_OPTION_ERROR. */
gboolean rp_layouts_find (RpLayout *layout, const char *name_or_path, GError **error);

/* Whether the user has one of their own by this name. */
gboolean rp_layouts_is_own (const char *name);
/* `wanted`, with a number if a layout has that name. */
char *rp_layouts_dup_free_name (const char *wanted);
/* Saves it among the user's own. Its name may change to one that a file can have. A name that is
 * taken fails with G_IO_ERROR_EXISTS, unless `overwrite` is set. */
gboolean rp_layouts_save (RpLayout *layout, gboolean overwrite, GError **error);
/* Saves a copy of a file among them, under a name that is free. */
gboolean rp_layouts_import (RpLayout *layout, const char *path, GError **error);
gboolean rp_layouts_export (const RpLayout *layout, const char *path, GError **error);
gboolean rp_layouts_trash (const char *name, GError **error);

/* The window's choice, for the preview and for videos alike. */
RpLayout rp_layouts_get_chosen (GSettings *settings);
void rp_layouts_choose (GSettings *settings, const RpLayout *layout);
