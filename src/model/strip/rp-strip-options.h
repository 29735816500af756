#pragma once

#include <glib.h>

#include "shared/rp-strip-switches.h"

G_BEGIN_DECLS

#define RP_STRIP_MIN_ZOOM 100
#define RP_STRIP_MAX_ZOOM 1000

typedef struct
{
  guint32 switches; /* a bit for each RpStripSwitch */
  int zoom;         /* for resetting the camera */
} RpStripOptions;

const char *rp_strip_switch_get_name (RpStripSwitch which);
const char *rp_strip_switch_get_label (RpStripSwitch which);
/* What it does, in a sentence or a list of event types. */
char *rp_strip_switch_dup_description (RpStripSwitch which);
/* The switch that an option brings with it; for any other, itself. */
RpStripSwitch rp_strip_switch_get_parent (RpStripSwitch which);

/* Reads switches, presets and "zoom=N", with commas between. A bad one is a G_OPTION_ERROR. */
gboolean rp_strip_options_parse (RpStripOptions *self, const char *text, GError **error);
char *rp_strip_options_to_string (const RpStripOptions *self);

/* The built-in ones, and then the user's. */
GStrv rp_strip_presets_dup_names (void);
gboolean rp_strip_preset_is_built_in (const char *name);
/* NULL `options` delete it. */
gboolean rp_strip_preset_save (const char *name, const RpStripOptions *options, GError **error);

G_END_DECLS
