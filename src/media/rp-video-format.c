#include "media/rp-video-format.h"

#include <string.h>

static const char *const names[] = { "mp4", "mkv", "webm", "mov", [RP_VIDEO_GIF] = "gif" };

/* clang-format off */
G_DEFINE_QUARK (rp-media-error-quark, rp_media_error)
/* clang-format on */

const char *
rp_video_format_get_name (RpVideoFormat format)
{
  return names[format];
}

gboolean
rp_video_format_parse (const char *name, RpVideoFormat *format)
{
  for (*format = 0; *format < RP_N_VIDEO_FORMATS; ++*format)
    if (g_ascii_strcasecmp (name, names[*format]) == 0)
      return TRUE;

  return FALSE;
}

gboolean
rp_video_format_for_path (const char *path, RpVideoFormat *format)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && rp_video_format_parse (dot + 1, format);
}
