#pragma once

#include "render/overlay/rp-overlay.h"

/* Lengths are in pixels of a 1080p picture. */

#define RP_PANEL_COLOUR 0x12121c
#define RP_PANEL_ALPHA 0.8
#define RP_OVERLAY_ACCENT 0x8ab8ff

static inline void
rp_cairo_add_rounded_box (cairo_t *cr, double x, double y, double width, double height,
                          double radius)
{
  cairo_new_sub_path (cr);
  cairo_arc (cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc (cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

/* In autoplay, no hit has an error or a score that means anything. */
static inline gboolean
rp_overlay_is_played (const RpCanvas *canvas)
{
  const RpSeries *series = canvas->scene->series;

  return series->totals[series->n_points].n_counted > 0;
}

/* rp-cards.c: the countdown, the ending and the result. */
void rp_overlay_draw_cards (const RpCanvas *canvas);

/* rp-result-card.c. It is centred across the picture. */
#define RP_RESULT_CARD_WIDTH 840
double rp_result_card_measure_height (const RpAnalysis *analysis);
void rp_result_card_draw (const RpCanvas *canvas, double top, double unit, double alpha);
