#include "render/scene/rp-draw-list-private.h"

#include "render/scene/rp-emitter.h"
#include "util/rp-macros.h"

/* On the screen, a position of half this is the edge. */
#define SCREEN_SPAN 20
/* No more particles than this are looked at for a picture, and no more masks are used. */
#define PARTICLE_BUDGET 100000
#define MAX_MASKS 256
/* For a picture: the masks in all its ranges, and the tags that are compared to find them. */
#define MAX_MASK_USES 16384
#define MAX_MASK_TESTS 4000000

/* Where a decoration is in the world. */
typedef struct
{
  RpVector pivot;
  double rotation;
  double zoom;
  RpVector scale; /* with the zoom */
  RpVector offset;
  double opacity;
} Placement;

typedef struct
{
  const RpActor *actor;
  double order; /* its depth, or its place in the track */
} Member;

typedef struct
{
  RpSprite sprite;
  const char *target; /* NULL if it has none */
  double front, back; /* the depths that it acts on without one */
} Mask;

struct _RpCast
{
  RpDrawList *list;
  double time;
  double first_height; /* of the view */
  GArray *members;
  guint n_added;
  GArray *masks;
  guint8 last_masks[MAX_MASKS]; /* which of them the list's last range has */
  guint n_last_masks;
  guint n_mask_tests;
  guint budget;
};

static RpVector
find_base (const RpCast *self, const RpActor *actor, RpDecorationAnchor anchor, double time)
{
  const RpPlanets *planets = self->list->scene->planets;
  const RpFloor *floor = &planets->chart->floors[actor->decoration->floor];

  if (anchor == RP_DECORATION_ON_TILE)
    return (RpVector){ floor->x, floor->y };
  if (anchor == RP_DECORATION_GLOBAL)
    return (RpVector){ 0, 0 };

  return rp_planets_get_pose (planets, planets->floors[rp_planets_find_landing (planets, time)],
                              time)
    .places[anchor - RP_DECORATION_ON_RED_PLANET];
}

static void
stick_to_floor (const RpScene *scene, guint index, double time, Placement *placement)
{
  const RpFloor *floor = &scene->chart->floors[index];
  RpTile tile = rp_track_get_tile (scene->track, index, time);

  placement->pivot = rp_vector_add (
    placement->pivot, (RpVector){ tile.centre.x - floor->x, tile.centre.y - floor->y });
  placement->rotation += tile.rotation - floor->rotation;
  placement->scale =
    (RpVector){ placement->scale.x * tile.scale.x, placement->scale.y * tile.scale.y };
  placement->opacity *= tile.opacity;
}

static Placement
place (const RpCast *self, const RpActor *actor, double time, RpView view)
{
  const RpDrawList *list = self->list;
  double unit = list->scene->scenery->effects->unit;
  RpDecorationAnchor anchor = (RpDecorationAnchor) rp_actor_get (actor, RP_PROPERTY_ANCHOR, time);
  RpVector position = rp_actor_get_pair (actor, RP_PROPERTY_POSITION, time);
  RpVector shift = rp_actor_get_pair (actor, RP_PROPERTY_POSITION_OFFSET, time);
  RpVector scale = rp_actor_get_pair (actor, RP_PROPERTY_SCALE, time);
  double zoom =
    rp_actor_has (actor, RP_PROPERTY_LOCKS_SCALE, time) ? view.height / self->first_height : 1;
  Placement placement = {
    .rotation = actor->values[RP_PROPERTY_ROTATION]
                + rp_actor_get (actor, RP_PROPERTY_ROTATION_OFFSET, time)
                + (rp_actor_has (actor, RP_PROPERTY_LOCKS_ROTATION, time) ? view.rotation : 0),
    .zoom = zoom,
    .scale = { scale.x * zoom, scale.y * zoom },
    .offset = rp_actor_get_pair (actor, RP_PROPERTY_PIVOT_OFFSET, time),
    .opacity = rp_actor_get (actor, RP_PROPERTY_OPACITY, time),
  };

  if (anchor >= RP_DECORATION_ON_CAMERA)
    {
      double width =
        anchor == RP_DECORATION_ON_CAMERA ? view.height * list->width / list->height : view.height;
      RpVector on_screen = {
        (position.x + shift.x / unit + placement.offset.x) / SCREEN_SPAN * width,
        (position.y + shift.y / unit + placement.offset.y) / SCREEN_SPAN * view.height
      };

      placement.pivot = rp_vector_add (view.centre, rp_vector_turn (on_screen, view.rotation));
      placement.offset = (RpVector){ placement.offset.x * unit, placement.offset.y * unit };
    }
  else
    {
      RpVector base =
        rp_vector_add (find_base (self, actor, anchor, time), rp_vector_add (position, shift));
      RpVector parallax = rp_actor_get_pair (actor, RP_PROPERTY_PARALLAX, time);
      RpVector lead = rp_actor_get_pair (actor, RP_PROPERTY_PARALLAX_OFFSET, time);
      gboolean leads =
        actor->values[RP_PROPERTY_PARALLAX] != 0 || actor->values[RP_PROPERTY_PARALLAX + 1] != 0;

      placement.pivot =
        (RpVector){ base.x + (view.centre.x - base.x) * parallax.x + leads * zoom * lead.x,
                    base.y + (view.centre.y - base.y) * parallax.y + leads * zoom * lead.y };
    }

  if (actor->values[RP_PROPERTY_STICKS] != 0)
    stick_to_floor (list->scene, actor->decoration->floor, time, &placement);
  return placement;
}

/* `size` is that of the decoration's own unit, in tiles. */
static cairo_matrix_t
get_matrix (const RpCast *self, const Placement *placement, double size)
{
  return rp_matrix_place (
    rp_matrix_place (self->list->camera, placement->pivot, placement->rotation, placement->scale),
    placement->offset, 0, (RpVector){ size, size });
}

static RpColour
get_tint (const RpCast *self, const RpActor *actor, const Placement *placement)
{
  return rp_colour_fade (rp_actor_get_colour (actor, RP_PROPERTY_COLOUR, self->time),
                         placement->opacity);
}

static guint
get_picture (const RpCast *self, const RpActor *actor)
{
  return self->list->scene->scenery
    ->picture_of_file[(guint) rp_actor_get (actor, RP_PROPERTY_PICTURE, self->time)];
}

static RpSprite
make_sprite (const RpCast *self, const RpActor *actor, const Placement *placement)
{
  return (RpSprite){
    .matrix =
      get_matrix (self, placement, self->list->scene->scenery->effects->unit / RP_PIXELS_PER_UNIT),
    .colour = get_tint (self, actor, placement),
    .picture = get_picture (self, actor),
    .right = (float) actor->values[RP_PROPERTY_REPEATS],
    .top = (float) actor->values[RP_PROPERTY_REPEATS + 1],
    .is_smooth = actor->values[RP_PROPERTY_SMOOTH] != 0,
    .blend = (guint8) actor->values[RP_PROPERTY_BLEND],
    .masking = (guint8) rp_actor_get (actor, RP_PROPERTY_MASKING, self->time),
  };
}

static void
take_mask (RpCast *self, const RpActor *actor)
{
  Placement placement = place (self, actor, self->time, self->list->view);
  guint target = (guint) rp_actor_get (actor, RP_PROPERTY_MASK_TARGET, self->time);
  Mask mask = { make_sprite (self, actor, &placement),
                target > 0 ? self->list->scene->scenery->effects->strings->pdata[target] : NULL,
                -INFINITY, INFINITY };

  mask.sprite.is_hard = target == 0;
  mask.sprite.masking = RP_MASKING_NONE;
  mask.sprite.blend = RP_BLEND_NONE;
  if (mask.sprite.is_hard)
    mask.sprite.colour.alpha = 1;

  if (rp_actor_has (actor, RP_PROPERTY_MASKS_BY_DEPTH, self->time))
    {
      RpVector depths = rp_actor_get_pair (actor, RP_PROPERTY_MASK_FRONT, self->time);

      mask.front = fmin (depths.x, depths.y);
      mask.back = fmax (depths.x, depths.y);
    }

  if (!rp_draw_list_shows_sprite (self->list, &mask.sprite))
    return;

  if (self->masks->len < MAX_MASKS)
    g_array_append_val (self->masks, mask);
  else
    self->list->has_passed_limit = TRUE;
}

/* Returns FALSE if the sprite shows only inside masks and has none, or is past their limits. */
static gboolean
apply_masks (RpCast *self, const RpActor *actor, RpSprite *sprite)
{
  double depth = rp_actor_get (actor, RP_PROPERTY_DEPTH, self->time);
  guint8 found[MAX_MASKS];
  guint n_found = 0;

  if (sprite->masking >= RP_MASKING_INSIDE && self->masks->len > 0)
    {
      if (self->n_mask_tests >= MAX_MASK_TESTS || self->list->masks->len >= MAX_MASK_USES)
        {
          self->list->has_passed_limit = TRUE;
          return FALSE;
        }
      self->n_mask_tests += self->masks->len * g_strv_length (actor->tags);
    }

  for (guint i = 0; sprite->masking >= RP_MASKING_INSIDE && i < self->masks->len; i++)
    {
      const Mask *mask = &g_array_index (self->masks, Mask, i);

      if (mask->target != NULL ? g_strv_contains ((const char *const *) actor->tags, mask->target)
                               : depth >= mask->front && depth <= mask->back)
        found[n_found++] = i;
    }

  if (n_found == 0)
    {
      gboolean shows = sprite->masking != RP_MASKING_INSIDE;

      sprite->masking = RP_MASKING_NONE;
      return shows;
    }

  if (n_found != self->n_last_masks || memcmp (found, self->last_masks, n_found) != 0)
    for (guint i = 0; i < n_found; i++)
      g_array_append_val (self->list->masks, g_array_index (self->masks, Mask, found[i]).sprite);

  memcpy (self->last_masks, found, n_found);
  sprite->n_masks = self->n_last_masks = n_found;
  sprite->first_mask = self->list->masks->len - n_found;
  return TRUE;
}

static void
add_text (RpCast *self, const RpActor *actor, const Placement *placement)
{
  const RpScenery *scenery = self->list->scene->scenery;
  guint string = (guint) rp_actor_get (actor, RP_PROPERTY_TEXT, self->time);
  RpText text = { get_matrix (self, placement, scenery->effects->unit),
                  get_tint (self, actor, placement),
                  scenery->decorations->markups[(guint) actor->values[RP_PROPERTY_FONT]][string] };
  const char *source = scenery->effects->strings->pdata[string];
  /* No letter or line takes more ems than this, even at the largest size. */
  double span = (double) strlen (source) * (strchr (source, '<') != NULL ? 20 : 2);

  if (text.markup != NULL && text.colour.alpha > RP_LEAST_ALPHA
      && rp_draw_list_shows (self->list, &text.matrix, (RpVector){ span, span }))
    rp_draw_list_add (self->list, RP_LAYER_TEXTS, &text);
}

static void
add_planet (RpCast *self, const RpActor *actor, const cairo_matrix_t *matrix, RpColour tint)
{
  static const guint32 colours[] = {
    [RP_PLANET_TYPE_GOLD] = 0xffc83cff, [RP_PLANET_TYPE_OVERSEER] = 0x19d2e6ff
  };
  RpPlanetType type = (RpPlanetType) rp_actor_get (actor, RP_PROPERTY_PLANET_TYPE, self->time);
  RpShownPlanet planet =
    rp_shown_planet_new (type == RP_PLANET_TYPE_BLUE ? RP_PLANET_ICE : RP_PLANET_FIRE,
                         RP_PLANET_RADIUS / RP_UNIT * self->list->scene->scenery->effects->unit
                           * sqrt (fabs (matrix->xx * matrix->yy - matrix->xy * matrix->yx)));

  if (type > RP_PLANET_TYPE_BLUE)
    {
      planet.body = type == RP_PLANET_TYPE_CUSTOM
                      ? rp_actor_get_colour (actor, RP_PROPERTY_PLANET_COLOUR, self->time)
                      : rp_colour_unpack (colours[type]);
      planet.shine = rp_colour_mix (planet.body, (RpColour){ 1, 1, 1, planet.body.alpha }, 0.6);
    }

  planet.body = rp_colour_multiply (planet.body, tint);
  planet.shine = rp_colour_multiply (planet.shine, tint);
  planet.trail = (RpColour){ 0 };
  for (guint i = 0; i < RP_N_TRAIL_POINTS; i++)
    planet.points[i] = (RpVector){ matrix->x0, matrix->y0 };
  rp_draw_list_add (self->list, RP_LAYER_PLANETS, &planet);
}

static void
add_floor (RpCast *self, const RpActor *actor, const cairo_matrix_t *matrix, RpColour tint)
{
  double time = self->time;
  RpColour faded = rp_colour_fade (tint, rp_actor_get (actor, RP_PROPERTY_TRACK_OPACITY, time));
  RpColour colour = rp_draw_list_colour_track (
    self->list, (RpColouring) rp_actor_get (actor, RP_PROPERTY_TRACK_COLOURING, time),
    rp_actor_get_colour (actor, RP_PROPERTY_TRACK_COLOUR, time),
    rp_actor_get_colour (actor, RP_PROPERTY_SECOND_TRACK_COLOUR, time),
    self->list->seconds / rp_actor_get (actor, RP_PROPERTY_TRACK_PERIOD, time));
  gboolean is_midspin = rp_actor_has (actor, RP_PROPERTY_MIDSPIN, time);
  RpShownTile tile = {
    .matrix = *matrix,
    .colour = rp_colour_multiply (colour, faded),
    .glow =
      rp_colour_fade (rp_actor_get_colour (actor, RP_PROPERTY_GLOW_COLOUR, time),
                      RP_GLOW_ALPHA * faded.alpha * rp_actor_get (actor, RP_PROPERTY_GLOWS, time)),
    .back = 180,
    .out = is_midspin ? 180 : (float) (180 - rp_actor_get (actor, RP_PROPERTY_TRACK_ANGLE, time)),
    .length = 1,
    .width = 1,
    .texture = RP_NO_PICTURE,
    .style = (guint8) rp_actor_get (actor, RP_PROPERTY_TRACK_STYLE, time),
    .is_midspin = is_midspin,
    .icon = (guint8) rp_actor_get (actor, RP_PROPERTY_ICON, time),
    .is_icon_red = rp_actor_has (actor, RP_PROPERTY_ICON_RED, time),
    .icon_spin = (gint8) (rp_actor_has (actor, RP_PROPERTY_ICON_FLIPPED, time) ? -1 : 1),
    .icon_angle = (float) rp_actor_get (actor, RP_PROPERTY_ICON_ANGLE, time),
    .icon_alpha = faded.alpha,
  };

  if (faded.alpha > RP_LEAST_ALPHA)
    rp_draw_list_add (self->list, RP_LAYER_TILES, &tile);
}

static void
add_object (RpCast *self, const RpActor *actor, const Placement *placement)
{
  cairo_matrix_t matrix = get_matrix (self, placement, 1);

  if (!rp_draw_list_shows (self->list, &matrix, (RpVector){ RP_TILE_SPAN, RP_TILE_SPAN }))
    return;

  if (actor->values[RP_PROPERTY_OBJECT_TYPE] == RP_OBJECT_PLANET)
    add_planet (self, actor, &matrix, get_tint (self, actor, placement));
  else
    add_floor (self, actor, &matrix, get_tint (self, actor, placement));
}

typedef struct
{
  RpCast *cast;
  const RpActor *actor;
  Placement placement;
  RpSprite sprite; /* what its particles have in common */
} Spray;

static void
add_particle (const RpParticle *particle, gpointer data)
{
  const Spray *spray = data;
  RpDrawList *list = spray->cast->list;
  Placement from = spray->actor->values[RP_PROPERTY_IN_WORLD] == 0
                     ? spray->placement
                     : place (spray->cast, spray->actor, particle->birth,
                              rp_scene_frame_view (list->scene, particle->birth,
                                                   (double) list->width / list->height));
  RpVector way = { (from.offset.x + particle->way.x) * from.zoom + particle->start.x * from.scale.x,
                   (from.offset.y + particle->way.y) * from.zoom
                     + particle->start.y * from.scale.y };
  double size = particle->size * from.zoom * list->scene->scenery->effects->unit;
  RpSprite sprite = spray->sprite;

  sprite.matrix =
    rp_matrix_place (list->camera, rp_vector_add (from.pivot, rp_vector_turn (way, from.rotation)),
                     from.rotation + particle->rotation, (RpVector){ size, size });
  sprite.colour = rp_colour_multiply (sprite.colour, particle->colour);
  sprite.left = (float) (particle->cell.x / particle->n_cells.x);
  sprite.right = (float) ((particle->cell.x + 1) / particle->n_cells.x);
  sprite.bottom = (float) (particle->cell.y / particle->n_cells.y);
  sprite.top = (float) ((particle->cell.y + 1) / particle->n_cells.y);
  rp_draw_list_add_sprite (list, &sprite);
}

static void
add_actor (RpCast *self, const RpActor *actor)
{
  Spray spray = { .cast = self,
                  .actor = actor,
                  .placement = place (self, actor, self->time, self->list->view) };

  switch (actor->decoration->kind)
    {
    case RP_DECORATION_TEXT:
      add_text (self, actor, &spray.placement);
      break;
    case RP_DECORATION_OBJECT:
      add_object (self, actor, &spray.placement);
      break;
    case RP_DECORATION_EMITTER:
      spray.sprite = make_sprite (self, actor, &spray.placement);
      spray.sprite.shape = RP_SPRITE_SQUARE;
      if (apply_masks (self, actor, &spray.sprite)
          && !rp_emitter_visit (actor, self->list->scene->scenery->effects, self->time,
                                &self->budget, add_particle, &spray))
        self->list->has_passed_limit = TRUE;
      break;
    default:
      spray.sprite = make_sprite (self, actor, &spray.placement);
      if (rp_draw_list_shows_sprite (self->list, &spray.sprite)
          && apply_masks (self, actor, &spray.sprite))
        rp_draw_list_add_sprite (self->list, &spray.sprite);
      break;
    }
}

/* The track lies between the depths 0 and -1, with its first floor in front. */
static double
get_floor_order (const RpCast *self, double floor)
{
  return (floor + 2) / (self->list->scene->chart->n_floors + 3) - 1;
}

/* Particles without a picture are plain squares. */
static gboolean
lacks_picture (const RpCast *self, const RpActor *actor)
{
  RpDecorationKind kind = actor->decoration->kind;

  return (kind == RP_DECORATION_PICTURE
          || (kind == RP_DECORATION_EMITTER
              && rp_actor_has (actor, RP_PROPERTY_PICTURE, self->time)))
         && get_picture (self, actor) == RP_NO_PICTURE;
}

static void
consider (RpCast *self, const RpActor *actor)
{
  Member member = { actor, 0 };

  if (!rp_actor_has (actor, RP_PROPERTY_VISIBLE, self->time) || lacks_picture (self, actor))
    return;

  if (actor->decoration->kind == RP_DECORATION_PICTURE
      && rp_actor_get (actor, RP_PROPERTY_MASKING, self->time) == RP_MASKING_MASK)
    take_mask (self, actor);
  else if (rp_actor_get (actor, RP_PROPERTY_OPACITY, self->time) > RP_LEAST_ALPHA)
    {
      member.order = actor->values[RP_PROPERTY_HAS_FLOORS_DEPTH] != 0
                       ? get_floor_order (self, actor->decoration->floor - 0.5)
                       : rp_actor_get (actor, RP_PROPERTY_DEPTH, self->time);
      g_array_append_val (self->members, member);
    }
}

RP_DEFINE_COMPARE (compare_members, Member, order, -1)

RpCast *
rp_cast_new (RpDrawList *list)
{
  const RpScenery *scenery = list->scene->scenery;
  RpCast *self = g_new (RpCast, 1);

  *self = (RpCast){ .list = list,
                    .time = rp_draw_list_get_chart_time (list),
                    .first_height = rp_camera_get_view (list->scene->camera, -G_MAXDOUBLE).height,
                    .members = g_array_new (FALSE, FALSE, sizeof (Member)),
                    .masks = g_array_new (FALSE, FALSE, sizeof (Mask)),
                    .budget = PARTICLE_BUDGET };

  for (guint i = 0; i < scenery->effects->decorations->len; i++)
    consider (self, &scenery->decorations->actors[i]);

  g_array_sort (self->members, compare_members); /* stable */
  return self;
}

void
rp_cast_free (RpCast *self)
{
  g_array_unref (self->members);
  g_array_unref (self->masks);
  g_free (self);
}

static void
add_above (RpCast *self, double order)
{
  while (self->n_added < self->members->len
         && g_array_index (self->members, Member, self->n_added).order > order)
    add_actor (self, g_array_index (self->members, Member, self->n_added++).actor);
}

void
rp_cast_add_behind (RpCast *self, int floor)
{
  add_above (self, get_floor_order (self, floor));
}

void
rp_cast_add_rest (RpCast *self)
{
  add_above (self, -INFINITY);
}
