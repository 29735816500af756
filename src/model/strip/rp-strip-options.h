#pragma once

#include <glib.h>

#include "shared/rp-strip-switches.h"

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
/* Some switches extend another, as reset-camera does camera. Returns that one, or `which`. */
RpStripSwitch rp_strip_switch_get_parent (RpStripSwitch which);

/* Reads switches, built-in presets and "zoom=N", with commas between. A bad one is a
 * G_OPTION_ERROR. */
gboolean rp_strip_options_parse (RpStripOptions *self, const char *text, GError **error);
/* `presets` are the user's: an a{ss} of names and texts. */
gboolean rp_strip_options_parse_with_presets (RpStripOptions *self, const char *text,
                                              GVariant *presets, GError **error);
char *rp_strip_options_to_string (const RpStripOptions *self);

void rp_strip_add_built_in_preset_names (GStrvBuilder *names);
