#pragma once

#include "render/video/rp-render-options.h"

/* Presets for what a video is meant for. Each sets the same few options, and leaves the rest. */

typedef enum
{
  RP_PURPOSE_YOUTUBE,
  RP_PURPOSE_SHORT, /* upright, for phones */
  RP_PURPOSE_CHAT,
  RP_PURPOSE_GIF,
  RP_N_PURPOSES,
} RpPurpose;

/* As it is typed. */
const char *rp_purpose_get_name (RpPurpose purpose);
/* In any letter case. An unknown name is a G_OPTION_ERROR. */
gboolean rp_purpose_parse (const char *name, RpPurpose *purpose, GError **error);

void rp_purpose_apply (RpPurpose purpose, RpRenderOptions *options);
/* The one that would change nothing, or RP_N_PURPOSES. */
RpPurpose rp_purpose_recognise (const RpRenderOptions *options);
