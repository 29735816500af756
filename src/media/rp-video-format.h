#pragma once

#include "util/rp-batch.h"

typedef enum
{
  RP_VIDEO_MP4,
  RP_VIDEO_MKV,
  RP_VIDEO_WEBM,
  RP_VIDEO_MOV,
  RP_N_VIDEO_FORMATS,
  RP_VIDEO_GIF = RP_N_VIDEO_FORMATS, /* for renders only; it is no container to convert to */
} RpVideoFormat;

#define RP_VIDEO_MAX_WIDTH 7680
#define RP_VIDEO_MAX_HEIGHT 4320
/* Browsers slow down a GIF whose frames last less than a fiftieth of a second. */
#define RP_GIF_MAX_FPS 50

/* Sound is mixed as stereo floats at this rate. */
#define RP_MIX_RATE 48000

#define RP_MEDIA_ERROR (rp_media_error_quark ())

typedef enum
{
  RP_MEDIA_ERROR_FAILED,
  RP_MEDIA_ERROR_DAMAGED,
  RP_MEDIA_ERROR_OVER_LIMIT,
} RpMediaError;

GQuark rp_media_error_quark (void);

/* Its extension, without the dot. */
const char *rp_video_format_get_name (RpVideoFormat format);
/* In any letter case. These two know no GIF. */
gboolean rp_video_format_parse (const char *name, RpVideoFormat *format);
gboolean rp_video_format_for_path (const char *path, RpVideoFormat *format);
