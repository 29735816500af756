#include "render/gl/rp-gl-sprites.h"

/* How many pixels smoothing can spread a picture's ink, in the picture or on the target. */
#define BLEED 2

struct _RpGlSprites
{
  RpGlBatch *batch;
  RpGlPictures *pictures;
  const RpDrawList *list;
  RpGlTarget backdrop; /* a copy of what lies behind a sprite that must read it */
  RpGlTarget cover;
  guint first_mask; /* of those that the cover shows */
  guint n_masks;
};

/* A sprite's frame runs from 0 to 1 across it, with y up. */
typedef struct
{
  const RpGlPicture *picture;
  cairo_matrix_t matrix; /* from the frame to pixels */
  RpBounds view;         /* the part of the frame's plane that holds the whole target */
  RpBounds shown;        /* the part of that which is worth drawing */
} Placing;

RpGlSprites *
rp_gl_sprites_new (RpGlBatch *batch, RpGlPictures *pictures, const RpDrawList *list)
{
  return g_memdup2 (&(RpGlSprites){ .batch = batch, .pictures = pictures, .list = list },
                    sizeof (RpGlSprites));
}

void
rp_gl_sprites_free (RpGlSprites *self)
{
  rp_gl_target_clear (&self->backdrop);
  rp_gl_target_clear (&self->cover);
  g_free (self);
}

void
rp_gl_sprites_begin_frame (RpGlSprites *self)
{
  self->n_masks = 0;
}

static RpVector
get_corner (RpBounds bounds, guint i)
{
  return (RpVector){ i == 1 || i == 2 ? bounds.right : bounds.left,
                     i >= 2 ? bounds.top : bounds.bottom };
}

static RpBounds
transform_bounds (const cairo_matrix_t *matrix, RpBounds bounds)
{
  RpBounds around = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < 4; i++)
    {
      RpVector corner = get_corner (bounds, i);

      cairo_matrix_transform_point (matrix, &corner.x, &corner.y);
      around = (RpBounds){ fmin (around.left, corner.x), fmin (around.bottom, corner.y),
                           fmax (around.right, corner.x), fmax (around.top, corner.y) };
    }

  return around;
}

static RpBounds
intersect (RpBounds a, RpBounds b)
{
  return (RpBounds){ fmax (a.left, b.left), fmax (a.bottom, b.bottom), fmin (a.right, b.right),
                     fmin (a.top, b.top) };
}

static gboolean
is_within_frame (RpBounds bounds, double slack)
{
  return fmin (fmin (bounds.left, bounds.right), fmin (bounds.bottom, bounds.top)) >= -slack
         && fmax (fmax (bounds.left, bounds.right), fmax (bounds.bottom, bounds.top)) <= 1 + slack;
}

static RpBounds
get_part (const RpSprite *sprite)
{
  return (RpBounds){ sprite->left, sprite->bottom, sprite->right, sprite->top };
}

/* Many a decoration is a small thing in a transparent picture of the screen's size. */
static RpBounds
get_inked_part (const RpSprite *sprite, const Placing *placing)
{
  RpVector size = rp_matrix_get_scale (&placing->matrix);
  RpBounds ink = placing->picture->ink, whole = { 0, 0, 1, 1 };
  double across = BLEED / fmin (size.x, placing->picture->size.x);
  double up = BLEED / fmin (size.y, placing->picture->size.y);

  if (sprite->left != 0 || sprite->bottom != 0 || sprite->right != 1 || sprite->top != 1)
    return whole;

  return intersect (
    whole, (RpBounds){ ink.left - across, ink.bottom - up, ink.right + across, ink.top + up });
}

/* Returns whether any of it shows. */
static gboolean
place (RpGlSprites *self, const RpSprite *sprite, const RpGlPicture *picture, Placing *placing)
{
  cairo_matrix_t inverse;

  if (picture == NULL)
    return FALSE;

  placing->picture = picture;
  placing->matrix = sprite->matrix;
  if (sprite->shape != RP_SPRITE_SQUARE)
    cairo_matrix_scale (&placing->matrix, picture->size.x, picture->size.y);
  cairo_matrix_translate (&placing->matrix, -0.5, -0.5);

  inverse = placing->matrix;
  if (cairo_matrix_invert (&inverse) != CAIRO_STATUS_SUCCESS)
    return FALSE;

  placing->shown = placing->view =
    transform_bounds (&inverse, (RpBounds){ 0, 0, self->list->width, self->list->height });
  if (sprite->shape != RP_SPRITE_ENDLESS)
    placing->shown = intersect (placing->view, get_inked_part (sprite, placing));

  return placing->shown.left < placing->shown.right && placing->shown.bottom < placing->shown.top;
}

static gboolean
is_opaque (const RpSprite *sprite, const RpGlPicture *picture)
{
  return sprite->colour.alpha >= 1 && sprite->blend == RP_BLEND_NONE
         && sprite->masking == RP_MASKING_NONE && (picture == NULL || picture->is_opaque);
}

gboolean
rp_gl_sprites_hides_all (RpGlSprites *self, const RpSprite *sprite)
{
  Placing placing;

  return is_opaque (sprite, NULL)
         && place (self, sprite, rp_gl_pictures_peek (self->pictures, sprite->picture), &placing)
         && placing.picture->is_opaque
         && (sprite->shape == RP_SPRITE_ENDLESS || is_within_frame (placing.view, 1e-9));
}

static RpGlSampling
choose_sampling (RpGlSprites *self, const RpSprite *sprite, const Placing *placing)
{
  RpVector size = rp_matrix_get_scale (&placing->matrix);
  double scale = fmax (size.x / fabsf (sprite->right - sprite->left) / placing->picture->size.x,
                       size.y / fabsf (sprite->top - sprite->bottom) / placing->picture->size.y);
  gboolean repeats = sprite->shape == RP_SPRITE_ENDLESS || !is_within_frame (get_part (sprite), 0);

  return rp_gl_pictures_use (self->pictures, sprite->picture, sprite->is_smooth ? scale : 1)
         | (sprite->is_smooth ? 0 : RP_GL_NEAREST) | (repeats ? RP_GL_REPEAT : 0);
}

static void
add_quad (RpGlSprites *self, const RpSprite *sprite, const Placing *placing, RpGlManner manner)
{
  RpBounds part = get_part (sprite);
  RpVector whole_turns = { 0, 0 };
  RpGlVertex corners[4];

  for (guint i = 0; i < 4; i++)
    {
      RpVector corner = get_corner (placing->shown, i);
      double u = part.left + (part.right - part.left) * corner.x;
      double v = 1 - part.bottom - (part.top - part.bottom) * corner.y;

      /* Far from the origin, a float could not tell the picture's pixels apart. */
      if (i == 0 && (manner.sampling & RP_GL_REPEAT))
        whole_turns = (RpVector){ floor (u), floor (v) };

      corner = rp_matrix_apply (&placing->matrix, corner);
      corners[i] = (RpGlVertex){ .x = (float) corner.x,
                                 .y = (float) corner.y,
                                 .u = (float) (u - whole_turns.x),
                                 .v = (float) (v - whole_turns.y) };
    }

  manner.features |= RP_GL_PICTURE;
  manner.texture = placing->picture->texture;
  rp_gl_batch_add (self->batch, manner, sprite->colour, corners, 4);
}

static void
draw_cover (RpGlSprites *self, guint first_mask, guint n_masks)
{
  const RpGlTarget *target = rp_gl_batch_get_target (self->batch);

  self->first_mask = first_mask;
  self->n_masks = n_masks;
  rp_gl_batch_aim (self->batch, &self->cover);
  rp_gl_target_resize (&self->cover, target->width, target->height);
  rp_gl_target_bind (&self->cover);
  glClearBufferfv (GL_COLOR, 0, (const float[4]){ 0 });

  for (guint i = first_mask; i < first_mask + n_masks; i++)
    {
      const RpSprite *mask = &g_array_index (self->list->masks, RpSprite, i);
      Placing placing;

      if (place (self, mask, rp_gl_pictures_get_for (self->pictures, mask), &placing))
        add_quad (self, mask, &placing,
                  (RpGlManner){ .features = mask->is_hard ? RP_GL_HARD : 0,
                                .mix = RP_GL_MIX_GREATEST,
                                .sampling = choose_sampling (self, mask, &placing) });
    }

  rp_gl_batch_aim (self->batch, target);
  rp_gl_bind_texture (RP_GL_COVER_UNIT, self->cover.texture);
}

static void
copy_backdrop (RpGlSprites *self, const Placing *placing)
{
  const RpGlTarget *target = rp_gl_batch_get_target (self->batch);
  RpBounds area = intersect (transform_bounds (&placing->matrix, placing->shown),
                             (RpBounds){ 0, 0, target->width, target->height });
  int x = (int) fmin (area.left, target->width), y = (int) fmin (area.bottom, target->height);

  rp_gl_batch_flush (self->batch);
  rp_gl_target_resize (&self->backdrop, target->width, target->height);
  glEnable (GL_SCISSOR_TEST);
  glScissor (x, y, (int) fmax (ceil (area.right) - x, 0), (int) fmax (ceil (area.top) - y, 0));
  rp_gl_target_copy (target, &self->backdrop);
  glDisable (GL_SCISSOR_TEST);
  rp_gl_bind_texture (RP_GL_BACKDROP_UNIT, self->backdrop.texture);
}

void
rp_gl_sprites_draw (RpGlSprites *self, const RpSprite *sprite)
{
  static const RpGlManner manners[] = {
    [RP_BLEND_NONE] = { .mix = RP_GL_MIX_OVER },
    [RP_BLEND_SCREEN] = { .mix = RP_GL_MIX_SCREEN },
    [RP_BLEND_ADD] = { .mix = RP_GL_MIX_ADD },
    [RP_BLEND_MULTIPLY] = { .mix = RP_GL_MIX_MULTIPLY },
    [RP_BLEND_OVERLAY] = { .features = RP_GL_OVERLAY },
    [RP_BLEND_SOFT_LIGHT] = { .features = RP_GL_SOFT_LIGHT },
    [RP_BLEND_DIFFERENCE] = { .features = RP_GL_DIFFERENCE },
  };
  RpGlManner manner = manners[sprite->blend];
  Placing placing;

  if (!place (self, sprite, rp_gl_pictures_get_for (self->pictures, sprite), &placing))
    return;

  manner.sampling = choose_sampling (self, sprite, &placing);
  if (is_opaque (sprite, placing.picture))
    manner.mix = RP_GL_MIX_REPLACE;
  if (manner.features != 0)
    copy_backdrop (self, &placing);

  if (sprite->masking == RP_MASKING_INSIDE || sprite->masking == RP_MASKING_OUTSIDE)
    {
      manner.features |= sprite->masking == RP_MASKING_INSIDE ? RP_GL_INSIDE : RP_GL_OUTSIDE;
      if (sprite->first_mask != self->first_mask || sprite->n_masks != self->n_masks)
        draw_cover (self, sprite->first_mask, sprite->n_masks);
    }

  add_quad (self, sprite, &placing, manner);
}

void
rp_gl_sprites_draw_video (RpGlSprites *self)
{
  const RpGlPicture *picture = rp_gl_pictures_get_video (self->pictures);
  double width = self->list->width, height = self->list->height;
  double scale = picture != NULL ? fmax (width / picture->size.x, height / picture->size.y) : 1;
  RpSprite sprite = { .matrix = { scale, 0, 0, -scale, width / 2, height / 2 },
                      .colour = { 1, 1, 1, 1 },
                      .right = 1,
                      .top = 1 };
  Placing placing;

  if (place (self, &sprite, picture, &placing))
    add_quad (self, &sprite, &placing, (RpGlManner){ .mix = RP_GL_MIX_OVER });
}
