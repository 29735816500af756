#pragma once

#include "model/chart/rp-chart.h"
#include "model/chart/rp-ease.h"
#include "model/chart/rp-properties.h"
#include "model/chart/rp-visuals.h"

/* The chart's visual and sound events.
 * A number that is NaN leaves its property alone. Colours are 0xRRGGBBAA. */

#define RP_MAX_EFFECTS 2000000
#define RP_MAX_DECORATIONS 200000
/* One of the game's units of length, in tiles of the usual size. */
#define RP_UNIT (1 / 1.5)

typedef enum
{
  RP_EFFECT_CAMERA,
  RP_EFFECT_MOVE,
  RP_EFFECT_LOOK,
  RP_EFFECT_ANIMATION,
  RP_EFFECT_SOUND,
  RP_EFFECT_FLASH,
  RP_EFFECT_SHAKE,
  RP_EFFECT_FILTER,

  /* The rest are lists of changes. */
  RP_EFFECT_BACKGROUND,
  RP_EFFECT_DECORATION,
  RP_EFFECT_SCREEN,
  RP_EFFECT_WORDS,
  RP_EFFECT_PLANETS,
  RP_EFFECT_FLOOR,
} RpEffectType;

/* A bit for each. */
typedef guint RpEffectTypes;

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
  float period; /* seconds */
  float phase_per_floor;
  float glow;
  float texture_size; /* the game's units */
  guint texture;      /* a file */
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
      gboolean has_position; /* though both coordinates may be NaN */
    } camera;
    float move[RP_N_MOVES];
    RpLook look;
    struct
    {
      guint32 colours[2]; /* at the start and at the end */
      float opacities[2];
      gboolean is_in_front;
    } flash;
    struct
    {
      float strength; /* the game's units */
      float pace;     /* turns in a real second */
      gboolean fades;
    } shake;
    struct
    {
      RpFilter filter; /* RP_N_FILTERS for one that we do not draw */
      float intensity;
      guint8 is_on;
      guint8 is_alone;
      guint8 is_advanced; /* those are switched apart from the others */
    } filter;
    struct
    {
      guint first, count;
      guint tags; /* a string: of the decorations that it changes */
    } changes;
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

typedef enum
{
  RP_DECORATION_PICTURE,
  RP_DECORATION_TEXT,
  RP_DECORATION_OBJECT,
  RP_DECORATION_EMITTER,
} RpDecorationKind;

typedef struct
{
  RpDecorationKind kind;
  guint floor;
  guint tags;        /* a string */
  guint first_value; /* from there on, `values` has what its kind's properties start as */
} RpDecoration;

/* What happens in a run that events can wait for. */
typedef enum
{
  RP_CUE_PERFECT,
  RP_CUE_EARLY_PERFECT,
  RP_CUE_LATE_PERFECT,
  RP_CUE_VERY_EARLY,
  RP_CUE_VERY_LATE,
  RP_CUE_TOO_EARLY,
  RP_CUE_TOO_LATE,
  RP_CUE_LOSS,
  RP_CUE_CHECKPOINT,
  RP_N_CUES,
} RpCueKind;

typedef struct
{
  double time;
  guint floor; /* where the planets are afterwards */
  RpCueKind kind;
} RpCue;

typedef struct
{
  /* Of RpEffect: by time, and then by floor, with repeats written out. The settings come first. */
  GArray *timeline;
  GArray *changes;     /* of RpChange */
  GArray *decorations; /* of RpDecoration */
  GArray *values;      /* of double */
  GArray *gradients;   /* of RpGradient; the first is white */
  GPtrArray *strings;  /* the first is empty */
  GPtrArray *files;    /* names as the chart gives them; the first is empty */
  GPtrArray *skipped;  /* the first few names of events, filters and keys that are left out */
  double initial[RP_N_PROPERTIES];

  double song_volume;
  double unit; /* RP_UNIT, or 1 with short tiles */
  gboolean pulses;
  gboolean has_old_camera;
  gboolean has_old_flashes;
  gboolean has_old_filters;
} RpEffects;

/* None at all. */
RpEffects *rp_effects_new (void);
/* `chart` was parsed from the same text. `cues`, of RpCue, start the events that wait for them. */
RpEffects *rp_effects_read (GBytes *text, const RpChart *chart, RpEffectTypes wanted, GArray *cues,
                            GError **error);
void rp_effects_free (RpEffects *self);

static inline const RpChange *
rp_effects_get_change (const RpEffects *self, const RpEffect *effect, guint index)
{
  return &g_array_index (self->changes, RpChange, effect->changes.first + index);
}

/* How many of a timeline's effects have started by `time`. */
guint rp_effects_count_started (GArray *effects, double time);

/* Steps through the animations or sounds that are set by `floor`. Start `*next` at 0 and visit the
 * floors in order. */
const RpEffect *rp_effects_next (GArray *effects, RpEffectType type, guint floor, guint *next);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpEffects, rp_effects_free)
