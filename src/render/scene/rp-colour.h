#pragma once

#include <glib.h>

/* From 0 to 1, and not premultiplied. */
typedef struct
{
  float red, green, blue, alpha;
} RpColour;

/* Less than this changes no pixel. */
#define RP_LEAST_ALPHA (0.5 / 255)

/* From 0xRRGGBBAA. */
static inline RpColour
rp_colour_unpack (guint32 colour)
{
  return (RpColour){ (float) (colour >> 24) / 255, (float) (colour >> 16 & 0xff) / 255,
                     (float) (colour >> 8 & 0xff) / 255, (float) (colour & 0xff) / 255 };
}

static inline float
rp_channel_mix (float from, float to, double share)
{
  double mixed = from + (to - from) * share;

  return (float) CLAMP (mixed, 0, 1);
}

static inline RpColour
rp_colour_mix (RpColour from, RpColour to, double share)
{
  return (RpColour){ rp_channel_mix (from.red, to.red, share),
                     rp_channel_mix (from.green, to.green, share),
                     rp_channel_mix (from.blue, to.blue, share),
                     rp_channel_mix (from.alpha, to.alpha, share) };
}

static inline RpColour
rp_colour_multiply (RpColour a, RpColour b)
{
  return (RpColour){ a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha };
}

static inline RpColour
rp_colour_fade (RpColour colour, double opacity)
{
  colour.alpha = rp_channel_mix (0, colour.alpha, opacity);
  return colour;
}
