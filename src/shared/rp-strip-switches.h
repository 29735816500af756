#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The switches that remove effects, for `chart strip` and for the hook alike, so they need only
 * libc. Names are stored in settings; the order is the link's, as bits. */

/* X (ID, name, event types, each between spaces) */
#define RP_STRIP_SWITCHES(X)                                                                       \
  X (FILTERS, "filters",                                                                           \
     " Flash SetFilter HallOfMirrors ShakeScreen Bloom ScreenTile ScreenScroll ")                  \
  X (ADVANCED_FILTERS, "advanced-filters", " SetFilterAdvanced ")                                  \
  X (PARTICLES, "particles", " AddParticle SetParticle EmitParticle ")                             \
  X (DECORATIONS, "decorations",                                                                   \
     " AddDecoration AddText AddObject MoveDecorations SetText SetDefaultText SetObject ")         \
  X (BACKGROUNDS, "backgrounds", " CustomBackground ")                                             \
  X (CAMERA, "camera", " MoveCamera ")                                                             \
  X (PLANET_ORBIT, "planet-orbit", " SetPlanetRotation ")                                          \
  X (PLANET_SCALE, "planet-scale", " ScalePlanets ")                                               \
  X (PLANET_RADIUS, "planet-radius", " ScaleRadius ")                                              \
  X (TRACK_ANIMATION, "track-animation", " AnimateTrack ")                                         \
  X (TRACK_POSITION, "track-position", " PositionTrack ")                                          \
  X (TRACK_MOVES, "track-moves", " MoveTrack ")                                                    \
  X (TRACK_COLOUR, "track-colour", " ColorTrack RecolorTrack ")                                    \
  X (TRACK_OPACITY, "track-opacity", "")                                                           \
  X (HIT_SOUNDS, "hit-sounds", " SetHitsound PlaySound ")                                          \
  X (HOLD_SOUNDS, "hold-sounds", " SetHoldSound ")                                                 \
  X (FRAME_RATE, "frame-rate", " SetFrameRate ")                                                   \
  X (REPEATS, "repeats", " RepeatEvents ")                                                         \
  X (HIDDEN_ICONS, "hidden-icons", " Hide ")                                                       \
  X (CHECKPOINTS, "checkpoints", " Checkpoint ")                                                   \
  X (INPUT_EVENTS, "input-events", " SetInputEvent ")                                              \
  X (ALL_DECORATIONS, "all-decorations", "")                                                       \
  X (RESET_CAMERA, "reset-camera", "")                                                             \
  X (RESET_ANIMATION, "reset-animation", "")                                                       \
  X (RESET_COLOUR, "reset-colour", "")

typedef enum
{
#define X(id, name, events) RP_STRIP_##id,
  RP_STRIP_SWITCHES (X)
#undef X
  RP_N_STRIP_SWITCHES
} RpStripSwitch;

#define RP_STRIP_BIT(id) (1U << RP_STRIP_##id)
/* Those before the two that alter play. The ones after these two are options of others. */
#define RP_STRIP_VISUAL (RP_STRIP_BIT (CHECKPOINTS) - 1)

/* A setting that a switch puts back. */
typedef struct
{
  const char *key;
  const char *value; /* as JSON; empty for the chosen zoom */
  RpStripSwitch by;
  bool is_needed; /* by a chart that lacks the key */
} RpStripReset;

#define RP_N_STRIP_RESETS 26

extern const RpStripReset rp_strip_resets[RP_N_STRIP_RESETS];

/* Why an event stays, unless all decorations go. */
typedef enum
{
  RP_STRIP_TIE_NONE,
  RP_STRIP_TIE_REACTION, /* it shows a judgement, or that a hitbox was touched */
  RP_STRIP_TIE_HITBOX,   /* it has a hitbox or moves one, and so alters play */
} RpStripTie;

/* RP_N_STRIP_SWITCHES if none removes this type of event. */
RpStripSwitch rp_strip_switch_for_event (const char *type);
/* An event is an action or one of the decorations. */
bool rp_strip_removes (uint32_t switches, RpStripSwitch remover, bool is_action, RpStripTie tie);
