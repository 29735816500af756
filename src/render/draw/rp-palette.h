#pragma once

#include <cairo.h>

#include "model/analysis/rp-judgement.h"

/* Colours are 0xRRGGBB. resources/style.css repeats the grades' colours for text. */
typedef struct
{
  guint32 background;
  guint32 foreground;
  guint32 accent;
  guint32 bookmark;
  guint32 grades[RP_N_GRADES];
  double band_strength; /* how much of a grade's colour its window gets */
} RpPalette;

const RpPalette *rp_palette_get (gboolean dark);

/* `colour` over the background, made opaque, which is several times faster to fill. */
guint32 rp_palette_tint (const RpPalette *self, guint32 colour, double strength);

void rp_cairo_set_colour (cairo_t *cr, guint32 colour, double alpha);
/* These paint the current path, and clear it. */
void rp_cairo_fill (cairo_t *cr, guint32 colour, double alpha);
void rp_cairo_stroke (cairo_t *cr, double width, guint32 colour, double alpha);

/* Makes an error of any status but success. */
gboolean rp_cairo_check (cairo_status_t status, GError **error);

/* A cairo_write_func_t for a GByteArray. */
cairo_status_t rp_cairo_append_to_array (void *array, const guint8 *data, guint size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
