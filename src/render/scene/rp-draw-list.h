#pragma once

#include <cairo.h>

#include "render/scene/rp-scene.h"

/* What a renderer draws of a scene at one time and size, in order. What cannot be seen is left out.
 * A list is filled anew for each picture, on one thread, and depends on the time alone.
 *
 * A `matrix` leads from the thing's own space, whose origin is its centre and whose y is up, to the
 * output's pixels, whose origin is at the top left. It can be inverted. */

#define RP_PLANET_RADIUS 0.23         /* in tiles */
#define RP_SHUTTER_SECONDS (1 / 60.0) /* of motion blur */

typedef enum
{
  RP_SPRITE_PIXELS,  /* its own unit is a pixel of the picture */
  RP_SPRITE_SQUARE,  /* the picture is stretched over the square from -0.5 to 0.5 */
  RP_SPRITE_ENDLESS, /* as in pixels, but it repeats over the whole output */
} RpSpriteShape;

/* A picture, multiplied by a colour: a background, a decoration, a particle or a mask. */
typedef struct
{
  cairo_matrix_t matrix;
  RpColour colour;
  guint picture; /* in the scene's `pictures`, or RP_NO_PICTURE for a white square */
  /* The part of the picture that it shows, from its bottom left; the picture repeats beyond 0 to 1.
   * This does not change the sprite's size. */
  float left, bottom, right, top;
  guint8 shape;     /* RpSpriteShape */
  guint8 is_smooth; /* or else the nearest pixel is taken */
  guint8 blend;     /* RpBlend */

  /* RpMasking. If it is inside or outside, the cover is the greatest alpha of these of the list's
   * `masks`, of which there is at least one. Neighbours with the same masks have the same range. */
  guint8 masking;
  guint first_mask, n_masks;
  gboolean is_hard; /* of a mask: its alpha counts as 1 from a half on, and as 0 below */
} RpSprite;

/* Centred lines, in white but for their markup, and then multiplied by the colour. The unit is the
 * em. */
typedef struct
{
  cairo_matrix_t matrix;
  RpColour colour;
  const char *markup; /* Pango's, font included. The scene keeps it, so its address is a key. */
} RpText;

/* A floor of the track, or an object that looks like one. The unit is the tile. */
typedef struct
{
  cairo_matrix_t matrix;
  RpColour colour;     /* the style makes the inside, border and halo of this; it has the opacity */
  RpColour glow;       /* a soft light on top; its alpha is 0 if there is none */
  float light;         /* how far the planets' landing has mixed it with white */
  float back, out;     /* the arms' directions, in degrees */
  float length, width; /* factors for the arms */
  guint texture;       /* multiplies the colour; a picture, or RP_NO_PICTURE */
  float texture_size;  /* tiles after which it repeats */
  guint8 style;        /* RpTrackStyle */
  guint8 is_midspin;
  guint8 is_filled; /* the inside has the whole colour, whatever the style */

  guint8 icon;        /* RpIcon */
  guint8 is_icon_red; /* of a swirl, which is blue otherwise */
  gint8 icon_spin;    /* -1 mirrors it; a swirl with 1 is for clockwise */
  float icon_angle;   /* degrees */
  float icon_alpha;
} RpShownTile;

/* The band of a Hold, in the output's pixels. */
typedef struct
{
  RpVector start, end;
  float held; /* the share from the start that the planets have passed */
  float alpha;
} RpShownHold;

#define RP_N_TRAIL_POINTS 28

/* In the output's pixels. All trails of a layer lie under all of its bodies. */
typedef struct
{
  RpVector points[RP_N_TRAIL_POINTS]; /* its centre, and then its trail, which may repeat a point */
  double radius;
  RpColour body, shine, trail;
} RpShownPlanet;

typedef enum
{
  RP_LAYER_VIDEO, /* the scene's video at `video_time`, fitted to the output */
  RP_LAYER_GRID,  /* the list's `grid` */
  RP_LAYER_FLASH, /* fills the output with flashes[first] */
  RP_LAYER_SPRITES,
  RP_LAYER_TEXTS,
  RP_LAYER_HOLDS,
  RP_LAYER_TILES,
  RP_LAYER_MARKS, /* where the judgements and the ghost go; there is always one */
  RP_LAYER_PLANETS,
} RpLayerKind;

/* A run of items from the list's array of that kind. */
typedef struct
{
  RpLayerKind kind;
  guint first, count;
} RpLayer;

/* A change to the whole picture. One that would change nothing is left out. */
typedef struct
{
  RpFilter filter;
  float intensity; /* 1 for 100% */
  double age;      /* real seconds since it was switched on */
  /* Bloom: x is the threshold, 1 for 100%. Screen tile: the counts. Screen scroll: the shift, from
   * 0 to 1. Motion blur: how far the picture moves in a real second, in shares of the output. In
   * these y is up. */
  RpVector vector;
  RpColour colour; /* of bloom */
} RpPass;

typedef struct
{
  RpScene *scene;
  /* For each of the scene's pictures; 0 until the renderer sets it. With it, the list can leave out
   * the sprites that are out of view. */
  RpVector *picture_sizes;
  guint lost_floor;
  gboolean has_passed_limit; /* in any picture so far */

  int width, height;
  double time;    /* as asked, or earlier while the chart lowers the frame rate */
  double seconds; /* the same in real time, for what moves by itself */
  RpView view;
  cairo_matrix_t camera; /* from the world's tiles to pixels */
  double tile_size;      /* pixels */
  guint landing, floor;  /* where the planets are */

  RpColour background; /* opaque */
  /* Infinite, or the time since which the background colour is skipped, so that each picture is
   * drawn over the last finished one. */
  double mirrors_since;
  double video_time; /* seconds, at least 0. The renderer wraps it if the scene's video loops. */
  struct
  {
    cairo_matrix_t matrix; /* a square stands around each whole x and y */
    double side;
    RpColour colour;
  } grid;
  RpColour flashes[2];

  GArray *layers;  /* of RpLayer, from the back */
  GArray *sprites; /* of RpSprite */
  GArray *masks;   /* of RpSprite */
  GArray *texts;   /* of RpText */
  GArray *holds;   /* of RpShownHold */
  GArray *tiles;   /* of RpShownTile */
  GArray *planets; /* of RpShownPlanet */
  GArray *passes;  /* of RpPass, applied in order after the layers */

  /* The game's own text, which goes over the passes. A text is plain, or NULL for the usual one. */
  struct
  {
    RpColour colour, shadow;
    RpVector title_offset; /* in heights of the output, y up */
    const char *title, *congratulations, *perfect;
  } words;
} RpDrawList;

RpDrawList *rp_draw_list_new (RpScene *scene);
void rp_draw_list_free (RpDrawList *self);

/* Without a chart there is only the background colour, and no layer. */
void rp_draw_list_fill (RpDrawList *self, double time, int width, int height);
/* Whether it can be seen at all. */
gboolean rp_draw_list_shows_sprite (const RpDrawList *self, const RpSprite *sprite);
/* Says what the pictures so far lack, beyond the scene's own notes. */
void rp_draw_list_add_notes (const RpDrawList *self, GStrvBuilder *notes);

/* Cairo's numbers wrap around beyond a few million pixels. */
static inline RpVector
rp_matrix_apply (const cairo_matrix_t *matrix, RpVector point)
{
  const double farthest = 1e5;
  double x = matrix->xx * point.x + matrix->xy * point.y + matrix->x0;
  double y = matrix->yx * point.x + matrix->yy * point.y + matrix->y0;

  return (RpVector){ x > -farthest ? MIN (x, farthest) : -farthest,
                     y > -farthest ? MIN (y, farthest) : -farthest };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpDrawList, rp_draw_list_free)
