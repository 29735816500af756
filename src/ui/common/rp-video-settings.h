#pragma once

#include <gio/gio.h>

#include "render/video/rp-render-options.h"

G_BEGIN_DECLS

/* What the user last chose for the preview, renders and conversions, kept in video.json. As an
 * action group it has a switch "show-NAME" for each part of the scene, which holds for preview and
 * video alike, "hear-song", "hear-hits" and "hear-keyboard" for the preview, and
 * "use-graphics-card" and "use-deterministic-clock" for renders. */

#define RP_TYPE_VIDEO_SETTINGS (rp_video_settings_get_type ())
G_DECLARE_FINAL_TYPE (RpVideoSettings, rp_video_settings, RP, VIDEO_SETTINGS, GSimpleActionGroup)

RpVideoSettings *rp_video_settings_new (void);

RpSceneParts rp_video_settings_get_hidden (RpVideoSettings *self);
RpSounds rp_video_settings_get_sounds (RpVideoSettings *self);

/* The range, the keyboard audio and the effects to remove are asked anew for each video. */
RpRenderOptions rp_video_settings_get_render (RpVideoSettings *self);
void rp_video_settings_set_render (RpVideoSettings *self, const RpRenderOptions *options);

RpVideoFormat rp_video_settings_get_conversion (RpVideoSettings *self);
void rp_video_settings_set_conversion (RpVideoSettings *self, RpVideoFormat format);

/* For results of either kind. Setting it emits "folder-changed". */
const char *rp_video_settings_get_folder (RpVideoSettings *self);
void rp_video_settings_set_folder (RpVideoSettings *self, const char *path);

G_END_DECLS
