#include "render/level/rp-scene-frame-private.h"

/* In pixels. Every OpenGL ES 3 has textures of this side. */
#define LEAST_EM 8
#define GREATEST_EM 512
#define MAX_SIDE 2048
#define MAX_KEPT_PIXELS (16 << 20)

/* The size at which a text is laid out, whatever size it is drawn at. */
#define LAYOUT_EM 64

/* Its device scale is the pixels for each em, and its device offset the text's centre. */
static cairo_surface_t *
render_text (PangoContext *context, const char *markup, int em)
{
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (RP_FONT);
  g_autoptr (cairo_t) cr = NULL;
  cairo_surface_t *picture;
  PangoRectangle ink, box;
  double scale;

  pango_font_description_set_absolute_size (font, LAYOUT_EM * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_set_markup (layout, markup, -1);
  pango_layout_get_pixel_extents (layout, &ink, &box);

  scale = fmin ((double) em / LAYOUT_EM, (MAX_SIDE - 4.0) / MAX (MAX (ink.width, ink.height), 1));
  picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) (ink.width * scale) + 4,
                                        (int) (ink.height * scale) + 4);
  cr = cairo_create (picture);
  cairo_translate (cr, 2, 2);
  cairo_scale (cr, scale, scale);
  cairo_move_to (cr, -ink.x, -ink.y);
  cairo_set_source_rgb (cr, 1, 1, 1);
  pango_cairo_show_layout (cr, layout);

  cairo_surface_set_device_scale (picture, scale * LAYOUT_EM, scale * LAYOUT_EM);
  cairo_surface_set_device_offset (picture, 2 + (box.x + box.width / 2.0 - ink.x) * scale,
                                   2 + (box.y + box.height / 2.0 - ink.y) * scale);
  return picture;
}

static cairo_surface_t *
get_text (const RpSceneFrame *frame, const char *markup, int em)
{
  RpStamps *stamps = frame->stamps;
  g_autofree char *key = g_strdup_printf ("%p %d", markup, em);
  cairo_surface_t *picture = g_hash_table_lookup (stamps->texts, key);

  if (picture != NULL)
    return picture;

  if (stamps->n_text_pixels > MAX_KEPT_PIXELS)
    {
      g_hash_table_remove_all (stamps->texts);
      stamps->n_text_pixels = 0;
    }

  picture = render_text (pango_layout_get_context (frame->canvas->layout), markup, em);
  stamps->n_text_pixels +=
    (gsize) cairo_image_surface_get_width (picture) * cairo_image_surface_get_height (picture);
  g_hash_table_insert (stamps->texts, g_steal_pointer (&key), picture);
  return picture;
}

void
rp_scene_frame_draw_text (const RpSceneFrame *frame, const RpText *text)
{
  RpVector size = rp_matrix_get_scale (&text->matrix), scale, centre;
  cairo_surface_t *picture =
    get_text (frame, text->markup, rp_round_up_size (MAX (size.x, size.y), LEAST_EM, GREATEST_EM));
  cairo_matrix_t matrix = text->matrix;

  cairo_surface_get_device_scale (picture, &scale.x, &scale.y);
  cairo_surface_get_device_offset (picture, &centre.x, &centre.y);
  cairo_matrix_scale (&matrix, 1 / scale.x, -1 / scale.y);
  cairo_matrix_translate (&matrix, -centre.x, -centre.y);
  frame->pen->stamp (frame->pen, picture, &matrix, text->colour);
}
