#include "render/overlay/rp-brush.h"

#include <math.h>

#include "render/draw/rp-canvas.h"

#define OUTLINE 2.8
#define BARE_BELOW 0x90 /* the panel's opacity */
#define HALO_OPACITY 0xf2

/* Shares of a text's size. */
#define CAPITAL_HEIGHT 0.7
#define HALO_REACH 0.05
#define SHRINK_STEP 0.85

#define MAX_FIGURE_LENGTH 32

/* The masks of a text. Its colour is added when it is drawn. */
typedef struct
{
  cairo_surface_t *fill;
  cairo_surface_t *halo; /* NULL unless the panel is bare */
  int left;              /* from the start of the baseline */
  int top;
  int advance;
} Lettering;

typedef struct
{
  double size;
  double room;
  GHashTable *texts; /* to their Lettering */
} Face;

static void
lettering_free (gpointer data)
{
  Lettering *lettering = data;

  cairo_surface_destroy (lettering->fill);
  g_clear_pointer (&lettering->halo, cairo_surface_destroy);
  g_free (lettering);
}

static void
face_free (gpointer data)
{
  Face *face = data;

  g_hash_table_unref (face->texts);
  g_free (face);
}

void
rp_brush_init (RpBrush *self, const RpLayout *layout)
{
  *self = (RpBrush){
    .layout = layout,
    .faces = g_ptr_array_new_with_free_func (face_free),
    .stamps = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cairo_surface_destroy),
  };
}

void
rp_brush_clear (RpBrush *self)
{
  g_ptr_array_unref (self->faces);
  g_hash_table_unref (self->stamps);
}

static void
forget (RpBrush *self)
{
  g_ptr_array_set_size (self->faces, 0);
  g_hash_table_remove_all (self->stamps);
}

void
rp_brush_set_colours (RpBrush *self, const guint32 colours[RP_N_INKS])
{
  self->accent = colours[RP_INK_ACCENT];
  self->text = colours[RP_INK_TEXT];
  self->panel = colours[RP_INK_PANEL];
  forget (self);
}

void
rp_brush_set_size (RpBrush *self, double unit, double width, double height)
{
  if (unit != self->unit || width != self->width || height != self->height)
    forget (self);

  self->unit = unit;
  self->width = width;
  self->height = height;
}

gboolean
rp_rgba_is_light (guint32 colour)
{
  return 0.299 * (colour >> 24) + 0.587 * (colour >> 16 & 0xff) + 0.114 * (colour >> 8 & 0xff)
         > 150;
}

void
rp_cairo_set_rgba (cairo_t *cr, guint32 colour)
{
  rp_cairo_set_colour (cr, colour >> 8, (colour & 0xff) / 255.0);
}

gboolean
rp_brush_is_bare (const RpBrush *self)
{
  return (self->panel & 0xff) < BARE_BELOW;
}

guint32
rp_brush_get_dim (const RpBrush *self)
{
  return rp_rgba_fade (self->text, rp_brush_is_bare (self) ? 0.92 : 0.72);
}

guint32
rp_brush_get_grade (const RpBrush *self, RpGrade grade)
{
  return rp_palette_get (!rp_rgba_is_light (self->panel))->grades[grade] << 8 | 0xff;
}

cairo_rectangle_t
rp_brush_snap (const RpBrush *self, double x, double y, double width, double height)
{
  return (cairo_rectangle_t){ self->left + round (x * self->unit),
                              self->top + round (y * self->unit),
                              fmax (round (width * self->unit), 1),
                              fmax (round (height * self->unit), 1) };
}

void
rp_brush_trace_box (const RpBrush *self, cairo_rectangle_t box, double radius, double inset)
{
  double whole = fmin (radius * self->unit, fmin (box.width, box.height) / 2);
  double gap = inset * self->unit, bend = fmax (whole - gap, 0);
  double left = box.x + gap + bend, right = box.x + box.width - gap - bend;
  double top = box.y + gap + bend, bottom = box.y + box.height - gap - bend;

  cairo_new_sub_path (self->cr);
  cairo_arc (self->cr, right, top, bend, -G_PI_2, 0);
  cairo_arc (self->cr, right, bottom, bend, 0, G_PI_2);
  cairo_arc (self->cr, left, bottom, bend, G_PI_2, G_PI);
  cairo_arc (self->cr, left, top, bend, G_PI, 3 * G_PI_2);
  cairo_close_path (self->cr);
}

void
rp_brush_fill_box (const RpBrush *self, double x, double y, double width, double height,
                   guint32 colour)
{
  cairo_rectangle_t box = rp_brush_snap (self, x, y, width, height);

  cairo_rectangle (self->cr, box.x, box.y, box.width, box.height);
  rp_cairo_set_rgba (self->cr, colour);
  cairo_fill (self->cr);
}

void
rp_brush_outline_box (const RpBrush *self, double x, double y, double width, double height)
{
  if (!rp_brush_is_bare (self))
    return;

  rp_brush_trace_box (self, rp_brush_snap (self, x, y, width, height), 0, -OUTLINE);
  rp_cairo_set_rgba (self->cr, rp_rgba_thicken (self->panel, HALO_OPACITY));
  cairo_fill (self->cr);
}

/* Without a border, a line keeps it apart from a level of its own colour. A light one needs more.
 */
void
rp_brush_fill_panel (const RpBrush *self, double x, double y, double width, double height,
                     guint32 colour)
{
  cairo_rectangle_t box = rp_brush_snap (self, x, y, width, height);
  int border = self->layout->border;
  double line = border > 0 ? border : rp_rgba_is_light (self->panel) ? 2 : 1.5;
  guint32 edge = rp_rgba_fade (self->text, rp_rgba_is_light (self->panel) ? 0.8 : 0.16);

  if ((colour & 0xff) == 0)
    return;

  rp_brush_trace_box (self, box, self->layout->corners, 0);
  rp_cairo_set_rgba (self->cr, colour);
  cairo_fill (self->cr);

  rp_brush_trace_box (self, box, self->layout->corners, line / 2);
  rp_cairo_set_rgba (self->cr, border > 0 ? self->accent : edge);
  cairo_set_line_width (self->cr, line * self->unit);
  cairo_stroke (self->cr);
}

static PangoLayout *
lay_out (const RpBrush *self, const char *text, double pixels)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (self->layout->font);
  g_autoptr (PangoFontDescription) usual = pango_font_description_from_string (RP_FONT);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoLayout *layout = pango_layout_new (self->fonts);

  /* A text lies level, whatever a shared file asks for. */
  pango_font_description_unset_fields (font, PANGO_FONT_MASK_GRAVITY);
  if (*self->layout->font != '\0')
    pango_font_description_merge (usual, font, TRUE);
  pango_font_description_set_absolute_size (usual, fmax (pixels, 1) * PANGO_SCALE);
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_font_description (layout, usual);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

double
rp_brush_measure_text (const RpBrush *self, const char *text, double size)
{
  g_autoptr (PangoLayout) layout = lay_out (self, text, size);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static cairo_surface_t *
make_mask (PangoLayout *layout, PangoRectangle ink, double halo)
{
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, ink.width, ink.height);
  g_autoptr (cairo_t) cr = cairo_create (mask);

  cairo_move_to (cr, -ink.x, -ink.y);
  if (halo == 0)
    {
      pango_cairo_show_layout (cr, layout);
      return mask;
    }

  pango_cairo_layout_path (cr, layout);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, 2 * halo);
  cairo_stroke_preserve (cr);
  cairo_fill (cr);
  return mask;
}

static Lettering *
make_lettering (const RpBrush *self, const Face *face, const char *text)
{
  g_autoptr (PangoLayout) layout = lay_out (self, text, face->size * self->unit);
  double halo = rp_brush_is_bare (self) ? (OUTLINE + HALO_REACH * face->size) * self->unit : 0;
  int margin = (int) ceil (halo) + 1;
  PangoRectangle ink, logical;
  Lettering lettering;

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout,
                          face->room > 0 ? pango_units_from_double (face->room * self->unit) : -1);
  pango_layout_get_pixel_extents (layout, &ink, &logical);
  ink = (PangoRectangle){ ink.x - margin, ink.y - margin, ink.width + 2 * margin,
                          ink.height + 2 * margin };

  lettering =
    (Lettering){ make_mask (layout, ink, 0), halo > 0 ? make_mask (layout, ink, halo) : NULL, ink.x,
                 ink.y - PANGO_PIXELS (pango_layout_get_baseline (layout)), logical.width };
  return g_memdup2 (&lettering, sizeof lettering);
}

static Face *
get_face (RpBrush *self, double size, double room)
{
  Face *face;

  for (guint i = 0; i < self->faces->len; i++)
    {
      face = self->faces->pdata[i];
      if (face->size == size && face->room == room)
        return face;
    }

  face = g_new (Face, 1);
  *face =
    (Face){ size, room, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, lettering_free) };
  g_ptr_array_add (self->faces, face);
  return face;
}

static const Lettering *
get_lettering (const RpBrush *self, Face *face, const char *text)
{
  Lettering *lettering = g_hash_table_lookup (face->texts, text);

  if (lettering == NULL)
    {
      lettering = make_lettering (self, face, text);
      g_hash_table_insert (face->texts, g_strdup (text), lettering);
    }

  return lettering;
}

typedef struct
{
  const Lettering *pieces[MAX_FIGURE_LENGTH];
  guint n_pieces;
  int advance;
} Line;

static void
line_add (Line *line, const Lettering *piece)
{
  line->pieces[line->n_pieces++] = piece;
  line->advance += piece->advance;
}

/* All halos come first, as each reaches into the next piece. */
static void
draw_line (const RpBrush *self, const Line *line, RpLetters letters, double x, double y)
{
  double start = self->left + round (x * self->unit - line->advance * letters.align);
  double baseline = self->top + round ((y + letters.size * CAPITAL_HEIGHT / 2) * self->unit);
  guint32 halo =
    rp_rgba_fade (rp_rgba_thicken (self->panel, HALO_OPACITY), 1.2 * (letters.colour & 0xff) / 255);

  for (int is_halo = rp_brush_is_bare (self); is_halo >= FALSE; is_halo--)
    {
      double left = start;

      rp_cairo_set_rgba (self->cr, is_halo ? halo : letters.colour);
      for (guint i = 0; i < line->n_pieces; i++)
        {
          const Lettering *piece = line->pieces[i];

          cairo_mask_surface (self->cr, is_halo ? piece->halo : piece->fill, left + piece->left,
                              baseline + piece->top);
          left += piece->advance;
        }
    }
}

void
rp_brush_draw_text (RpBrush *self, const char *text, RpLetters letters, double x, double y)
{
  Line line = { 0 };

  line_add (&line, get_lettering (self, get_face (self, letters.size, letters.room), text));
  draw_line (self, &line, letters, x, y);
}

static Line
spell (RpBrush *self, const char *text, double size)
{
  Face *face = get_face (self, size, 0);
  Line line = { 0 };

  for (; *text != '\0' && line.n_pieces < MAX_FIGURE_LENGTH; text = g_utf8_next_char (text))
    {
      char character[8] = "";

      g_unichar_to_utf8 (g_utf8_get_char (text), character);
      line_add (&line, get_lettering (self, face, character));
    }

  return line;
}

void
rp_brush_draw_figure (RpBrush *self, char *text, RpLetters letters, double x, double y)
{
  double least = letters.size / 3;
  Line line = spell (self, text, letters.size);

  while (letters.room > 0 && line.advance > letters.room * self->unit && letters.size > least)
    {
      letters.size *= SHRINK_STEP;
      line = spell (self, text, letters.size);
    }

  draw_line (self, &line, letters, x, y);
  g_free (text);
}

static cairo_surface_t *
make_stamp (const RpBrush *self, const RpStamp *stamp, int bleed)
{
  cairo_surface_t *picture = cairo_image_surface_create (
    CAIRO_FORMAT_ARGB32, (int) ceil (stamp->width * self->unit) + 2 * bleed,
    (int) ceil (stamp->height * self->unit) + 2 * bleed);
  g_autoptr (cairo_t) cr = cairo_create (picture);
  RpBrush inner = *self;

  inner.cr = cr;
  inner.left = inner.top = bleed;
  inner.width = stamp->width;
  inner.height = stamp->height;
  stamp->paint (&inner, stamp->data);
  return picture;
}

void
rp_brush_load_stamp (RpBrush *self, const RpStamp *stamp, double x, double y)
{
  cairo_surface_t *picture = g_hash_table_lookup (self->stamps, GUINT_TO_POINTER (stamp->number));
  cairo_rectangle_t origin = rp_brush_snap (self, x, y, 0, 0);
  int bleed = (int) ceil (stamp->bleed * self->unit);

  if (picture == NULL)
    {
      picture = make_stamp (self, stamp, bleed);
      g_hash_table_insert (self->stamps, GUINT_TO_POINTER (stamp->number), picture);
    }

  cairo_set_source_surface (self->cr, picture, origin.x - bleed, origin.y - bleed);
}

void
rp_brush_draw_stamp (RpBrush *self, const RpStamp *stamp, double x, double y)
{
  rp_brush_load_stamp (self, stamp, x, y);
  cairo_paint (self->cr);
}

void
rp_brush_draw_backdrop (RpBrush *self, RpStampFunc paint, gconstpointer data)
{
  rp_brush_draw_stamp (self, &(RpStamp){ 0, self->width, self->height, paint, data, 0 }, 0, 0);
}
