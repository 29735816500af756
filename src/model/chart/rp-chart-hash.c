#include "model/chart/rp-chart-private.h"

#include <math.h>

#include "util/rp-byte-writer.h"
#include "util/rp-digest.h"

#define ID_VERSION "reprise-chart-1"
/* Relative. It allows for a long chain of rounded multipliers. */
#define GAME_PRECISION 4e-6

/* The mod hashes a text of numbers with no separator, with FNV-1a and, in its legacy fields, with
 * the string hash of Unity's Mono. */
typedef struct
{
  guint32 fnv;
  guint32 mono[2];
  guint turn;
} Hasher;

static const Hasher new_hasher = { .fnv = 2166136261u, .mono = { 5381, 5381 } };

static void
hasher_add (Hasher *self, const char *text)
{
  for (const guchar *p = (const guchar *) text; *p != '\0'; p++)
    {
      self->fnv = (self->fnv ^ *p) * 16777619u;
      self->mono[self->turn] = (self->mono[self->turn] * 33) ^ *p;
      self->turn ^= 1;
    }
}

static RpHashPair
hasher_finish (const Hasher *self)
{
  return (RpHashPair){ (gint32) self->fnv, (gint32) (self->mono[0] + 1566083941u * self->mono[1]) };
}

RpHashPair
rp_chart_hash_text (const char *text)
{
  Hasher hasher = new_hasher;

  hasher_add (&hasher, text);
  return hasher_finish (&hasher);
}

/* Charts use few distinct numbers, and printing one costs more than all else done for a floor. */
typedef struct
{
  const char *format;
  guint n_digits; /* significant ones; 0 if the value is rounded already */
  struct
  {
    double value;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
  } slots[256];
} NumberPrinter;

/* Mono rounds an exact tie away from zero, where C rounds it to an even digit. */
static double
break_tie (double value, guint n_digits)
{
  char exact[80];
  const char *rest = exact + 1 + n_digits;

  g_ascii_formatd (exact, sizeof exact, "%.60e", fabs (value));
  return isfinite (value) && rest[0] == '5' && rest[1 + strspn (rest + 1, "0")] == 'e'
           ? nextafter (value, 2 * value)
           : value;
}

static const char *
print_number (NumberPrinter *self, double value)
{
  guint64 bits;
  guint slot;

  memcpy (&bits, &value, sizeof bits);
  slot = (bits * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 56;

  if (self->slots[slot].value != value || self->slots[slot].text[0] == '\0')
    {
      self->slots[slot].value = value;
      g_ascii_formatd (self->slots[slot].text, sizeof self->slots[slot].text, self->format,
                       self->n_digits > 0 ? break_tie (value, self->n_digits) : value);
    }

  return self->slots[slot].text;
}

static RpHashPair
hash_angles (const RpChartSource *source)
{
  NumberPrinter printer = { .format = "%.7G", .n_digits = 7 };
  Hasher hasher = new_hasher;
  RpHashPair pair;

  for (guint i = 0; i < source->angles->len; i++)
    {
      float angle = (float) g_array_index (source->angles, double, i);
      float remainder = fmodf (fabsf (angle), 360);

      hasher_add (&hasher, print_number (&printer, angle < 0 ? 360 - remainder : remainder));
    }

  pair = hasher_finish (&hasher);

  if (source->path_data != NULL && source->sprite_tiles)
    pair.legacy = rp_chart_hash_text (source->path_data).legacy;

  return pair;
}

static RpHashPair
hash_speeds (const RpChart *chart, const float *speeds)
{
  NumberPrinter printer = { .format = "%.15G", .n_digits = 15 };
  Hasher hasher = new_hasher;

  for (guint i = 0; i < chart->n_floors; i++)
    hasher_add (
      &hasher, print_number (&printer, (double) speeds[i] * rp_floor_get_spin (&chart->floors[i])));

  return hasher_finish (&hasher);
}

/* Whether the game, with its 32-bit angles and speeds, is sure to print this floor's length as we
 * do. */
static gboolean
is_length_certain (const RpFloor *floor)
{
  double length = floor[1].entry_time - floor->entry_time;
  double noise = 1e-7 + GAME_PRECISION * (length + 60 / floor->bpm);

  return !rp_floor_is_u_turn_pause (floor) && !(floor->flags & RP_FLOOR_FREE_ROAM)
         && 0.5e-4 - fabs (remainder (length, 1e-4)) > noise;
}

static RpHashPair
hash_times (const RpChart *chart)
{
  NumberPrinter printer = { .format = "%.4f" };
  Hasher hasher = new_hasher;

  for (guint i = 1; i < chart->n_floors; i++)
    {
      double gap = chart->floors[i].entry_time - chart->floors[i - 1].entry_time;

      hasher_add (&hasher, print_number (&printer, round (gap * 1e4) / 1e4 + 0.0));
    }

  return hasher_finish (&hasher);
}

/* Rounded, so that the same chart saved in another format keeps its id. */
char *
rp_chart_compute_id (const RpChart *chart)
{
  g_autoptr (GString) text = g_string_new (ID_VERSION);

  for (guint i = 0; i < chart->n_floors; i++)
    {
      double microseconds = round (chart->floors[i].entry_time * 1e6) + 0.0;

      rp_byte_writer_i32 (text, (gint32) lround (chart->floors[i].direction * 1e3) % 360000);
      rp_byte_writer_write (text, microseconds);
    }

  return rp_digest_hex (text->str, text->len);
}

void
rp_chart_hash_times (RpChart *chart)
{
  /* What a SetSpeed on floor 0 does to the countdown is unconfirmed. */
  gboolean is_certain =
    (chart->certain_hashes & RP_HASH_TIME) && chart->floors[0].bpm == chart->bpm;

  for (guint i = 0; is_certain && i + 1 < chart->n_floors; i++)
    is_certain = is_length_certain (&chart->floors[i]);

  rp_flags_set (&chart->certain_hashes, RP_HASH_TIME, is_certain);
  chart->time_hash = hash_times (chart);
  g_free (chart->id);
  chart->id = rp_chart_compute_id (chart);
}

void
rp_chart_compute_hashes (RpChart *chart, const RpChartSource *source, const float *speeds)
{
  rp_flags_set (&chart->certain_hashes, RP_HASH_FLOOR, source->path_data == NULL);
  chart->floor_hash = hash_angles (source);
  chart->speed_hash = hash_speeds (chart, speeds);
  rp_chart_hash_times (chart);
}
