#include "model/chart/rp-effect-reader.h"

#include <glib/gi18n.h>

#define MAX_FILES 50000
#define MAX_STRING_LENGTH 20000
#define MAX_GRADIENTS 100000
#define MAX_CHANGES (20 * 1000 * 1000)
#define MAX_SKIPPED 20
#define WHITE 0xffffffff

typedef enum
{
  /* These tween. */
  NUMBER,
  PERCENT,
  PAIR,
  PERCENT_PAIR,
  TWO_PAIRS,
  COLOUR,

  /* These change at once. */
  WHOLE,
  TOGGLE,
  WORD,
  EASE,
  STRING,
  FILE_NAME,
  GRADIENT,
} Format;

typedef struct
{
  RpKeySets sets;
  const char *name;
  RpProperty property;
  Format format;
  double initial;
  const char *const *words;
} Key;

#define ICON_WORDS                                                                                 \
  RP_WORDS ("None", "Snail", "DoubleSnail", "Rabbit", "DoubleRabbit", "Swirl", "Checkpoint",       \
            "Portal", "Hold*", "MultiPlanetTwo", "MultiPlanetThree*")
#define KEY(set, name, property, format, ...)                                                      \
  {                                                                                                \
    RP_KEYS_##set, name, RP_PROPERTY_##property, format, .initial = __VA_ARGS__                    \
  }

static const Key keys[] = {
  KEY (PLACE, "position", POSITION, PAIR, 0),
  KEY (PLACE, "rotation", ROTATION, NUMBER, 0),
  KEY (PLACE, "stickToFloor", STICKS, TOGGLE, FALSE),
  KEY (PLACE, "syncFloorDepth", HAS_FLOORS_DEPTH, TOGGLE, FALSE),
  KEY (PLACE, "tile", REPEATS, PAIR, 1),
  KEY (PLACE, "imageSmoothing", SMOOTH, TOGGLE, TRUE),
  KEY (
    PLACE, "blendMode", BLEND, WORD, RP_BLEND_NONE,
    RP_WORDS ("None", "Screen", "LinearDodge", "Overlay", "SoftLight", "Difference", "Multiply")),
  KEY (PLACE, "font", FONT, WORD, 0,
       RP_WORDS ("Default", "Arial", "ComicSansMS", "CourierNew", "Georgia", "Impact",
                 "TimesNewRoman")),
  KEY (MOVABLE, "visible", VISIBLE, TOGGLE, TRUE),
  KEY (MOVABLE, "depth", DEPTH, WHOLE, -1),
  KEY (MOVABLE, "relativeTo", ANCHOR, WORD, RP_DECORATION_ON_TILE,
       RP_WORDS ("Tile", "Global", "RedPlanet", "BluePlanet", "GreenPlanet", "Camera",
                 "CameraAspect")),
  KEY (MOVABLE, "pivotOffset", PIVOT_OFFSET, PAIR, 0),
  KEY (MOVABLE, "parallax", PARALLAX, PERCENT_PAIR, 0),
  KEY (MOVABLE, "parallaxOffset", PARALLAX_OFFSET, PAIR, 0),
  KEY (MOVABLE, "scale", SCALE, PERCENT_PAIR, 1),
  KEY (MOVABLE, "opacity", OPACITY, PERCENT, 1),
  KEY (MOVABLE, "decorationImage", PICTURE, FILE_NAME, 0),
  KEY (MOVABLE, "maskingType", MASKING, WORD, RP_MASKING_NONE,
       RP_WORDS ("None", "Mask", "VisibleInsideMask", "VisibleOutsideMask")),
  KEY (MOVABLE, "maskingTarget", MASK_TARGET, STRING, 0),
  KEY (MOVABLE, "useMaskingDepth", MASKS_BY_DEPTH, TOGGLE, FALSE),
  KEY (MOVABLE, "maskingFrontDepth", MASK_FRONT, WHOLE, -1),
  KEY (MOVABLE, "maskingBackDepth", MASK_BACK, WHOLE, -1),
  KEY (OFFSETS, "positionOffset", POSITION_OFFSET, PAIR, 0),
  KEY (OFFSETS, "rotationOffset", ROTATION_OFFSET, NUMBER, 0),
  KEY (LOCKS, "lockRotation", LOCKS_ROTATION, TOGGLE, FALSE),
  KEY (LOCKS, "lockScale", LOCKS_SCALE, TOGGLE, FALSE),
  KEY (TINT, "color", COLOUR, COLOUR, WHITE),
  KEY (TEXT, "decText", TEXT, STRING, 0),

  KEY (OBJECT, "objectType", OBJECT_TYPE, WORD, RP_OBJECT_FLOOR,
       RP_WORDS ("Floor", "Planet", "PlayerBubble")),
  KEY (OBJECT, "planetColorType", PLANET_TYPE, WORD, RP_PLANET_TYPE_RED,
       RP_WORDS ("DefaultRed", "DefaultBlue", "Gold", "Overseer", "Custom")),
  KEY (OBJECT, "planetColor", PLANET_COLOUR, COLOUR, 0xff0000ff),
  KEY (OBJECT, "trackType", MIDSPIN, WORD, FALSE, RP_WORDS ("Normal", "Midspin")),
  KEY (OBJECT, "trackAngle", TRACK_ANGLE, NUMBER, 180),
  KEY (OBJECT, "trackColorType", TRACK_COLOURING, WORD, RP_COLOURING_SINGLE, RP_COLOURING_WORDS),
  KEY (OBJECT, "trackColor", TRACK_COLOUR, COLOUR, 0xdebb7bff),
  KEY (OBJECT, "secondaryTrackColor", SECOND_TRACK_COLOUR, COLOUR, WHITE),
  KEY (OBJECT, "trackColorAnimDuration", TRACK_PERIOD, NUMBER, 2),
  KEY (OBJECT, "trackStyle", TRACK_STYLE, WORD, RP_STYLE_STANDARD, RP_STYLE_WORDS),
  KEY (OBJECT, "trackOpacity", TRACK_OPACITY, PERCENT, 1),
  KEY (OBJECT, "trackIcon", ICON, WORD, RP_ICON_NONE, ICON_WORDS),
  KEY (OBJECT, "trackIconAngle", ICON_ANGLE, NUMBER, 0),
  KEY (OBJECT, "trackIconFlipped", ICON_FLIPPED, TOGGLE, FALSE),
  KEY (OBJECT, "trackRedSwirl", ICON_RED, TOGGLE, FALSE),
  KEY (OBJECT, "trackGlowEnabled", GLOWS, TOGGLE, FALSE),
  KEY (OBJECT, "trackGlowColor", GLOW_COLOUR, COLOUR, WHITE),

  KEY (EMITTER, "targetMode", PLAY_MODE, WORD, RP_PLAY_STOP, RP_WORDS ("Start", "Stop", "Clear")),
  KEY (EMITTER, "autoPlay", AUTO_PLAY, TOGGLE, TRUE),
  KEY (EMITTER, "playDuration", PLAY_DURATION, NUMBER, 5),
  KEY (EMITTER, "loop", LOOPS, TOGGLE, FALSE),
  KEY (EMITTER, "maxParticles", MAX_PARTICLES, WHOLE, 1000),
  KEY (EMITTER, "simulationSpeed", SIMULATION_SPEED, PERCENT, 1),
  KEY (EMITTER, "simulationSpace", IN_WORLD, WORD, FALSE, RP_WORDS ("Local", "World")),
  KEY (EMITTER, "randomSeed", SEED, WHOLE, 0),
  KEY (EMITTER, "shapeType", IN_CIRCLE, WORD, FALSE, RP_WORDS ("Rectangle", "Circle")),
  KEY (EMITTER, "shapeRadius", RADIUS, NUMBER, 1),
  KEY (EMITTER, "arc", ARC, NUMBER, 360),
  KEY (EMITTER, "color", START_GRADIENT, GRADIENT, 0),
  KEY (EMITTER, "colorOverLifetime", LIFE_GRADIENT, GRADIENT, 0),
  KEY (EMITTER, "emissionRate", EMISSION_RATE, PAIR, 10),
  KEY (EMITTER, "particleLifetime", LIFETIME, PAIR, 10),
  KEY (EMITTER, "particleSize", PARTICLE_SIZE, PERCENT_PAIR, 1),
  KEY (EMITTER, "sizeOverLifetime", LIFE_SIZE, PERCENT_PAIR, 1),
  KEY (EMITTER, "velocityLimitOverLifetime", DRAG, PERCENT_PAIR, 0),
  KEY (EMITTER, "startRotation", START_ROTATION, PAIR, 0),
  KEY (EMITTER, "rotationOverTime", SPIN, PAIR, 0),
  KEY (EMITTER, "randomTextureTiling", CELLS, PAIR, 1),
  KEY (EMITTER, "velocity", VELOCITY, TWO_PAIRS, 0),
  KEY (BURST, "count", BURST, WHOLE, 0),

  KEY (CUSTOM_BACKGROUND, "color", BACKGROUND_COLOUR, COLOUR, 0x000000ff),
  KEY (CUSTOM_BACKGROUND, "imageColor", BACKGROUND_TINT, COLOUR, WHITE),
  KEY (FIRST_BACKGROUND, "backgroundColor", BACKGROUND_COLOUR, COLOUR, 0x000000ff),
  KEY (FIRST_BACKGROUND, "bgImageColor", BACKGROUND_TINT, COLOUR, WHITE),
  KEY (FIRST_BACKGROUND, "showDefaultBGIfNoImage", SHOWS_PATTERN, TOGGLE, TRUE),
  KEY (FIRST_BACKGROUND, "showDefaultBGTile", SHOWS_GRID, TOGGLE, TRUE),
  KEY (FIRST_BACKGROUND, "defaultBGTileColor", GRID_COLOUR, COLOUR, 0x101121ff),
  KEY (FIRST_BACKGROUND, "defaultBGShapeType", SHAPES, WORD, RP_SHAPES_DEFAULT,
       RP_WORDS ("Default", "SingleColor", "Disabled")),
  KEY (FIRST_BACKGROUND, "defaultBGShapeColor", SHAPE_COLOUR, COLOUR, WHITE),
  KEY (FIRST_BACKGROUND, "bgVideo", VIDEO, FILE_NAME, 0),
  KEY (FIRST_BACKGROUND, "loopVideo", VIDEO_LOOPS, TOGGLE, FALSE),
  KEY (FIRST_BACKGROUND, "vidOffset", VIDEO_OFFSET, NUMBER, 0),
  KEY (BACKGROUND, "bgImage", BACKGROUND_PICTURE, FILE_NAME, 0),
  KEY (BACKGROUND, "bgDisplayMode", BACKGROUND_MODE, WORD, RP_BACKGROUND_FITTED,
       RP_WORDS ("FitToScreen", "Unscaled", "Tiled")),
  KEY (BACKGROUND, "scalingRatio", BACKGROUND_SCALE, PERCENT, 1),
  KEY (BACKGROUND, "loopBG", BACKGROUND_LOOPS, TOGGLE, FALSE),
  KEY (BACKGROUND, "lockRot", BACKGROUND_UPRIGHT, TOGGLE, FALSE),
  KEY (BACKGROUND, "imageSmoothing", BACKGROUND_SMOOTH, TOGGLE, TRUE),
  KEY (BACKGROUND, "parallax", BACKGROUND_PARALLAX, PERCENT_PAIR, 1),

  KEY (BLOOM, "enabled", BLOOMS, TOGGLE, FALSE),
  KEY (BLOOM, "threshold", BLOOM_THRESHOLD, PERCENT, 0.75),
  KEY (BLOOM, "intensity", BLOOM_INTENSITY, PERCENT, 0.5),
  KEY (BLOOM, "color", BLOOM_COLOUR, COLOUR, WHITE),
  KEY (MIRRORS, "enabled", MIRRORS, TOGGLE, FALSE),
  KEY (FRAME_RATE, "enabled", LOWERS_FRAME_RATE, TOGGLE, FALSE),
  KEY (FRAME_RATE, "frameRate", FRAME_RATE, NUMBER, 60),
  KEY (SCREEN, "tile", SCREEN_TILES, PAIR, 1),
  KEY (SCREEN, "scroll", SCREEN_SCROLL, PERCENT_PAIR, 0),
  KEY (WORDS, "defaultTextColor", WORDS_COLOUR, COLOUR, WHITE),
  KEY (WORDS, "defaultTextShadowColor", WORDS_SHADOW, COLOUR, 0x00000050),
  KEY (WORDS, "levelTitleText", TITLE, STRING, 0),
  KEY (WORDS, "congratsText", CONGRATULATIONS, STRING, 0),
  KEY (WORDS, "perfectText", PERFECT, STRING, 0),
  KEY (WORDS, "levelTitlePosition", TITLE_OFFSET, PAIR, 0),

  KEY (FLOOR, "hideJudgment", HIDES_JUDGEMENT, TOGGLE, FALSE),
  KEY (FLOOR, "hideTileIcon", HIDES_ICON, TOGGLE, FALSE),
  KEY (FLOOR, "icon", FLOOR_ICON, WORD, RP_ICON_NONE, ICON_WORDS),
  KEY (FLOOR, "length", TILE_LENGTH, PERCENT, 1),
  KEY (FLOOR, "width", TILE_WIDTH, PERCENT, 1),
  KEY (SWEEP, "ease", SWEEP_EASE, EASE, 0),
  KEY (SWEEP, "easeParts", SWEEP_PARTS, WHOLE, 1),
  KEY (SWEEP, "easePartBehavior", SWEEP_REPEATS, WORD, FALSE, RP_WORDS ("Mirror", "Repeat")),
  KEY (FIRST_SWEEP, "planetEase", SWEEP_EASE, EASE, 0),
  KEY (FIRST_SWEEP, "planetEaseParts", SWEEP_PARTS, WHOLE, 1),
  KEY (FIRST_SWEEP, "planetEasePartBehavior", SWEEP_REPEATS, WORD, FALSE,
       RP_WORDS ("Mirror", "Repeat")),
};

static guint
count_values (Format format)
{
  return format == TWO_PAIRS ? 4 : format == PAIR || format == PERCENT_PAIR ? 2 : 1;
}

void
rp_properties_init (double values[RP_N_PROPERTIES])
{
  for (const Key *key = keys; key < keys + G_N_ELEMENTS (keys); key++)
    for (guint i = 0; i < count_values (key->format); i++)
      values[key->property + i] = key->initial;

  for (guint i = 0; i < 3; i++)
    values[RP_PROPERTY_PLANET_SCALE + i] = 1;
}

guint
rp_span_choose (RpSpan value, const char *const *words, guint fallback)
{
  RpSpan text = rp_span_unquote (value);

  for (guint i = 0; words[i] != NULL; i++)
    {
      gsize length = strcspn (words[i], "*");

      if ((words[i][length] == '*' ? text.length >= length : text.length == length)
          && memcmp (text.start, words[i], length) == 0)
        return i;
    }

  return fallback;
}

double
rp_span_to_colour (RpSpan value)
{
  g_autofree char *text = rp_span_dup_string (value);
  const char *digits = text + (text[0] == '#');
  guint64 colour;

  if ((strlen (digits) != 6 && strlen (digits) != 8)
      || !g_ascii_string_to_unsigned (digits, 16, 0, G_MAXUINT32, &colour, NULL))
    return NAN;

  return (double) (strlen (digits) == 6 ? colour << 8 | 0xff : colour);
}

void
rp_effect_reader_pass_limit (RpEffectReader *self, const char *message)
{
  self->dialect.position = self->dialect.end;
  if (self->dialect.error == NULL)
    g_set_error_literal (&self->dialect.error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT, message);
}

static void
take_skipped (RpEffectReader *self, char *name)
{
  GPtrArray *skipped = self->effects->skipped;

  if (skipped->len <= MAX_SKIPPED && *name != '\0'
      && !g_ptr_array_find_with_equal_func (skipped, name, g_str_equal, NULL))
    g_ptr_array_add (skipped, g_strdup (skipped->len < MAX_SKIPPED ? name : "…"));
  g_free (name);
}

void
rp_effect_reader_skip (RpEffectReader *self, RpSpan name)
{
  name = rp_span_unquote (name);
  take_skipped (self, g_utf8_make_valid (name.start, (gssize) MIN (name.length, 80)));
}

/* The empty text is the first. */
static guint
intern (RpEffectReader *self, GPtrArray *texts, GHashTable *ids, const char *key)
{
  RpSpan value = rp_dialect_get (&self->dialect, key);
  g_autofree char *text = NULL;
  guint id;

  if (value.length > MAX_STRING_LENGTH)
    {
      rp_effect_reader_pass_limit (self, _ ("A text or a tag passes the limit of 20,000 bytes"));
      return 0;
    }

  text = rp_span_dup_string (value);
  id = GPOINTER_TO_UINT (g_hash_table_lookup (ids, text));
  if (id > 0 || *text == '\0')
    return id;

  g_hash_table_insert (ids, text, GUINT_TO_POINTER (texts->len));
  g_ptr_array_add (texts, g_steal_pointer (&text));
  return texts->len - 1;
}

guint
rp_effect_reader_get_string (RpEffectReader *self, const char *key)
{
  return intern (self, self->effects->strings, self->string_ids, key);
}

guint
rp_effect_reader_get_file (RpEffectReader *self, const char *key)
{
  if (self->effects->files->len > MAX_FILES)
    rp_effect_reader_pass_limit (self, _ ("The pictures pass the limit of 50,000"));

  return intern (self, self->effects->files, self->file_ids, key);
}

/* Reads a value on its own, so that a fault in it does not end the reading of the chart. */
static RpDialect
look_into (RpSpan value)
{
  return (
    RpDialect){ .text = value.start, .position = value.start, .end = value.start + value.length };
}

static RpDialect
look_into_object (RpSpan value)
{
  RpDialect inner = look_into (value);

  inner.members = g_array_new (FALSE, FALSE, sizeof (RpMember));
  rp_dialect_read_object (&inner);
  return inner;
}

/* Fills `count` numbers from nested pairs. A lone number stands for all, and null for none. */
static gboolean
read_numbers (RpSpan value, guint count, double *numbers)
{
  g_auto (RpDialect) inner = look_into (value);
  gboolean is_sound = TRUE;

  if (count > 1 && rp_dialect_enter (&inner, '['))
    for (guint i = 0; i < count && rp_dialect_next_item (&inner); i += count / 2)
      is_sound &= read_numbers (rp_dialect_read_value (&inner), count / 2, numbers + i);
  else
    for (guint i = 0; i < count; i++)
      {
        double number = rp_dialect_to_number (&inner, value, NAN);

        numbers[i] = CLAMP (number, -RP_FARTHEST, RP_FARTHEST);
      }

  return is_sound && inner.error == NULL;
}

static void
read_stops (RpSpan list, gboolean is_alpha, RpRamp *ramp)
{
  g_auto (RpDialect) items = look_into (list);
  gboolean is_list = rp_dialect_enter (&items, '[');
  double earliest = 0;

  for (guint i = 0; is_list && i < RP_MAX_STOPS && rp_dialect_next_item (&items); i++)
    {
      g_auto (RpDialect) stop = look_into_object (rp_dialect_read_value (&items));
      double colour = is_alpha ? 255 * rp_dialect_get_number (&stop, "alpha", 1) + 0.5
                               : rp_span_to_colour (rp_dialect_get (&stop, "color"));

      earliest = fmin (fmax (rp_dialect_get_number (&stop, "time", 0), earliest), 1);
      ramp->stops[is_alpha][i].place = (float) earliest;
      ramp->stops[is_alpha][i].colour = (guint32) fmax (fmin (colour, is_alpha ? 255 : WHITE), 0);
      ramp->n_stops[is_alpha] = i + 1;
    }
}

static RpRamp
read_ramp (RpSpan value)
{
  g_auto (RpDialect) ramp = look_into_object (value);
  guint32 colour = (guint32) fmin (rp_span_to_colour (value), WHITE);
  RpRamp read = { .stops = { { { 0, colour } }, { { 0, colour } } }, .n_stops = { 1, 1 } };

  read_stops (rp_dialect_get (&ramp, "colorKeys"), FALSE, &read);
  read_stops (rp_dialect_get (&ramp, "alphaKeys"), TRUE, &read);
  return read;
}

static guint
read_gradient (RpEffectReader *self, RpSpan value)
{
  static const char *const sources[][2] = { { "color1", "color1" },
                                            { "color1", "color2" },
                                            { "gradient1", "gradient1" },
                                            { "gradient1", "gradient2" },
                                            { "gradient1", "gradient1" } };
  g_auto (RpDialect) object = look_into_object (value);
  guint mode =
    rp_span_choose (rp_dialect_get (&object, "mode"),
                    RP_WORDS ("Color", "TwoColors", "Gradient", "TwoGradients", "RandomColor"), 0);
  RpGradient gradient = { .is_random = mode + 1 == G_N_ELEMENTS (sources) };

  for (guint i = 0; i < 2; i++)
    gradient.ramps[i] =
      read_ramp (rp_span_is_string (value) ? value : rp_dialect_get (&object, sources[mode][i]));

  if (self->effects->gradients->len > MAX_GRADIENTS)
    rp_effect_reader_pass_limit (self, _ ("The particles’ colours pass the limit of 100,000"));
  return g_array_append_val (self->effects->gradients, gradient)->len - 1;
}

/* NaN if it makes no sense. */
static double
read_single (RpEffectReader *self, const Key *key, RpSpan value)
{
  guint word;

  switch (key->format)
    {
    case COLOUR:
      return rp_span_to_colour (value);
    case TOGGLE:
      word = rp_span_choose (value, RP_WORDS ("false", "true", "Disabled", "Enabled"), G_MAXUINT);
      return word != G_MAXUINT ? (double) (word % 2) : NAN;
    case WORD:
      word = rp_span_choose (value, key->words, G_MAXUINT);
      return word != G_MAXUINT ? (double) word : NAN;
    case EASE:
      return rp_ease_pack (rp_ease_parse (value));
    case STRING:
      return rp_effect_reader_get_string (self, key->name);
    case FILE_NAME:
      return rp_effect_reader_get_file (self, key->name);
    default:
      return read_gradient (self, value);
    }
}

static void
read_key (RpEffectReader *self, const Key *key, RpSpan value, gboolean adds)
{
  double values[4] = { NAN, NAN, NAN, NAN };
  gboolean is_sound;

  if (key->format < COLOUR || key->format == WHOLE)
    is_sound = read_numbers (value, count_values (key->format), values);
  else
    is_sound = !isnan (values[0] = read_single (self, key, value));

  if (!is_sound && rp_span_unquote (value).length > 0)
    take_skipped (self, g_strdup (key->name));

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      RpChange change = { key->format == PERCENT || key->format == PERCENT_PAIR ? values[i] / 100
                          : key->format == WHOLE                                ? trunc (values[i])
                                                                                : values[i],
                          key->property + i,
                          key->format == TOGGLE  ? RP_CHANGE_SWITCH
                          : key->format > COLOUR ? RP_CHANGE_SET
                          : adds                 ? RP_CHANGE_ADD
                                                 : RP_CHANGE_TWEEN };

      if (!isnan (values[i]))
        g_array_append_val (self->effects->changes, change);
    }
}

void
rp_effect_reader_read_changes (RpEffectReader *self, RpKeySets sets)
{
  gboolean goes_on =
    rp_span_is_word (rp_dialect_get (&self->dialect, "relativeTo"), "LastPosition");

  for (const Key *key = keys; key < keys + G_N_ELEMENTS (keys); key++)
    if ((key->sets & sets) && !(goes_on && key->property == RP_PROPERTY_ANCHOR))
      {
        RpSpan value = rp_dialect_get (&self->dialect, key->name);

        if (value.length > 0 && !rp_span_equal (value, "null"))
          read_key (self, key, value, goes_on && key->property == RP_PROPERTY_POSITION_OFFSET);
      }

  if (self->effects->changes->len > MAX_CHANGES)
    rp_effect_reader_pass_limit (self, _ ("The effects pass the limit of 20 million changes"));
}
