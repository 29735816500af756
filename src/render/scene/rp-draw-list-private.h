#pragma once

#include "render/scene/rp-draw-list.h"

/* The steps of filling a list. */

#define RP_PIXELS_PER_UNIT 100
#define RP_TILE_SPAN 1.5 /* tiles, across its glow */
#define RP_GLOW_ALPHA 0.8

/* Before the game's clock starts, the chart looks as it does then. */
static inline double
rp_draw_list_get_chart_time (const RpDrawList *self)
{
  return fmax (self->time, 0);
}

/* The camera's view with its pulse and shakes, fitted to a picture of this width over height. */
RpView rp_scene_frame_view (const RpScene *scene, double time, double aspect);
/* The floor from which the chart's camera has lost the planets for good, or 0. */
guint rp_scene_find_lost_floor (const RpScene *scene);

/* From the world to pixels. */
cairo_matrix_t rp_draw_list_look_through (const RpDrawList *self, RpView view);
/* Puts a thing at a place in the space of `parent`. */
cairo_matrix_t rp_matrix_place (cairo_matrix_t parent, RpVector place, double degrees,
                                RpVector scale);
/* Whether a rectangle of this size around the matrix's origin may cover any of the output. */
gboolean rp_draw_list_shows (const RpDrawList *self, const cairo_matrix_t *matrix, RpVector size);

/* `item` is NULL for a kind that has no array. */
void rp_draw_list_add (RpDrawList *self, RpLayerKind kind, gconstpointer item);
void rp_draw_list_add_sprite (RpDrawList *self, const RpSprite *sprite);

void rp_draw_list_add_background (RpDrawList *self);
void rp_draw_list_add_flash (RpDrawList *self, gboolean is_in_front);
void rp_draw_list_add_passes (RpDrawList *self);

/* The decorations of one picture, in the order in which they are drawn. */
typedef struct _RpCast RpCast;

RpCast *rp_cast_new (RpDrawList *list);
void rp_cast_free (RpCast *self);
/* Adds those that are left of the ones that lie behind this floor. The floor after the last stands
 * for the whole track, and -1 for its front. */
void rp_cast_add_behind (RpCast *self, int floor);
void rp_cast_add_rest (RpCast *self);

void rp_draw_list_add_track (RpDrawList *self, RpCast *cast);
void rp_draw_list_add_planets (RpDrawList *self);

/* The colour of a track with this look, whose two colours are given apart. */
RpColour rp_draw_list_colour_track (const RpDrawList *self, RpColouring colouring, RpColour first,
                                    RpColour second, double phase);
RpShownPlanet rp_shown_planet_new (RpPlanet planet, double radius);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpCast, rp_cast_free)
