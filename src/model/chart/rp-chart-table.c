#include "model/chart/rp-chart-private.h"

#include <glib/gi18n.h>

#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"
#include "util/rp-digest.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

/* Floor tables are kept with the user's data, so every version ever written must stay readable.
 * docs/formats.md has the layout. */
#define TABLE_VERSION 2

#define NUMBERS_OFFSET offsetof (RpChart, bpm)
#define NUMBERS_SIZE 72
#define FLOOR_SIZE 72

/* Versions 1 and 2 store these as they lie in memory; a change to them needs a new version. */
G_STATIC_ASSERT (offsetof (RpChart, n_floors) + sizeof (guint32) - NUMBERS_OFFSET == NUMBERS_SIZE);
G_STATIC_ASSERT (sizeof (RpFloor) == FLOOR_SIZE);

static const gsize string_offsets[] = {
  offsetof (RpChart, id),     offsetof (RpChart, song),           offsetof (RpChart, artist),
  offsetof (RpChart, author), offsetof (RpChart, song_file_name),
};

GBytes *
rp_chart_to_table (const RpChart *self)
{
  GString *out = g_string_new (NULL);

  rp_byte_writer_i32 (out, TABLE_VERSION);

  for (guint i = 0; i < G_N_ELEMENTS (string_offsets); i++)
    {
      const char *text = G_STRUCT_MEMBER (char *, self, string_offsets[i]);

      rp_byte_writer_varint (out, strlen (text));
      g_string_append (out, text);
    }

  rp_byte_writer_append (out, G_STRUCT_MEMBER_P (self, NUMBERS_OFFSET), NUMBERS_SIZE);
  rp_byte_writer_append (out, self->floors, (gsize) self->n_floors * FLOOR_SIZE);

  return g_string_free_to_bytes (out);
}

char *
rp_chart_dup_table_digest (const RpChart *self)
{
  g_autoptr (GBytes) table = rp_chart_to_table (self);

  return rp_digest_bytes_hex (table);
}

/* Version 1 has the same layout, but was timed by other rules. This flag marked the Pauses on a
 * U-turn that it had not made a beat too short. */
#define V1_LONG_PAUSE (1 << 6)
/* In degrees, for directions that were rounded to 32 bits. */
#define STORED_TOLERANCE 1e-4

/* The beats by which version 1 made a floor too short. It measured a free roam on the floor's own
 * turn; a duration that did not show in that result is taken to be the longest possible. */
static double
count_missing_beats (const RpFloor *floor, double length)
{
  double missing = rp_floor_is_u_turn_pause (floor) && !(floor->flags & V1_LONG_PAUSE) ? 1 : 0;

  if (floor->flags & RP_FLOOR_FREE_ROAM)
    {
      double duration = length * floor->bpm / 60 + missing - 2.0 * floor->hold_turns;

      missing += rp_free_roam_get_beats (floor[-1].direction + 180.0, floor->direction, duration,
                                         STORED_TOLERANCE)
                 - (duration - floor->turn / 180);
    }

  return missing;
}

static void
retime_version_1 (RpChart *self)
{
  RpFloor *floors = self->floors;
  double turn = rp_floors_turn (floors, 0, 180, floors[0].direction, STORED_TOLERANCE);
  double delay = rp_chart_get_first_entry_time (self, turn) - floors[1].entry_time;
  double stored = floors[1].entry_time;

  /* Rounding in the stored angle must not give an unchanged chart another id. */
  if (fabs (delay) < 1e-6)
    delay = 0;

  floors[1].entry_time += delay;
  for (guint i = 1; i + 1 < self->n_floors; i++)
    {
      double missing = count_missing_beats (&floors[i], floors[i + 1].entry_time - stored);

      delay += fabs (missing) > 1e-6 ? missing * 60 / floors[i].bpm : 0;
      stored = floors[i + 1].entry_time;
      floors[i + 1].entry_time += delay;
      floors[i].flags &= ~(guint32) V1_LONG_PAUSE;
    }
}

/* The speed hash cannot be recomputed without the events, so it stays, as an uncertain one. */
static void
upgrade_version_1 (RpChart *self)
{
  /* The game itself timed an official level, which has no format. */
  if (self->format_version != 0 && self->n_floors > 1)
    retime_version_1 (self);

  rp_chart_aim_floors (self);
  rp_chart_hash_times (self);
}

static RpChart *
refuse (GError **error)
{
  return rp_fail_null (error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
                       _ ("The saved copy of the chart is damaged or comes from a newer Reprise"));
}

RpChart *
rp_chart_from_table (GBytes *table, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (table);
  g_autoptr (RpChart) self = rp_chart_alloc ();
  gint32 version = rp_byte_reader_i32 (&reader);

  for (guint i = 0; i < G_N_ELEMENTS (string_offsets); i++)
    G_STRUCT_MEMBER (char *, self, string_offsets[i]) = rp_byte_reader_string (&reader);

  rp_byte_reader_number (&reader, G_STRUCT_MEMBER_P (self, NUMBERS_OFFSET), NUMBERS_SIZE);

  if (version < 1 || version > TABLE_VERSION || self->n_floors == 0
      || reader.remaining != (gsize) self->n_floors * FLOOR_SIZE)
    return refuse (error);

  self->floors = g_memdup2 (reader.data, reader.remaining);
  if (version == 1)
    upgrade_version_1 (self);

  return g_steal_pointer (&self);
}

/* The game's own floors need not be within one turn. */
#define MAX_DEGREES 3600

static gboolean
is_speed (double bpm)
{
  return bpm > 0 && isfinite (bpm);
}

/* Whether its numbers are such as a playable chart gives. */
static gboolean
is_sound (const RpChart *self)
{
  gboolean sound = self->n_floors <= RP_CHART_MAX_FLOORS && is_speed (self->bpm)
                   && isfinite (self->offset) && isfinite (self->clock_lead)
                   && rp_floor_is_reached (&self->floors[0]);

  for (guint i = 0; sound && i < self->n_floors; i++)
    {
      const RpFloor *floor = &self->floors[i];

      sound = is_speed (floor->bpm) && floor->entry_time > -INFINITY
              && (i == 0 || rp_floor_is_reached (&floor[-1]) || !rp_floor_is_reached (floor))
              && fabsf (floor->direction) <= MAX_DEGREES && floor->turn <= MAX_DEGREES
              && floor->turn >= 0
              && isfinite (floor->x + floor->y + floor->target_angle + floor->margin_scale
                           + floor->radius_scale + floor->rotation + floor->scale + floor->opacity)
              && floor->hold_turns <= G_MAXINT32;
    }

  return sound;
}

RpChart *
rp_chart_from_foreign_table (GBytes *table, GError **error)
{
  g_autoptr (RpChart) self = rp_chart_from_table (table, error);

  if (self == NULL || !is_sound (self))
    return self != NULL ? refuse (error) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (string_offsets); i++)
    {
      g_autofree char *text = G_STRUCT_MEMBER (char *, self, string_offsets[i]);

      G_STRUCT_MEMBER (char *, self, string_offsets[i]) = rp_text_printable (text);
    }

  g_free (self->id);
  self->id = rp_chart_compute_id (self);
  return g_steal_pointer (&self);
}
