#pragma once

#include "app/settings/rp-settings.h"
#include "render/video/rp-render-options.h"

/* What the user last chose for the preview, renders and conversions, as the settings keep it. */

/* The parts whose "show-" keys are off, in the preview and in videos alike. */
RpSceneParts rp_video_choices_get_hidden (GSettings *settings);
/* The sounds whose "hear-" keys are on, in the preview. */
RpSounds rp_video_choices_get_sounds (GSettings *settings);

/* The range, the keyboard audio and the effects to remove are not kept, but asked each time. */
RpRenderOptions rp_video_choices_get_render (GSettings *settings);
void rp_video_choices_set_render (GSettings *settings, const RpRenderOptions *options);

/* Another song file and the song's offset are kept for the last level that was given either. For
 * any other level, `mix` stays as it is. */
void rp_video_choices_get_song (GSettings *settings, const RpAnalysis *analysis, RpMix *mix);
void rp_video_choices_set_song (GSettings *settings, const RpAnalysis *analysis, const RpMix *mix);

/* For results of either kind. */
char *rp_video_choices_dup_folder (GSettings *settings);
