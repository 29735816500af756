#include "render/overlay/rp-overlay-private.h"

#include "model/analysis/rp-run-end.h"

/* The planets are mostly within this square in the middle. */
#define CLEARING 260
#define SHRINK_STEP 0.95
#define BURIED_SHARE 0.25
/* A key viewer of so few columns has room for larger caps. */
#define FEW_COLUMNS 4
#define FEW_COLUMNS_SIZE 1.25

static const RpPartKind *const kinds[RP_N_PARTS] = {
  [RP_PART_KEYS] = &rp_key_viewer_part,   [RP_PART_KPS] = &rp_kps_part,
  [RP_PART_METER] = &rp_meter_part,       [RP_PART_JUDGEMENTS] = &rp_judgements_part,
  [RP_PART_COMBO] = &rp_combo_part,       [RP_PART_ACCURACY] = &rp_accuracy_part,
  [RP_PART_PROGRESS] = &rp_progress_part, [RP_PART_BPM] = &rp_bpm_part,
  [RP_PART_TITLE] = &rp_title_part,
};

/* With no level to keep clear of, the keys and the meter take the middle. */
static const RpPlacement lone_placements[RP_N_SHAPES][RP_N_PARTS] = {
  [RP_SHAPE_WIDE] = { [RP_PART_KEYS] = { TRUE, 1, 2, 0, -340, 1.7, 1 },
                      [RP_PART_METER] = { TRUE, 1, 2, 0, -140, 2, 1 } },
  [RP_SHAPE_TALL] = { [RP_PART_KEYS] = { TRUE, 1, 2, 0, -860, 1.7, 1 },
                      [RP_PART_METER] = { TRUE, 1, 2, 0, -680, 1.78, 1 } },
};

typedef struct
{
  RpBrush brush;
  RpPlacement placement;
  RpVector size;         /* in the layout's lengths; nothing if it is not drawn */
  cairo_rectangle_t box; /* in pixels */
} Part;

struct _RpOverlay
{
  RpLayout layout;
  RpMoment moment;
  Part parts[RP_N_PARTS];
  RpBrush words;
  RpBrush card;

  /* Of the canvas that the parts are arranged for. The unit is 0 if there is none. */
  int width;
  int height;
  double unit;
};

static void
take_look (RpOverlay *self)
{
  const RpLayout *layout = &self->layout;

  self->moment.keys = rp_key_plan_find (self->moment.scene->series, layout->foot_keys);
  for (RpPart part = 0; part < RP_N_PARTS; part++)
    rp_brush_set_colours (&self->parts[part].brush, layout->part_colours[part]);

  rp_brush_set_colours (&self->words,
                        (const guint32[]){ layout->colours[RP_INK_ACCENT], 0xffffffff, 0 });
  rp_brush_set_colours (
    &self->card, (const guint32[]){ layout->colours[RP_INK_ACCENT], layout->colours[RP_INK_TEXT],
                                    rp_rgba_thicken (layout->colours[RP_INK_PANEL], 0xf0) });
}

static char *
describe_death (const RpScene *scene)
{
  RpRunEnd end;

  if (scene->stages.ending != RP_ENDING_DEATH)
    return NULL;

  end = rp_analysis_find_end (scene->series->analysis);
  return rp_run_end_describe (&end);
}

RpOverlay *
rp_overlay_new (RpScene *scene, gboolean is_separate)
{
  RpOverlay *self = g_new0 (RpOverlay, 1);

  self->layout = *rp_layout_or_default (&self->layout);
  self->moment = (RpMoment){ .scene = rp_scene_ref (scene),
                             .is_separate = is_separate,
                             .tally = rp_tally_new (scene->series),
                             .cause_of_death = describe_death (scene) };
  for (RpPart part = 0; part < RP_N_PARTS; part++)
    rp_brush_init (&self->parts[part].brush, &self->layout);
  rp_brush_init (&self->words, &self->layout);
  rp_brush_init (&self->card, &self->layout);
  take_look (self);
  return self;
}

void
rp_overlay_free (RpOverlay *self)
{
  for (RpPart part = 0; part < RP_N_PARTS; part++)
    rp_brush_clear (&self->parts[part].brush);
  rp_brush_clear (&self->words);
  rp_brush_clear (&self->card);
  g_free (self->moment.cause_of_death);
  rp_tally_free (self->moment.tally);
  rp_scene_unref (self->moment.scene);
  g_free (self);
}

void
rp_overlay_set_layout (RpOverlay *self, const RpLayout *layout)
{
  layout = rp_layout_or_default (layout);
  if (rp_layout_equal (layout, &self->layout))
    return;

  /* A part that only moves keeps its pictures. */
  self->unit = 0;
  memcpy (self->layout.placements, layout->placements, sizeof layout->placements);
  if (rp_layout_equal (layout, &self->layout))
    return;

  self->layout = *layout;
  take_look (self);
}

static RpPlacement
get_placement (const RpOverlay *self, RpShape shape, RpPart part)
{
  const RpScene *scene = self->moment.scene;
  RpPlacement chosen = self->layout.placements[shape][part];

  chosen.is_shown &= !(scene->hidden & kinds[part]->switches);
  if (chosen.is_shown && scene->chart == NULL && !self->moment.is_separate)
    return lone_placements[shape][part];

  if (part == RP_PART_KEYS && self->moment.keys.n_columns <= FEW_COLUMNS)
    chosen.size *= FEW_COLUMNS_SIZE;
  return chosen;
}

static RpVector
measure (RpOverlay *self, const RpCanvas *canvas, RpPart part, const RpPlacement *placement)
{
  RpBrush *brush = &self->parts[part].brush;

  brush->fonts = pango_layout_get_context (canvas->layout);
  return placement->is_shown ? kinds[part]->measure (&self->moment, brush, placement->stretch)
                             : (RpVector){ 0 };
}

/* No part leaves the picture. */
static cairo_rectangle_t
find_box (const RpPlacement *placement, RpVector size, RpVector picture, double unit)
{
  double scale = fmin (unit * placement->size, fmin (picture.x / size.x, picture.y / size.y));
  double width = size.x * scale, height = size.y * scale;
  double spare_x = picture.x - width, spare_y = picture.y - height;

  return (cairo_rectangle_t){
    fmax (fmin (spare_x * placement->column / 2 + placement->x * unit, spare_x), 0),
    fmax (fmin (spare_y * placement->row / 2 + placement->y * unit, spare_y), 0), width, height
  };
}

gboolean
rp_overlay_find_box (RpOverlay *self, const RpCanvas *canvas, RpShape shape, RpPart part,
                     cairo_rectangle_t *box)
{
  RpPlacement placement = get_placement (self, shape, part);
  RpVector size = measure (self, canvas, part, &placement);

  if (size.x > 0)
    *box = find_box (&placement, size,
                     (RpVector){ rp_shape_get_width (shape), rp_shape_get_height (shape) }, 1);
  return size.x > 0;
}

static gboolean
overlap (const cairo_rectangle_t *a, const cairo_rectangle_t *b)
{
  return a->x + 1 < b->x + b->width && b->x + 1 < a->x + a->width && a->y + 1 < b->y + b->height
         && b->y + 1 < a->y + a->height;
}

/* A part gives way rather than peek out from under the result card. */
static gboolean
is_buried (const cairo_rectangle_t *part, const cairo_rectangle_t *card)
{
  double width = fmin (part->x + part->width, card->x + card->width) - fmax (part->x, card->x);
  double height = fmin (part->y + part->height, card->y + card->height) - fmax (part->y, card->y);

  return width > 0 && width * height > BURIED_SHARE * part->width * part->height;
}

/* Returns how often a part covers another, or the planets. */
static guint
place_parts (RpOverlay *self, double unit, double least_unit)
{
  double side = CLEARING * least_unit;
  const cairo_rectangle_t clearing = { (self->width - side) / 2, (self->height - side) / 2, side,
                                       side };
  guint n_clashes = 0;

  for (RpPart i = 0; i < RP_N_PARTS; i++)
    {
      Part *part = &self->parts[i];

      if (part->size.x == 0)
        continue;

      part->box =
        find_box (&part->placement, part->size, (RpVector){ self->width, self->height }, unit);
      n_clashes += overlap (&part->box, &clearing);
      for (RpPart other = 0; other < i; other++)
        n_clashes += self->parts[other].size.x > 0 && overlap (&part->box, &self->parts[other].box);
    }

  return n_clashes;
}

/* The layout fits any picture at the size at which its own shape does. A picture of another shape,
 * or a small preview, gets it larger as far as nothing more is covered. */
static void
arrange (RpOverlay *self, const RpCanvas *canvas)
{
  RpShape shape = rp_shape_for_size (canvas->width, canvas->height);
  double least = fmin ((double) canvas->width / rp_shape_get_width (shape),
                       (double) canvas->height / rp_shape_get_height (shape));
  double unit = fmax (canvas->unit, least);
  guint n_allowed;

  self->width = canvas->width;
  self->height = canvas->height;
  self->unit = canvas->unit;
  for (RpPart i = 0; i < RP_N_PARTS; i++)
    {
      self->parts[i].placement = get_placement (self, shape, i);
      self->parts[i].size = measure (self, canvas, i, &self->parts[i].placement);
    }

  n_allowed = place_parts (self, least, least);
  while (place_parts (self, unit, least) > n_allowed)
    unit = fmax (unit * SHRINK_STEP, least);

  for (Part *part = self->parts; part < self->parts + RP_N_PARTS; part++)
    if (part->size.x > 0)
      rp_brush_set_size (&part->brush, part->box.width / part->size.x, part->size.x, part->size.y);
}

gboolean
rp_overlay_get_box (RpOverlay *self, RpPart part, cairo_rectangle_t *box)
{
  *box = self->parts[part].box;
  return self->parts[part].size.x > 0;
}

/* Charts put lyrics and the like in the place of the game's title. */
static void
draw_charts_title (const RpCanvas *canvas)
{
  const RpDrawList *list = canvas->list;
  double unit = canvas->height > canvas->width ? canvas->width / 960.0 : canvas->unit;
  cairo_surface_t *text = rp_canvas_get_figure (
    canvas, list->words.title, (RpTextStyle){ 46 * unit, 0xffffff, FALSE, canvas->width });
  double x = (canvas->width - cairo_image_surface_get_width (text)) / 2.0
             + CLAMP (list->words.title_offset.x, -8, 8) * canvas->height;
  double y = 156 * unit - CLAMP (list->words.title_offset.y, -8, 8) * canvas->height;

  for (int is_shadow = TRUE; is_shadow >= FALSE; is_shadow--)
    {
      RpColour colour = is_shadow ? list->words.shadow : list->words.colour;

      cairo_set_source_rgba (canvas->cr, colour.red, colour.green, colour.blue, colour.alpha);
      cairo_mask_surface (canvas->cr, text, round (x + 3 * unit * is_shadow),
                          round (y + 3 * unit * is_shadow));
    }
}

static RpBrush *
dip (RpBrush *brush, const RpCanvas *canvas, double left, double top)
{
  brush->cr = canvas->cr;
  brush->fonts = pango_layout_get_context (canvas->layout);
  brush->left = round (left);
  brush->top = round (top);
  return brush;
}

static void
dip_for_cards (RpBrush *brush, const RpCanvas *canvas)
{
  double unit = rp_cards_find_unit (canvas);

  rp_brush_set_size (dip (brush, canvas, 0, 0), unit, canvas->width / unit, canvas->height / unit);
}

void
rp_overlay_draw (RpOverlay *self, const RpCanvas *canvas)
{
  gboolean is_over_level = canvas->list != NULL;
  cairo_rectangle_t result = { 0 };

  if (canvas->width != self->width || canvas->height != self->height || canvas->unit != self->unit)
    arrange (self, canvas);

  self->moment.time = canvas->time;
  self->moment.n_hits = canvas->n_hits;
  dip_for_cards (&self->words, canvas);
  dip_for_cards (&self->card, canvas);
  if (is_over_level)
    result = rp_cards_find_result (&self->moment, &self->card);
  if (is_over_level && canvas->list->words.title != NULL)
    draw_charts_title (canvas);

  for (RpPart i = 0; i < RP_N_PARTS; i++)
    {
      Part *part = &self->parts[i];

      if (part->size.x > 0 && !is_buried (&part->box, &result))
        kinds[i]->draw (&self->moment, dip (&part->brush, canvas, part->box.x, part->box.y));
    }

  if (is_over_level)
    rp_cards_draw (&self->moment, canvas->list, &self->words, &self->card);
}
