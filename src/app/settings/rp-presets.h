#pragma once

#include "model/strip/rp-strip-options.h"

/* A preset is a name for a set of effects to remove. The user's own are kept in the settings. */

/* rp_strip_options_parse() for a text that may also name the user's presets. */
gboolean rp_presets_parse (RpStripOptions *options, const char *text, GError **error);
/* The built-in ones, and then the user's. */
GStrv rp_presets_dup_names (void);
/* NULL `options` delete the preset. */
gboolean rp_presets_save (const char *name, const RpStripOptions *options, GError **error);
