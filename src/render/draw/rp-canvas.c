#include "render/level/rp-scene-painter-private.h"

#include <math.h>

#define FONT "Cantarell, Sans Bold"
#define OUTLINE_SHARE 0.09

static void
set_text (RpScenePainter *self, const char *text, double size, double max_width)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (FONT);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_font_description_set_absolute_size (font, MAX (size, 1) * PANGO_SCALE);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (self->layout, attributes);
  pango_layout_set_font_description (self->layout, font);
  pango_layout_set_auto_dir (self->layout, FALSE);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (self->layout, max_width > 0 ? pango_units_from_double (max_width) : -1);
  pango_layout_set_text (self->layout, text, -1);
}

static cairo_surface_t *
draw_lettering (RpScenePainter *self, const char *text, RpLettering lettering)
{
  int outline = lettering.is_outlined ? (int) ceil (lettering.size * OUTLINE_SHARE) : 0;
  g_autoptr (cairo_t) cr = NULL;
  cairo_surface_t *picture;
  int width, height;

  set_text (self, text, lettering.size, lettering.max_width);
  pango_layout_get_pixel_size (self->layout, &width, &height);
  picture =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width + 2 * outline + 1, height + 2 * outline);
  cr = cairo_create (picture);

  if (lettering.is_outlined)
    {
      cairo_move_to (cr, outline, outline);
      pango_cairo_layout_path (cr, self->layout);
      cairo_set_line_width (cr, 2 * lettering.size * OUTLINE_SHARE);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      rp_cairo_set_colour (cr, 0x000000, 0.8);
      cairo_stroke (cr);
    }

  cairo_move_to (cr, outline, outline);
  rp_cairo_set_colour (cr, lettering.colour, 1);
  pango_cairo_show_layout (cr, self->layout);
  return picture;
}

cairo_surface_t *
rp_scene_painter_letter (RpScenePainter *self, const char *text, RpLettering lettering)
{
  g_autofree char *key =
    g_strdup_printf ("%d %d %x %d %s", (int) (lettering.size * 16), (int) lettering.max_width,
                     lettering.colour, lettering.is_outlined, text);
  cairo_surface_t *picture = g_hash_table_lookup (self->letterings, key);

  if (picture == NULL)
    {
      picture = draw_lettering (self, text, lettering);
      g_hash_table_insert (self->letterings, g_steal_pointer (&key), picture);
    }

  return picture;
}

void
rp_scene_frame_place (const RpSceneFrame *frame, cairo_surface_t *picture, double x, double y,
                      double x_align, double alpha)
{
  cairo_set_source_surface (frame->cr, picture,
                            round (x - cairo_image_surface_get_width (picture) * x_align),
                            round (y - cairo_image_surface_get_height (picture) / 2.0));
  cairo_paint_with_alpha (frame->cr, alpha);
}

void
rp_scene_frame_write (const RpSceneFrame *frame, char *text, double size, double x, double y,
                      double x_align, double alpha)
{
  int width, height;

  set_text (frame->painter, text, size, 0);
  pango_layout_get_pixel_size (frame->painter->layout, &width, &height);
  cairo_move_to (frame->cr, round (x - width * x_align), round (y - height / 2.0));
  rp_cairo_set_colour (frame->cr, 0xffffff, alpha);
  pango_cairo_show_layout (frame->cr, frame->painter->layout);
  cairo_new_path (frame->cr);
  g_free (text);
}
