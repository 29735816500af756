#include "model/chart/rp-effect-reader.h"

#include <glib/gi18n.h>

#define LARGEST_SCALE 100
#define FIRST_FORMAT_WITH_TWO_FLASHES 4
#define FIRST_FORMAT_WITH_LASTING_ANCHOR 11
#define FIRST_FORMAT_WITH_FRESH_FILTERS 14

const RpLook rp_default_look = { .colours = { 0xdebb7bff, 0xffffffff }, .period = 2, .glow = 1 };

static guint
choose (RpDialect *reader, const char *key, const char *const *words, guint fallback)
{
  return rp_span_choose (rp_dialect_get (reader, key), words, fallback);
}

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

static float
get_amount_or (RpDialect *reader, const char *key, double unit, float fallback)
{
  float amount = get_amount (reader, key, unit, RP_FARTHEST);

  return isnan (amount) ? fallback : amount;
}

static guint32
get_colour (RpDialect *reader, const char *key, guint32 fallback)
{
  double colour = rp_span_to_colour (rp_dialect_get (reader, key));

  return isnan (colour) ? fallback : (guint32) colour;
}

static void
add_change (RpEffectReader *self, RpProperty property, double value)
{
  RpChange change = { value, property, RP_CHANGE_TWEEN };

  if (!isnan (value))
    g_array_append_val (self->effects->changes, change);
}

static void
read_camera (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;

  get_amounts (reader, "position", 1, RP_FARTHEST, effect->camera.position);
  effect->camera.has_position = rp_dialect_get (reader, "position").length > 0;
  effect->camera.rotation = get_amount (reader, "rotation", 1, RP_FARTHEST);
  effect->camera.zoom = get_amount (reader, "zoom", 100, RP_FARTHEST);
  effect->camera.anchor =
    choose (reader, "relativeTo",
            RP_WORDS ("Player", "Tile", "Global", "LastPosition", "LastPositionNoRotation"),
            RP_CAMERA_UNCHANGED);
}

static void
read_move (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;

  get_amounts (reader, "positionOffset", 1, RP_FARTHEST, &effect->move[RP_MOVE_X]);
  get_amounts (reader, "scale", 100, LARGEST_SCALE, &effect->move[RP_MOVE_SCALE_X]);
  effect->move[RP_MOVE_ROTATION] = get_amount (reader, "rotationOffset", 1, RP_FARTHEST);
  effect->move[RP_MOVE_OPACITY] = get_amount (reader, "opacity", 100, LARGEST_SCALE);
}

static void
read_look (RpEffectReader *self, RpEffect *effect)
{
  static const float pulse_signs[] = { 0, -1, 1 };
  RpDialect *reader = &self->dialect;
  RpLook look = rp_default_look;

  look.colours[0] = get_colour (reader, "trackColor", look.colours[0]);
  look.colours[1] = get_colour (reader, "secondaryTrackColor", look.colours[1]);
  look.period = get_amount_or (reader, "trackColorAnimDuration", 1, look.period);
  look.phase_per_floor =
    pulse_signs[choose (reader, "trackColorPulse", RP_WORDS ("None", "Forward", "Backward"), 0)]
    / fmaxf (get_amount_or (reader, "trackPulseLength", 1, 10), 1);
  look.glow = get_amount_or (reader, "trackGlowIntensity", 100, look.glow);
  look.colouring = choose (reader, "trackColorType", RP_COLOURING_WORDS, 0);
  look.style = choose (reader, "trackStyle", RP_STYLE_WORDS, 0);
  effect->look = look;
}

static void
read_lasting_look (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;

  read_look (self, effect);
  effect->look.texture = rp_effect_reader_get_file (self, "trackTexture");
  effect->look.texture_size = get_amount_or (reader, "trackTextureScale", 1, 1);
  effect->first = effect->floor;
  effect->last = rp_dialect_get_toggle (reader, "justThisTile", FALSE) ? effect->floor
                                                                       : self->chart->n_floors - 1;
  effect->step = 1;
}

static void
read_animation (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;
  gboolean is_setting = rp_dialect_get (reader, "eventType").length == 0;
  double bpm = is_setting ? self->chart->bpm : self->chart->floors[effect->floor].bpm;

  effect->animation.appear = choose (reader, "trackAnimation",
                                     RP_WORDS ("None", "Fade", "Grow", "Grow_Spin", "Extend",
                                               "Assemble", "Assemble_Far", "Drop", "Rise"),
                                     RP_ANIMATION_UNCHANGED);
  effect->animation.disappear =
    choose (reader, "trackDisappearAnimation",
            RP_WORDS ("None", "Fade", "Shrink", "Shrink_Spin", "Retract", "Scatter", "Scatter_Far"),
            RP_ANIMATION_UNCHANGED);
  effect->animation.ahead = get_amount (reader, "beatsAhead", bpm / 60, RP_FARTHEST);
  effect->animation.behind = get_amount (reader, "beatsBehind", bpm / 60, RP_FARTHEST);
}

static void
read_sound (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;
  g_autofree char *name = rp_span_dup_string (rp_dialect_get (reader, "hitsound"));

  g_strlcpy (effect->sound.name, name, sizeof effect->sound.name);
  effect->sound.volume = get_amount (reader, "hitsoundVolume", 100, 2);
  effect->sound.is_for_midspins = rp_span_is_word (rp_dialect_get (reader, "gameSound"), "Midspin");
}

static void
read_flash (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;

  effect->flash.colours[0] = get_colour (reader, "startColor", 0xffffffff);
  effect->flash.colours[1] = get_colour (reader, "endColor", 0xffffffff);
  effect->flash.opacities[0] = get_amount_or (reader, "startOpacity", 100, 1);
  effect->flash.opacities[1] = get_amount_or (reader, "endOpacity", 100, 0);
  effect->flash.is_in_front = rp_span_is_word (rp_dialect_get (reader, "plane"), "Foreground");
}

static void
read_shake (RpEffectReader *self, RpEffect *effect)
{
  effect->shake.strength = get_amount_or (&self->dialect, "strength", 100, 1);
  effect->shake.pace = get_amount_or (&self->dialect, "intensity", 5, 20);
  effect->shake.fades = rp_dialect_get_toggle (&self->dialect, "fadeOut", TRUE);
}

/* Old charts have a size that counts in one mode only. */
static void
read_background_size (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;

  if (rp_dialect_get (reader, "scalingRatio").length == 0)
    add_change (self, RP_PROPERTY_BACKGROUND_SCALE,
                rp_span_is_word (rp_dialect_get (reader, "bgDisplayMode"), "Unscaled")
                  ? get_amount_or (reader, "unscaledSize", 100, 1)
                  : 1);
}

static void
read_planet_scales (RpEffectReader *self, RpEffect *effect)
{
  guint target = choose (&self->dialect, "targetPlanet",
                         RP_WORDS ("FirePlanet", "IcePlanet", "GreenPlanet", "All", "Both"), 0);

  for (guint planet = 0; planet < 3; planet++)
    if (target == planet || target >= 3)
      add_change (self, RP_PROPERTY_PLANET_SCALE + planet,
                  get_amount (&self->dialect, "scale", 100, LARGEST_SCALE));
}

typedef struct
{
  const char *name;
  RpEffectType type;
  RpKeySets keys;
  void (*read) (RpEffectReader *self, RpEffect *effect);
  gboolean is_lasting; /* it holds from its floor on, whatever the time */
} EventKind;

static const EventKind event_kinds[] = {
  { "MoveTrack", RP_EFFECT_MOVE, .read = read_move },
  { "MoveCamera", RP_EFFECT_CAMERA, .read = read_camera },
  { "MoveDecorations", RP_EFFECT_DECORATION,
    .keys = RP_KEYS_MOVABLE | RP_KEYS_OFFSETS | RP_KEYS_TINT },
  { "RecolorTrack", RP_EFFECT_LOOK, .read = read_look },
  { "ColorTrack", RP_EFFECT_LOOK, .read = read_lasting_look, .is_lasting = TRUE },
  { "AnimateTrack", RP_EFFECT_ANIMATION, .read = read_animation, .is_lasting = TRUE },
  { "SetHitsound", RP_EFFECT_SOUND, .read = read_sound, .is_lasting = TRUE },
  { "SetFilter", RP_EFFECT_FILTER, .read = rp_effect_reader_read_filter },
  { "SetFilterAdvanced", RP_EFFECT_FILTER, .read = rp_effect_reader_read_filter },
  { "Flash", RP_EFFECT_FLASH, .read = read_flash },
  { "ShakeScreen", RP_EFFECT_SHAKE, .read = read_shake },
  { "CustomBackground", RP_EFFECT_BACKGROUND,
    .keys = RP_KEYS_BACKGROUND | RP_KEYS_CUSTOM_BACKGROUND, .read = read_background_size },
  { "SetText", RP_EFFECT_DECORATION, .keys = RP_KEYS_TEXT },
  { "SetObject", RP_EFFECT_DECORATION, .keys = RP_KEYS_OBJECT },
  { "SetParticle", RP_EFFECT_DECORATION, .keys = RP_KEYS_EMITTER | RP_KEYS_LOCKS },
  { "EmitParticle", RP_EFFECT_DECORATION, .keys = RP_KEYS_BURST },
  { "Bloom", RP_EFFECT_SCREEN, .keys = RP_KEYS_BLOOM },
  { "HallOfMirrors", RP_EFFECT_SCREEN, .keys = RP_KEYS_MIRRORS },
  { "SetFrameRate", RP_EFFECT_SCREEN, .keys = RP_KEYS_FRAME_RATE },
  { "ScreenTile", RP_EFFECT_SCREEN, .keys = RP_KEYS_SCREEN },
  { "ScreenScroll", RP_EFFECT_SCREEN, .keys = RP_KEYS_SCREEN },
  { "SetDefaultText", RP_EFFECT_WORDS, .keys = RP_KEYS_WORDS },
  { "ScalePlanets", RP_EFFECT_PLANETS, .read = read_planet_scales },
  { "SetPlanetRotation", RP_EFFECT_FLOOR, .keys = RP_KEYS_SWEEP, .is_lasting = TRUE },
  { "Hide", RP_EFFECT_FLOOR, .keys = RP_KEYS_FLOOR, .is_lasting = TRUE },
  { "SetFloorIcon", RP_EFFECT_FLOOR, .keys = RP_KEYS_FLOOR, .is_lasting = TRUE },
  { "TileDimensions", RP_EFFECT_FLOOR, .keys = RP_KEYS_FLOOR, .is_lasting = TRUE },
};

/* The settings stand for one event of each of these kinds. */
static const EventKind setting_kinds[] = {
  { NULL, RP_EFFECT_CAMERA, .read = read_camera },
  { NULL, RP_EFFECT_LOOK, .read = read_lasting_look },
  { NULL, RP_EFFECT_ANIMATION, .read = read_animation },
  { NULL, RP_EFFECT_SOUND, .read = read_sound },
  { NULL, RP_EFFECT_BACKGROUND, .keys = RP_KEYS_BACKGROUND | RP_KEYS_FIRST_BACKGROUND,
    .read = read_background_size },
  { NULL, RP_EFFECT_WORDS, .keys = RP_KEYS_WORDS },
  { NULL, RP_EFFECT_FLOOR, .keys = RP_KEYS_FIRST_SWEEP },
};

/* These shape the track, or show nothing in the game either. */
static const char *const other_events[] = {
  "Twirl",         "SetSpeed",      "PositionTrack", "Pause",       "Hold",       "MultiPlanet",
  "Multitap",      "AutoPlayTiles", "ScaleMargin",   "ScaleRadius", "Checkpoint", "Bookmark",
  "EditorComment", "SetHoldSound",  "PlaySound",     "KillPlayer",  NULL,
};

static gboolean
read_effect (RpEffectReader *self, const EventKind *kind, RpEffect *effect)
{
  guint first_change = self->effects->changes->len;

  if (!(self->wanted & 1U << kind->type))
    return FALSE;

  effect->type = kind->type;
  effect->time = -INFINITY;
  if (kind->keys != 0)
    rp_effect_reader_read_changes (self, kind->keys);
  if (kind->read != NULL)
    kind->read (self, effect);

  if (kind->type >= RP_EFFECT_BACKGROUND)
    {
      effect->changes.first = first_change;
      effect->changes.count = self->effects->changes->len - first_change;
      effect->changes.tags = rp_effect_reader_get_string (self, "tag");
    }

  return TRUE;
}

static void
read_timing (RpDialect *reader, const RpFloor *floor, RpEffect *effect)
{
  double beat = 60 / floor->bpm;

  /* Minus infinity would make it a lasting one. */
  effect->time = fmax (
    floor->entry_time + rp_dialect_get_number (reader, "angleOffset", 0) / 180 * beat, -G_MAXFLOAT);
  effect->duration = fmax (rp_dialect_get_number (reader, "duration", 0), 0) * beat;
  effect->ease = rp_ease_parse (rp_dialect_get (reader, "ease"));
}

gboolean
rp_effect_reader_read_event (RpEffectReader *self, RpEffect *effect)
{
  RpDialect *reader = &self->dialect;
  RpSpan name = rp_dialect_get (reader, "eventType");

  for (const EventKind *kind = event_kinds; kind < event_kinds + G_N_ELEMENTS (event_kinds); kind++)
    if (rp_span_is_word (name, kind->name))
      {
        if (rp_dialect_get_toggle (reader, "minVfxOnly", FALSE)
            || !read_effect (self, kind, effect))
          return FALSE;

        if (!kind->is_lasting)
          read_timing (reader, &self->chart->floors[effect->floor], effect);
        return TRUE;
      }

  if (rp_span_choose (name, other_events, G_MAXUINT) == G_MAXUINT)
    rp_effect_reader_skip (self, name);
  return FALSE;
}

static void
follow_old_rules (RpEffectReader *self, RpDecorationKind kind, double *values)
{
  double depth = values[RP_PROPERTY_DEPTH];

  if (rp_dialect_get (&self->dialect, "parallax").length == 0 && fabs (depth) != 1)
    values[RP_PROPERTY_PARALLAX] = values[RP_PROPERTY_PARALLAX + 1] = depth / 100;
  if (kind == RP_DECORATION_PICTURE && values[RP_PROPERTY_PICTURE] == 0)
    values[RP_PROPERTY_PICTURE] = rp_effect_reader_get_file (self, "decText");
}

void
rp_effect_reader_read_decoration (RpEffectReader *self, RpDecorationKind kind)
{
  static const RpKeySets own_keys[] = {
    [RP_DECORATION_PICTURE] = RP_KEYS_TINT,
    [RP_DECORATION_TEXT] = RP_KEYS_TINT | RP_KEYS_TEXT,
    [RP_DECORATION_OBJECT] = RP_KEYS_TINT | RP_KEYS_OBJECT,
    [RP_DECORATION_EMITTER] = RP_KEYS_EMITTER,
  };
  RpEffects *effects = self->effects;
  guint first_change = effects->changes->len;
  int floor = rp_dialect_get_int (&self->dialect, "floor", 0);
  RpDecoration decoration = { kind, CLAMP (floor, 0, (int) self->chart->n_floors - 1),
                              rp_effect_reader_get_string (self, "tag"), effects->values->len };
  double values[RP_N_DECORATION_PROPERTIES];

  memcpy (values, effects->initial, sizeof values);
  rp_effect_reader_read_changes (self,
                                 RP_KEYS_PLACE | RP_KEYS_MOVABLE | RP_KEYS_LOCKS | own_keys[kind]);
  for (guint i = first_change; i < effects->changes->len; i++)
    values[g_array_index (effects->changes, RpChange, i).property] =
      g_array_index (effects->changes, RpChange, i).value;
  g_array_set_size (effects->changes, first_change);
  follow_old_rules (self, kind, values);

  if (kind == RP_DECORATION_OBJECT && values[RP_PROPERTY_OBJECT_TYPE] == RP_OBJECT_BUBBLE)
    rp_effect_reader_skip (self, rp_dialect_get (&self->dialect, "objectType"));
  else if (effects->decorations->len == RP_MAX_DECORATIONS)
    rp_effect_reader_pass_limit (self, _ ("The decorations pass the limit of 200,000"));
  else
    {
      g_array_append_vals (effects->values, values,
                           kind < RP_DECORATION_OBJECT ? RP_N_COMMON_PROPERTIES
                                                       : RP_N_DECORATION_PROPERTIES);
      g_array_append_val (effects->decorations, decoration);
    }
}

static gboolean
is_old (RpEffectReader *self, int first_new_format, const char *key)
{
  return self->chart->format_version < first_new_format
         || rp_dialect_get_toggle (&self->dialect, key, FALSE);
}

void
rp_effect_reader_read_settings (RpEffectReader *self)
{
  RpDialect *reader = &self->dialect;
  RpEffects *effects = self->effects;

  g_array_set_size (effects->timeline, 0);
  for (guint i = 0; i < G_N_ELEMENTS (setting_kinds); i++)
    {
      RpEffect effect = { 0 };

      if (read_effect (self, &setting_kinds[i], &effect))
        g_array_append_val (effects->timeline, effect);
    }

  effects->song_volume = rp_dialect_get_number (reader, "volume", 100) / 100;
  effects->unit = rp_span_is_word (rp_dialect_get (reader, "tileShape"), "Short") ? 1 : RP_UNIT;
  effects->pulses = rp_dialect_get_toggle (reader, "pulseOnFloor", TRUE);
  effects->has_old_camera = is_old (self, FIRST_FORMAT_WITH_LASTING_ANCHOR, "legacyCamRelativeTo");
  effects->has_old_flashes = is_old (self, FIRST_FORMAT_WITH_TWO_FLASHES, "legacyFlash");
  effects->has_old_filters = is_old (self, FIRST_FORMAT_WITH_FRESH_FILTERS, "legacyTween");
}
