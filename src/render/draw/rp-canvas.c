#include "render/draw/rp-canvas.h"

#include <math.h>

#define MAX_FIGURES 256
#define OUTLINE_SHARE 0.09

static GHashTable *
make_cache (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                (GDestroyNotify) cairo_surface_destroy);
}

void
rp_canvas_init (RpCanvas *self, RpScene *scene, int width, int height)
{
  /* The default font map belongs to one thread. */
  g_autoptr (PangoFontMap) fonts = pango_cairo_font_map_new ();
  PangoContext *context = pango_font_map_create_context (fonts);
  cairo_font_options_t *options = cairo_font_options_create ();

  /* A video must not depend on the screen that it was made at. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);

  *self = (RpCanvas){ .scene = rp_scene_ref (scene),
                      .layout = pango_layout_new (context),
                      .labels = make_cache (),
                      .figures = make_cache () };
  rp_canvas_resize (self, width, height);
  g_object_unref (context);
}

void
rp_canvas_resize (RpCanvas *self, int width, int height)
{
  self->width = width;
  self->height = height;
  self->unit = MIN (height, width * 0.75) / 1080;
  g_clear_pointer (&self->surface, cairo_surface_destroy);
  self->surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  g_hash_table_remove_all (self->labels);
}

void
rp_canvas_clear (RpCanvas *self)
{
  rp_scene_unref (self->scene);
  cairo_surface_destroy (self->surface);
  g_object_unref (self->layout);
  g_hash_table_unref (self->labels);
  g_hash_table_unref (self->figures);
}

void
rp_canvas_begin (RpCanvas *self, double time)
{
  self->cr = cairo_create (self->surface);
  self->time = time;
  self->n_hits =
    rp_times_count_until (self->scene->series->times, self->scene->series->n_points, time);
}

void
rp_canvas_end (RpCanvas *self)
{
  g_clear_pointer (&self->cr, cairo_destroy);
  cairo_surface_flush (self->surface);
}

static void
set_text (const RpCanvas *self, const char *text, double size, double max_width)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (RP_FONT);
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
render_label (const RpCanvas *self, const char *text, RpTextStyle style)
{
  int outline = style.is_outlined ? (int) ceil (style.size * OUTLINE_SHARE) : 0;
  g_autoptr (cairo_t) cr = NULL;
  cairo_surface_t *picture;
  int width, height;

  set_text (self, text, style.size, style.max_width);
  pango_layout_get_pixel_size (self->layout, &width, &height);
  picture =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width + 2 * outline + 1, height + 2 * outline);
  cr = cairo_create (picture);

  if (style.is_outlined)
    {
      cairo_move_to (cr, outline, outline);
      pango_cairo_layout_path (cr, self->layout);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      rp_cairo_stroke (cr, 2 * style.size * OUTLINE_SHARE, 0x000000, 0.8);
    }

  cairo_move_to (cr, outline, outline);
  rp_cairo_set_colour (cr, style.colour, 1);
  pango_cairo_show_layout (cr, self->layout);
  return picture;
}

static cairo_surface_t *
look_up (const RpCanvas *self, GHashTable *cache, const char *text, RpTextStyle style)
{
  g_autofree char *key =
    g_strdup_printf ("%d %d %x %d %s", (int) (style.size * 16), (int) style.max_width, style.colour,
                     style.is_outlined, text);
  cairo_surface_t *picture = g_hash_table_lookup (cache, key);

  if (picture == NULL)
    {
      picture = render_label (self, text, style);
      g_hash_table_insert (cache, g_steal_pointer (&key), picture);
    }

  return picture;
}

cairo_surface_t *
rp_canvas_get_label (const RpCanvas *self, const char *text, RpTextStyle style)
{
  return look_up (self, self->labels, text, style);
}

cairo_surface_t *
rp_canvas_get_figure (const RpCanvas *self, const char *text, RpTextStyle style)
{
  if (g_hash_table_size (self->figures) >= MAX_FIGURES)
    g_hash_table_remove_all (self->figures);

  return look_up (self, self->figures, text, style);
}
