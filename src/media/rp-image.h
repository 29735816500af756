#pragma once

#include <gio/gio.h>

#include "media/rp-pixels.h"

/* Decodes still pictures: PNG, JPEG, WebP, BMP, and a GIF's first frame. */

#define RP_IMAGE_MAX_PIXELS ((gint64) 8192 * 8192)

/* A picture past the limit is refused before its pixels are decoded. One with a side above
 * `max_side` is shrunk to that; `width` and `height` are the size that it has in the file. Free the
 * pixels with g_free(). */
gboolean rp_image_load (const char *path, int max_side, RpPicture *picture, int *width, int *height,
                        GError **error);
/* Finds that size without decoding the pixels. */
gboolean rp_image_measure (const char *path, int *width, int *height);
