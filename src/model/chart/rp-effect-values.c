#include "model/chart/rp-chart-private.h"

#include <math.h>

/* Charts hold such numbers as 3.9E+14 where they mean "out of sight". */
#define FARTHEST 1e6
#define LARGEST_SCALE 100

const RpLook rp_default_look = { .colours = { 0xdebb7bff, 0xffffffff }, .period = 2 };

/* The place of the key's word among `words`. */
static guint
choose (RpDialect *reader, const char *key, const char *const *words, guint fallback)
{
  RpSpan value = rp_dialect_get (reader, key);

  for (guint i = 0; words[i] != NULL; i++)
    if (rp_span_is_word (value, words[i]))
      return i;

  return fallback;
}

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static float
to_amount (RpDialect *reader, RpSpan value, double unit, double limit)
{
  double amount = rp_dialect_to_number (reader, value, NAN) / unit;

  return (float) CLAMP (amount, -limit, limit);
}

static float
get_amount (RpDialect *reader, const char *key, double unit, double limit)
{
  return to_amount (reader, rp_dialect_get (reader, key), unit, limit);
}

/* A lone number stands for both. */
static void
get_amounts (RpDialect *reader, const char *key, double unit, double limit, float amounts[2])
{
  RpSpan value = rp_dialect_get (reader, key);
  RpSpan pair[2] = { value, value };

  if (value.length > 0 && value.start[0] == '[')
    rp_dialect_get_pair (reader, key, pair);

  for (guint i = 0; i < 2; i++)
    amounts[i] = to_amount (reader, pair[i], unit, limit);
}

static guint32
get_colour (RpDialect *reader, const char *key, guint32 fallback)
{
  g_autofree char *text = rp_span_dup_string (rp_dialect_get (reader, key));
  const char *digits = text + (text[0] == '#');
  guint64 colour;

  if ((strlen (digits) != 6 && strlen (digits) != 8)
      || !g_ascii_string_to_unsigned (digits, 16, 0, G_MAXUINT32, &colour, NULL))
    return fallback;

  return strlen (digits) == 6 ? colour << 8 | 0xff : colour;
}

static void
read_camera (RpDialect *reader, RpEffect *effect)
{
  effect->type = RP_EFFECT_CAMERA;
  get_amounts (reader, "position", 1, FARTHEST, effect->camera.position);
  effect->camera.rotation = get_amount (reader, "rotation", 1, FARTHEST);
  effect->camera.zoom = get_amount (reader, "zoom", 100, FARTHEST);
  effect->camera.anchor =
    choose (reader, "relativeTo",
            WORDS ("Player", "Tile", "Global", "LastPosition", "LastPositionNoRotation"),
            RP_CAMERA_UNCHANGED);
}

static void
read_move (RpDialect *reader, RpEffect *effect)
{
  effect->type = RP_EFFECT_MOVE;
  get_amounts (reader, "positionOffset", 1, FARTHEST, &effect->move[RP_MOVE_X]);
  get_amounts (reader, "scale", 100, LARGEST_SCALE, &effect->move[RP_MOVE_SCALE_X]);
  effect->move[RP_MOVE_ROTATION] = get_amount (reader, "rotationOffset", 1, FARTHEST);
  effect->move[RP_MOVE_OPACITY] = get_amount (reader, "opacity", 100, 1);
}

static void
read_look (RpDialect *reader, RpEffect *effect)
{
  static const float pulse_signs[] = { 0, -1, 1 };
  RpLook look = rp_default_look;

  look.colours[0] = get_colour (reader, "trackColor", look.colours[0]);
  look.colours[1] = get_colour (reader, "secondaryTrackColor", look.colours[1]);
  look.period = (float) rp_dialect_get_number (reader, "trackColorAnimDuration", look.period);
  look.phase_per_floor =
    pulse_signs[choose (reader, "trackColorPulse", WORDS ("None", "Forward", "Backward"), 0)]
    / (float) fmax (rp_dialect_get_number (reader, "trackPulseLength", 10), 1);
  look.colouring =
    choose (reader, "trackColorType",
            WORDS ("Single", "Stripes", "Glow", "Blink", "Switch", "Rainbow", "Volume"), 0);
  look.style = choose (reader, "trackStyle",
                       WORDS ("Standard", "Neon", "NeonLight", "Basic", "Minimal", "Gems"), 0);

  effect->type = RP_EFFECT_LOOK;
  effect->look = look;
}

static void
read_lasting_look (RpDialect *reader, const RpChart *chart, RpEffect *effect)
{
  read_look (reader, effect);
  effect->first = effect->floor;
  effect->last =
    rp_dialect_get_toggle (reader, "justThisTile", FALSE) ? effect->floor : chart->n_floors - 1;
  effect->step = 1;
}

static void
read_animation (RpDialect *reader, double bpm, RpEffect *effect)
{
  effect->type = RP_EFFECT_ANIMATION;
  effect->animation.appear = choose (reader, "trackAnimation",
                                     WORDS ("None", "Fade", "Grow", "Grow_Spin", "Extend",
                                            "Assemble", "Assemble_Far", "Drop", "Rise"),
                                     RP_ANIMATION_UNCHANGED);
  effect->animation.disappear =
    choose (reader, "trackDisappearAnimation",
            WORDS ("None", "Fade", "Shrink", "Shrink_Spin", "Retract", "Scatter", "Scatter_Far"),
            RP_ANIMATION_UNCHANGED);
  effect->animation.ahead = get_amount (reader, "beatsAhead", bpm / 60, FARTHEST);
  effect->animation.behind = get_amount (reader, "beatsBehind", bpm / 60, FARTHEST);
}

static void
read_sound (RpDialect *reader, RpEffect *effect)
{
  g_autofree char *name = rp_span_dup_string (rp_dialect_get (reader, "hitsound"));

  effect->type = RP_EFFECT_SOUND;
  g_strlcpy (effect->sound.name, name, sizeof effect->sound.name);
  effect->sound.volume = get_amount (reader, "hitsoundVolume", 100, 2);
  effect->sound.is_for_midspins = rp_span_is_word (rp_dialect_get (reader, "gameSound"), "Midspin");
}

static void
read_range (RpDialect *reader, const RpChart *chart, RpEffect *effect)
{
  guint start = rp_tile_reference_resolve (rp_tile_reference_read (reader, "startTile"),
                                           (int) effect->floor, chart);
  guint end = rp_tile_reference_resolve (rp_tile_reference_read (reader, "endTile"),
                                         (int) effect->floor, chart);
  int gap = rp_dialect_get_int (reader, "gapLength", 0);

  effect->first = MIN (start, end);
  effect->last = MAX (start, end);
  effect->step = MAX (gap, 0) + 1;
}

static void
read_timing (RpDialect *reader, const RpFloor *floor, RpEffect *effect)
{
  double beat = 60 / floor->bpm;

  effect->time = floor->entry_time + rp_dialect_get_number (reader, "angleOffset", 0) / 180 * beat;
  effect->duration = fmax (rp_dialect_get_number (reader, "duration", 0), 0) * beat;
  effect->ease = rp_ease_parse (rp_dialect_get (reader, "ease"));
}

gboolean
rp_effect_read_event (RpDialect *reader, const RpChart *chart, RpEffect *effect)
{
  RpSpan name = rp_dialect_get (reader, "eventType");
  const RpFloor *floor = &chart->floors[effect->floor];

  effect->time = -INFINITY;

  if (rp_span_is_word (name, "ColorTrack"))
    read_lasting_look (reader, chart, effect);
  else if (rp_span_is_word (name, "AnimateTrack"))
    read_animation (reader, floor->bpm, effect);
  else if (rp_span_is_word (name, "SetHitsound"))
    read_sound (reader, effect);
  else
    {
      if (rp_span_is_word (name, "MoveCamera"))
        read_camera (reader, effect);
      else if (rp_span_is_word (name, "MoveTrack"))
        read_move (reader, effect);
      else if (rp_span_is_word (name, "RecolorTrack"))
        read_look (reader, effect);
      else if (rp_span_is_word (name, "CustomBackground"))
        {
          effect->type = RP_EFFECT_BACKGROUND;
          effect->background = get_colour (reader, "color", 0x000000ff);
        }
      else
        return FALSE;

      read_range (reader, chart, effect);
      read_timing (reader, floor, effect);
    }

  return TRUE;
}

void
rp_effects_read_settings (RpDialect *reader, const RpChart *chart, GArray *effects)
{
  RpEffect settings[5] = { { .type = RP_EFFECT_BACKGROUND,
                             .background = get_colour (reader, "backgroundColor", 0x000000ff) } };

  read_camera (reader, &settings[1]);
  read_lasting_look (reader, chart, &settings[2]);
  read_animation (reader, chart->bpm, &settings[3]);
  read_sound (reader, &settings[4]);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    settings[i].time = -INFINITY;
  g_array_append_vals (effects, settings, G_N_ELEMENTS (settings));
}
