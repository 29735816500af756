#pragma once

#include "media/rp-video-writer.h"

G_BEGIN_DECLS

/* The part of a pipeline that encodes raw video. `name` receives what the encoder is called. The
 * graphics card is used if a few frames of this very kind get through it. */
char *rp_encoder_choose (const RpVideoSpec *spec, const char **name);

/* The caps of that raw video. */
char *rp_video_spec_dup_caps (const RpVideoSpec *spec);

G_END_DECLS
