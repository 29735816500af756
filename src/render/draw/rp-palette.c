#include "render/draw/rp-palette.h"

#include <glib/gi18n.h>
#include <math.h>

#include "media/rp-video-format.h"
#include "util/rp-error.h"

static const RpPalette light_palette = {
  .background = 0xffffff,
  .foreground = 0x2e2e33,
  .accent = 0x1c71d8,
  .bookmark = 0x9141ac,
  .grades = { [RP_GRADE_NONE] = 0x5e7fa8,
              [RP_GRADE_PURE] = 0x1f9d5b,
              [RP_GRADE_NEAR] = 0xd19a00,
              [RP_GRADE_FAR] = 0xe66100,
              [RP_GRADE_MISS] = 0xd7202b },
  .band_strength = 0.11,
};

static const RpPalette dark_palette = {
  .background = 0x1e1e1e,
  .foreground = 0xf2f2f2,
  .accent = 0x78aeed,
  .bookmark = 0xdc8add,
  .grades = { [RP_GRADE_NONE] = 0x9db8d9,
              [RP_GRADE_PURE] = 0x57e389,
              [RP_GRADE_NEAR] = 0xf8e45c,
              [RP_GRADE_FAR] = 0xffa348,
              [RP_GRADE_MISS] = 0xff6b61 },
  .band_strength = 0.10,
};

const RpPalette *
rp_palette_get (gboolean dark)
{
  return dark ? &dark_palette : &light_palette;
}

guint32
rp_palette_tint (const RpPalette *self, guint32 colour, double strength)
{
  guint32 mixed = 0;

  for (guint shift = 0; shift < 24; shift += 8)
    mixed |= (guint32) lround ((colour >> shift & 0xff) * strength
                               + (self->background >> shift & 0xff) * (1 - strength))
             << shift;

  return mixed;
}

void
rp_cairo_set_colour (cairo_t *cr, guint32 colour, double alpha)
{
  cairo_set_source_rgba (cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0, alpha);
}

void
rp_cairo_stroke (cairo_t *cr, double width, guint32 colour, double alpha)
{
  cairo_set_line_width (cr, width);
  rp_cairo_set_colour (cr, colour, alpha);
  cairo_stroke (cr);
}

void
rp_cairo_fill (cairo_t *cr, guint32 colour, double alpha)
{
  rp_cairo_set_colour (cr, colour, alpha);
  cairo_fill (cr);
}

gboolean
rp_cairo_check (cairo_status_t status, GError **error)
{
  return status == CAIRO_STATUS_SUCCESS
         || rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                     _ ("The picture cannot be drawn: %s"), cairo_status_to_string (status));
}

cairo_status_t
rp_cairo_append_to_array (void *array, const guint8 *data, guint size)
{
  g_byte_array_append (array, data, size);
  return CAIRO_STATUS_SUCCESS;
}
