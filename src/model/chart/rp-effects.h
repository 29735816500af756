#pragma once

#include "model/chart/rp-chart.h"
#include "model/chart/rp-ease.h"

/* The chart's visual and sound events that Reprise's own preview shows.
 * A number that is NaN leaves its property alone. Colours are 0xRRGGBBAA. */

#define RP_MAX_EFFECTS 2000000

typedef enum
{
  RP_EFFECT_CAMERA,
  RP_EFFECT_MOVE,
  RP_EFFECT_LOOK,
  RP_EFFECT_BACKGROUND,
  RP_EFFECT_ANIMATION,
  RP_EFFECT_SOUND,
} RpEffectType;

typedef enum
{
  RP_CAMERA_PLAYER,
  RP_CAMERA_TILE,
  RP_CAMERA_GLOBAL,
  RP_CAMERA_LAST_POSITION,
  RP_CAMERA_LAST_POSITION_NO_ROTATION,
  RP_CAMERA_UNCHANGED,
} RpCameraAnchor;

typedef enum
{
  RP_MOVE_X, /* tiles, from the floor's laid-out place */
  RP_MOVE_Y,
  RP_MOVE_ROTATION, /* degrees */
  RP_MOVE_SCALE_X,  /* factors */
  RP_MOVE_SCALE_Y,
  RP_MOVE_OPACITY,
  RP_N_MOVES,
} RpMove;

typedef enum
{
  RP_COLOURING_SINGLE,
  RP_COLOURING_STRIPES,
  RP_COLOURING_GLOW,
  RP_COLOURING_BLINK,
  RP_COLOURING_SWITCH,
  RP_COLOURING_RAINBOW,
  RP_COLOURING_VOLUME,
} RpColouring;

typedef enum
{
  RP_STYLE_STANDARD,
  RP_STYLE_NEON,
  RP_STYLE_NEON_LIGHT,
  RP_STYLE_BASIC,
  RP_STYLE_MINIMAL,
  RP_STYLE_GEMS,
} RpTrackStyle;

/* How a floor comes or goes; the game has a name for each direction. */
typedef enum
{
  RP_ANIMATION_NONE,
  RP_ANIMATION_FADE,
  RP_ANIMATION_GROW,
  RP_ANIMATION_GROW_SPIN,
  RP_ANIMATION_EXTEND,
  RP_ANIMATION_ASSEMBLE,
  RP_ANIMATION_ASSEMBLE_FAR,
  RP_ANIMATION_DROP,
  RP_ANIMATION_RISE,
  RP_ANIMATION_UNCHANGED,
} RpAnimation;

typedef struct
{
  guint32 colours[2];
  float period; /* real seconds */
  float phase_per_floor;
  guint8 colouring;
  guint8 style;
} RpLook;

extern const RpLook rp_default_look;

typedef struct
{
  double time; /* on the game's clock; minus infinity if it applies from the start */
  double duration;
  RpEffectType type;
  guint floor;
  guint first, last, step; /* the floors of a move or a look */
  RpEase ease;
  union
  {
    struct
    {
      float position[2], rotation, zoom;
      RpCameraAnchor anchor;
    } camera;
    float move[RP_N_MOVES];
    RpLook look;
    guint32 background;
    struct
    {
      guint8 appear, disappear;
      float ahead, behind; /* chart seconds */
    } animation;
    struct
    {
      char name[20];
      float volume;
      gboolean is_for_midspins;
    } sound;
  };
} RpEffect;

/* Returns RpEffects by time, and then by floor, with repeats written out; the settings come first.
 * `chart` was parsed from the same text. Events that wait for a judgement are left out. */
GArray *rp_effects_read (GBytes *text, const RpChart *chart, double *song_volume, GError **error);

/* How many of them have started by `time`.  */
guint rp_effects_count_started (GArray *effects, double time);

/* Steps through the animations or sounds that are set by `floor`. Start `*next` at 0 and visit the
 * floors in order. */
const RpEffect *rp_effects_next (GArray *effects, RpEffectType type, guint floor, guint *next);
