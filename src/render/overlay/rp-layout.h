#pragma once

#include "util/rp-json.h"

/* Where the overlay's parts are, and how they look. A layout is a plain value that holds no
 * pointer. docs/overlays.md describes its file.
 *
 * Lengths are pixels of a picture of 1920×1080, or of 1080×1920. Colours are 0xRRGGBBAA. */

#define RP_LAYOUT_LONG_SIDE 1920
#define RP_LAYOUT_SHORT_SIDE 1080
#define RP_LAYOUT_MIN_SIZE 0.4
#define RP_LAYOUT_MAX_SIZE 3.0
#define RP_LAYOUT_MIN_STRETCH 0.7
#define RP_LAYOUT_MAX_STRETCH 7.0
#define RP_LAYOUT_MAX_CORNERS 40
#define RP_LAYOUT_MAX_BORDER 6
#define RP_LAYOUT_MAX_FOOT_KEYS 8
#define RP_LAYOUT_MAX_TEXT 60 /* characters */

/* In the order of drawing. */
typedef enum
{
  RP_PART_KEYS,
  RP_PART_KPS,
  RP_PART_METER,
  RP_PART_JUDGEMENTS,
  RP_PART_COMBO,
  RP_PART_ACCURACY,
  RP_PART_PROGRESS,
  RP_PART_BPM,
  RP_PART_TITLE,
  RP_N_PARTS,
} RpPart;

typedef enum
{
  RP_SHAPE_WIDE,
  RP_SHAPE_TALL,
  RP_N_SHAPES,
} RpShape;

typedef enum
{
  RP_INK_ACCENT,
  RP_INK_TEXT,
  RP_INK_PANEL,
  RP_N_INKS,
} RpInk;

typedef enum
{
  RP_BARS_RISING,  /* from the key, after a press */
  RP_BARS_FALLING, /* onto the key, before it */
  RP_BARS_NONE,
  RP_N_BARS,
} RpBars;

typedef struct
{
  gboolean is_shown;
  /* The anchor is a point of both the part and the picture. Each is 0, 1 or 2, from the top left.
   */
  int column;
  int row;
  int x; /* from the picture's anchor to the part's, to the right and down */
  int y;
  double size;
  double stretch; /* multiplies the width alone */
} RpPlacement;

typedef struct
{
  RpPlacement placements[RP_N_SHAPES][RP_N_PARTS];

  int corners;
  int border;
  guint32 colours[RP_N_INKS]; /* of the cards, and of each part that has no others */
  guint32 part_colours[RP_N_PARTS][RP_N_INKS];

  RpBars bars;
  gboolean has_key_counts;
  gboolean has_key_totals;
  guint16 foot_keys[RP_LAYOUT_MAX_FOOT_KEYS + 1]; /* up to a 0; none to have them found */

  char font[RP_LAYOUT_MAX_TEXT * 4 + 1]; /* as Pango describes one; may be empty */
  char name[RP_LAYOUT_MAX_TEXT * 4 + 1];
} RpLayout;

/* Those that come with Reprise. The first is the default. */
const RpLayout *rp_layout_list_shipped (guint *n_layouts);
/* By its name in any letter case, or NULL. */
const RpLayout *rp_layout_find_shipped (const char *name);
/* A layout that is all zero stands for the default. The functions below take such a one too. */
const RpLayout *rp_layout_or_default (const RpLayout *self);

/* These leave `self` as it was if they fail. The error says which member is at fault. */
gboolean rp_layout_from_json (RpLayout *self, json_object *object, GError **error);
gboolean rp_layout_load (RpLayout *self, const char *path, GError **error);
gboolean rp_layout_set_name (RpLayout *self, const char *name, GError **error);
gboolean rp_layout_set_font (RpLayout *self, const char *font, GError **error);
/* The keys' names, with a comma and a space between them. */
gboolean rp_layout_set_foot_keys (RpLayout *self, const char *text, GError **error);
char *rp_layout_dup_foot_keys (const RpLayout *self);

json_object *rp_layout_to_json (const RpLayout *self);
gboolean rp_layout_equal (const RpLayout *self, const RpLayout *other);

const char *rp_part_get_label (RpPart part);

static inline RpShape
rp_shape_for_size (int width, int height)
{
  return height > width ? RP_SHAPE_TALL : RP_SHAPE_WIDE;
}

static inline int
rp_shape_get_width (RpShape shape)
{
  return shape == RP_SHAPE_WIDE ? RP_LAYOUT_LONG_SIDE : RP_LAYOUT_SHORT_SIDE;
}

static inline int
rp_shape_get_height (RpShape shape)
{
  return shape == RP_SHAPE_WIDE ? RP_LAYOUT_SHORT_SIDE : RP_LAYOUT_LONG_SIDE;
}
