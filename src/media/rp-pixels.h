#pragma once

#include <glib.h>

/* Native-endian 0xAARRGGBB with the colours premultiplied, as Cairo has them. */
typedef struct
{
  guint32 *pixels;
  int width;
  int height;
  gssize stride; /* in pixels; negative if the bottom row comes first in memory */
} RpPicture;

/* Averages squares of `factor` pixels a side. */
void rp_picture_shrink (const RpPicture *from, int factor, const RpPicture *to);

/* To limited-range BT.709, with chroma halved both ways. The sides must be even. */
void rp_picture_to_i420 (const RpPicture *self, guint8 *const planes[3], const int strides[3]);

/* To bytes of blue, green, red and alpha, no longer premultiplied. */
void rp_picture_to_bgra (const RpPicture *self, guint8 *bytes);

/* From bytes of red, green, blue and an alpha that is ignored. */
void rp_pixels_from_rgba (const guint32 *rgba, int count, guint32 *pixels);

/* Lays a round light over the picture, quicker than Cairo does through a mask. At a share
 * r of the radius from its centre, it has (1 - r²)² of the alpha of `argb`, which is not
 * premultiplied. */
void rp_picture_add_glow (const RpPicture *self, double x, double y, double radius, guint32 argb);
