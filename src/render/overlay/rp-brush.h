#pragma once

#include <pango/pangocairo.h>

#include "render/draw/rp-palette.h"
#include "render/overlay/rp-layout.h"

/* Draws one part of the overlay in a layout's style. Places are in the layout's lengths, from the
 * part's top left, and colours are 0xRRGGBBAA. It keeps the picture of each text and stamp. */

typedef struct
{
  const RpLayout *layout;
  guint32 accent;
  guint32 text;
  guint32 panel;
  double unit;  /* pixels for each length */
  double width; /* of the part */
  double height;

  /* These may change from frame to frame. */
  cairo_t *cr;
  PangoContext *fonts;
  double left; /* whole pixels */
  double top;

  GPtrArray *faces;
  GHashTable *stamps; /* a number to its cairo_surface_t */
} RpBrush;

typedef struct
{
  double size;
  guint32 colour;
  double align; /* 0 to start at x, and 1 to end there */
  double room;  /* the most that it may be wide, or 0 */
} RpLetters;

void rp_brush_init (RpBrush *self, const RpLayout *layout);
void rp_brush_clear (RpBrush *self);
/* It forgets its pictures. Call it whenever the layout's look has changed. */
void rp_brush_set_colours (RpBrush *self, const guint32 colours[RP_N_INKS]);
/* The same, unless nothing changes. */
void rp_brush_set_size (RpBrush *self, double unit, double width, double height);

static inline guint32
rp_rgba_fade (guint32 colour, double alpha)
{
  return (colour & ~0xffU) | (guint32) ((colour & 0xff) * CLAMP (alpha, 0, 1) + 0.5);
}

/* With at least this opacity. */
static inline guint32
rp_rgba_thicken (guint32 colour, guint8 least)
{
  return (colour & ~0xffU) | MAX (colour & 0xff, least);
}

gboolean rp_rgba_is_light (guint32 colour);
void rp_cairo_set_rgba (cairo_t *cr, guint32 colour);

/* Colours that can be read on its panel. */
guint32 rp_brush_get_dim (const RpBrush *self);
guint32 rp_brush_get_grade (const RpBrush *self, RpGrade grade);
/* Whether the panel is so clear that what lies on it needs an outline. */
gboolean rp_brush_is_bare (const RpBrush *self);

/* In pixels, with whole ones at the sides. It is at least one pixel each way. */
cairo_rectangle_t rp_brush_snap (const RpBrush *self, double x, double y, double width,
                                 double height);
/* Makes a rounded box the current path, shrunk by `inset` all round. */
void rp_brush_trace_box (const RpBrush *self, cairo_rectangle_t box, double radius, double inset);
void rp_brush_fill_box (const RpBrush *self, double x, double y, double width, double height,
                        guint32 colour);
/* The dark or light ground for such a box, if the panel is bare. */
void rp_brush_outline_box (const RpBrush *self, double x, double y, double width, double height);
/* With the layout's corners and border. */
void rp_brush_fill_panel (const RpBrush *self, double x, double y, double width, double height,
                          guint32 colour);

/* `y` is the middle of a capital. A text that lacks room is cut short. */
void rp_brush_draw_text (RpBrush *self, const char *text, RpLetters letters, double x, double y);
/* For a text that keeps changing, which it frees. It is put together from single characters, and
 * shrinks if it lacks room. */
void rp_brush_draw_figure (RpBrush *self, char *text, RpLetters letters, double x, double y);
/* It does not depend on the unit. */
double rp_brush_measure_text (const RpBrush *self, const char *text, double size);

/* A stamp is a picture that is painted once and put down often. `paint` gets a brush whose origin
 * is the stamp's. */
typedef void (*RpStampFunc) (RpBrush *brush, gconstpointer data);

typedef struct
{
  guint number; /* that no other stamp of the brush has */
  double width;
  double height;
  RpStampFunc paint;
  gconstpointer data;
  double bleed; /* how far it may reach past its size */
} RpStamp;

/* Makes it the source, with its origin at that place. */
void rp_brush_load_stamp (RpBrush *self, const RpStamp *stamp, double x, double y);
void rp_brush_draw_stamp (RpBrush *self, const RpStamp *stamp, double x, double y);
/* The stamp with the number 0, which is as large as the part. */
void rp_brush_draw_backdrop (RpBrush *self, RpStampFunc paint, gconstpointer data);
