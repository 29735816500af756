#pragma once

#include "model/chart/rp-chart-private.h"

/* What the files that read a chart's effects share. Each function looks at the object that the
 * reader read last. */

typedef struct
{
  RpDialect dialect;
  const RpChart *chart;
  RpEffects *effects;
  RpEffectTypes wanted;
  GHashTable *string_ids; /* each of `effects->strings` to its index */
  GHashTable *file_ids;
} RpEffectReader;

/* The keys that events have in common. */
typedef enum
{
  RP_KEYS_PLACE = 1 << 0,
  RP_KEYS_MOVABLE = 1 << 1,
  RP_KEYS_OFFSETS = 1 << 2,
  RP_KEYS_LOCKS = 1 << 3,
  RP_KEYS_TINT = 1 << 4,
  RP_KEYS_TEXT = 1 << 5,
  RP_KEYS_OBJECT = 1 << 6,
  RP_KEYS_EMITTER = 1 << 7,
  RP_KEYS_BURST = 1 << 8,
  RP_KEYS_BACKGROUND = 1 << 9,
  RP_KEYS_CUSTOM_BACKGROUND = 1 << 10,
  RP_KEYS_FIRST_BACKGROUND = 1 << 11,
  RP_KEYS_BLOOM = 1 << 12,
  RP_KEYS_MIRRORS = 1 << 13,
  RP_KEYS_FRAME_RATE = 1 << 14,
  RP_KEYS_SCREEN = 1 << 15,
  RP_KEYS_WORDS = 1 << 16,
  RP_KEYS_FLOOR = 1 << 17,
  RP_KEYS_SWEEP = 1 << 18,
  RP_KEYS_FIRST_SWEEP = 1 << 19,
} RpKeySets;

/* Charts hold such numbers as 3.9E+14 where they mean "out of sight". */
#define RP_FARTHEST 1e6

#define RP_WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define RP_COLOURING_WORDS                                                                         \
  RP_WORDS ("Single", "Stripes", "Glow", "Blink", "Switch", "Rainbow", "Volume")
#define RP_STYLE_WORDS RP_WORDS ("Standard", "Neon", "NeonLight", "Basic", "Minimal", "Gems")

/* The place of the value among `words`. A word that ends in * stands for all that start so. */
guint rp_span_choose (RpSpan value, const char *const *words, guint fallback);
/* NaN if it is no colour. */
double rp_span_to_colour (RpSpan value);

guint rp_effect_reader_get_string (RpEffectReader *self, const char *key);
guint rp_effect_reader_get_file (RpEffectReader *self, const char *key);
void rp_effect_reader_skip (RpEffectReader *self, RpSpan name);
/* The reading fails with this message, unless it has failed before. */
void rp_effect_reader_pass_limit (RpEffectReader *self, const char *message);

void rp_properties_init (double values[RP_N_PROPERTIES]);
/* Adds to the effects' changes. A value that makes no sense is skipped. */
void rp_effect_reader_read_changes (RpEffectReader *self, RpKeySets sets);

/* Returns FALSE if the event, on `effect->floor`, is no effect that is wanted. */
gboolean rp_effect_reader_read_event (RpEffectReader *self, RpEffect *effect);
void rp_effect_reader_read_decoration (RpEffectReader *self, RpDecorationKind kind);
void rp_effect_reader_read_settings (RpEffectReader *self);
void rp_effect_reader_read_filter (RpEffectReader *self, RpEffect *effect);
