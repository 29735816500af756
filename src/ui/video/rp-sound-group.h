#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"
#include "render/video/rp-render-options.h"

/* Asks which sounds a video should have, and how loud. It emits "changed". */

#define RP_TYPE_SOUND_GROUP (rp_sound_group_get_type ())
G_DECLARE_FINAL_TYPE (RpSoundGroup, rp_sound_group, RP, SOUND_GROUP, AdwPreferencesGroup)

/* `run` is NULL for a video of each of several runs. */
void rp_sound_group_fill (RpSoundGroup *self, const RpRenderOptions *options,
                          const RpOpenedRun *run);
/* Sets the sounds and the mix. */
void rp_sound_group_read (RpSoundGroup *self, RpRenderOptions *options);
/* Offers only what the source and the format allow. */
void rp_sound_group_follow (RpSoundGroup *self, const RpRenderOptions *options);
