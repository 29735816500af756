#include "library/core/rp-outline.h"

#include <math.h>

#include "model/analysis/rp-judgement.h"
#include "model/replay/rp-edit-mark.h"
#include "model/replay/rp-payload.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"

/* An outline is the payload of the run without its records, followed by the hits and the keys in
 * short form. */

#define CHECKPOINT_SECTION_SIZE 16
#define KEY_TICKS_PER_SECOND 2e4
#define MAX_KEY_SECONDS 2.5e4

enum
{
  FLAG_NO_FAIL_MISS = 1 << 0,
  FLAG_IS_AUTO = 1 << 1,
  FLAG_NEXT_FLOOR_AUTO = 1 << 2,
  FLAG_MIDSPIN = 1 << 3,
  FLAG_HAS_TICK = 1 << 4,
  FLAG_CLOCKWISE = 1 << 5,
  FLAG_COUNTER_CLOCKWISE = 1 << 6,
  /* The rare ones, which take a second byte. */
  FLAG_AUTOPLAY = 1 << 7,
  FLAG_NEAR_OVERLOAD = 1 << 8,
  FLAG_NEW_SECTION = 1 << 9, /* followed by it */
};

static GBytes *
encode_header (const RpRun *run)
{
  char edit_line[] = RP_EDIT_LINE_PREFIX;
  g_autoptr (GBytes) checkpoints =
    rp_run_get_checkpoints_used (run) >= 0
      ? g_bytes_new_from_bytes (run->tail, 0, CHECKPOINT_SECTION_SIZE)
      : NULL;
  char empty[] = "";
  RpRun header = *run; /* borrows everything */

  header.n_keys = header.n_hits = header.n_cursor = 0;
  header.sections[RP_SECTION_AUDIO].present = FALSE;
  header.meta.device_id = empty;
  header.meta.loaded_mods = rp_run_is_edited (run) ? edit_line : empty;
  header.tail = checkpoints;

  return rp_payload_encode (&header);
}

static void
pack_import (GString *out, const RpRun *run)
{
  const RpImport *import = &run->import;

  rp_byte_writer_u8 (out, import->origin);
  rp_byte_writer_u8 (out, import->lacks_rate);
  rp_byte_writer_u8 (out, import->hits != NULL);
  rp_byte_writer_i32 (out, import->last_floor);
  for (guint i = 0; import->hits != NULL && i < run->n_hits; i++)
    {
      rp_byte_writer_write (out, import->hits[i].time_error);
      rp_byte_writer_u8 (out, import->hits[i].verdict);
    }

  rp_byte_writer_u8 (out, import->shortfall);
  rp_byte_writer_u8 (out, import->hit_times != NULL);
  if (import->hit_times != NULL)
    rp_byte_writer_append (out, import->hit_times, run->n_hits * sizeof *import->hit_times);
}

/* Each is its distance from the last, then a bit each for sign and press. They run to the end. */
static void
pack_keys (GString *out, const RpRun *run)
{
  gint64 previous = 0;

  for (guint i = 0; i < run->n_keys; i++)
    {
      const RpKeyEvent *key = &run->keys[i];
      gint64 ticks;

      if (!(fabs (key->song_time) < MAX_KEY_SECONDS))
        continue;

      ticks = (gint64) (key->song_time * KEY_TICKS_PER_SECOND + copysign (0.5, key->song_time));
      rp_byte_writer_varint (out, (guint64) ABS (ticks - previous) << 2 | (ticks < previous) << 1
                                    | (key->pressed != 0));
      rp_byte_writer_varint (out, key->code);
      if (run->import.key_floors != NULL)
        rp_byte_writer_varint (out, run->import.key_floors[i]);
      previous = ticks;
    }
}

GBytes *
rp_outline_pack (const RpRun *run)
{
  g_autoptr (GBytes) header = encode_header (run);
  GString *out = g_string_sized_new (g_bytes_get_size (header) + 16 + (gsize) run->n_hits * 10
                                     + (gsize) run->n_keys * 4);
  guint32 previous_floor = 0;
  gint32 section = 0;

  rp_byte_writer_varint (out, g_bytes_get_size (header));
  rp_byte_writer_bytes (out, header);
  rp_byte_writer_varint (out, run->n_hits);

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];
      int direction = rp_hit_get_direction (hit);
      float error = (float) hit->error;
      float target =
        (float) (hit->target_angle - 2 * G_PI * floor (hit->target_angle / (2 * G_PI)));

      rp_byte_writer_varint (out, (guint32) hit->floor - previous_floor);
      rp_byte_writer_varint (
        out, (hit->has_tick ? FLAG_HAS_TICK : 0)
               | (rp_overload_is_one_press_away (hit->overload) ? FLAG_NEAR_OVERLOAD : 0)
               | (hit->free_roam_section != section ? FLAG_NEW_SECTION : 0)
               | (hit->no_fail_miss ? FLAG_NO_FAIL_MISS : 0) | (hit->is_auto ? FLAG_IS_AUTO : 0)
               | (hit->next_floor_auto ? FLAG_NEXT_FLOOR_AUTO : 0)
               | (hit->midspin ? FLAG_MIDSPIN : 0) | (hit->autoplay ? FLAG_AUTOPLAY : 0)
               | (direction > 0 ? FLAG_CLOCKWISE : 0)
               | (direction < 0 ? FLAG_COUNTER_CLOCKWISE : 0));
      rp_byte_writer_write (out, error);
      rp_byte_writer_write (out, target);
      if (hit->free_roam_section != section)
        rp_byte_writer_i32 (out, section = hit->free_roam_section);
      previous_floor = hit->floor;
    }

  pack_import (out, run);
  rp_byte_writer_varint (out, run->floor_table != NULL ? g_bytes_get_size (run->floor_table) : 0);
  rp_byte_writer_bytes (out, run->floor_table);
  pack_keys (out, run);
  return g_string_free_to_bytes (out);
}

static RpHit
unpack_hit (RpByteReader *reader, const RpHit *previous)
{
  guint32 floor = (guint32) previous->floor + rp_byte_reader_varint (reader);
  guint flags = rp_byte_reader_varint (reader);
  int direction = ((flags & FLAG_CLOCKWISE) != 0) - ((flags & FLAG_COUNTER_CLOCKWISE) != 0);
  float error = 0, target = 0;

  rp_byte_reader_read (reader, error);
  rp_byte_reader_read (reader, target);

  return (RpHit){
    .floor = (gint32) floor,
    .error = error,
    .target_angle = target,
    .angle = target + (double) error * direction,
    .no_fail_miss = flags & FLAG_NO_FAIL_MISS,
    .is_auto = flags & FLAG_IS_AUTO,
    .next_floor_auto = flags & FLAG_NEXT_FLOOR_AUTO,
    .midspin = flags & FLAG_MIDSPIN,
    .autoplay = flags & FLAG_AUTOPLAY,
    .has_tick = flags & FLAG_HAS_TICK,
    .overload = flags & FLAG_NEAR_OVERLOAD ? 1 : 0,
    .free_roam_section =
      flags & FLAG_NEW_SECTION ? rp_byte_reader_i32 (reader) : previous->free_roam_section,
  };
}

static void
unpack_import (RpByteReader *reader, RpRun *run)
{
  RpImport *import = &run->import;

  import->origin = rp_byte_reader_u8 (reader) % RP_N_ORIGINS;
  import->lacks_rate = rp_byte_reader_u8 (reader);
  import->hits = rp_byte_reader_u8 (reader) ? g_new0 (RpHitExtra, run->n_hits + 1) : NULL;
  import->last_floor = rp_byte_reader_i32 (reader);
  for (guint i = 0; import->hits != NULL && i < run->n_hits; i++)
    {
      rp_byte_reader_read (reader, import->hits[i].time_error);
      import->hits[i].verdict = rp_byte_reader_u8 (reader);
    }

  import->shortfall = rp_byte_reader_u8 (reader) % RP_N_SHORTFALLS;
  import->hit_times = rp_byte_reader_u8 (reader) ? g_new0 (double, run->n_hits + 1) : NULL;
  for (guint i = 0; import->hit_times != NULL && i < run->n_hits; i++)
    rp_byte_reader_read (reader, import->hit_times[i]);
}

static void
unpack_table (RpByteReader *reader, RpRun *run)
{
  gsize size = rp_byte_reader_varint (reader);
  const guint8 *table = rp_byte_reader_take (reader, size);

  if (size > 0 && table != NULL)
    run->floor_table = g_bytes_new (table, size);
}

static void
unpack_keys (RpByteReader reader, RpRun *run)
{
  gsize most = reader.remaining / 2 + 1;
  gint32 *floors = run->import.key_floors = rp_run_has_angles (run) ? NULL : g_new (gint32, most);
  RpKeyEvent *keys = run->keys = g_renew (RpKeyEvent, run->keys, most);
  gint64 ticks = 0;
  guint count = 0;

  for (; reader.remaining > 0; count++)
    {
      guint64 step = rp_byte_reader_varint (&reader);

      ticks += step & 2 ? -(gint64) (step >> 2) : (gint64) (step >> 2);
      keys[count] = (RpKeyEvent){ (double) ticks * (1 / KEY_TICKS_PER_SECOND),
                                  rp_byte_reader_varint (&reader), step & 1 };
      if (floors != NULL)
        floors[count] = (gint32) rp_byte_reader_varint (&reader);
    }

  run->n_keys = count;
}

RpRun *
rp_outline_unpack (GBytes *outline, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (outline);
  gsize header_size = rp_byte_reader_varint (&reader);
  const guint8 *header_data = rp_byte_reader_take (&reader, header_size);
  g_autoptr (GBytes) header =
    g_bytes_new_static (header_data, header_data != NULL ? header_size : 0);
  guint64 n_hits = rp_byte_reader_varint (&reader);
  RpRun *run = rp_payload_decode (header, error);

  if (run == NULL)
    return NULL;

  run->n_hits = MIN (n_hits, reader.remaining);
  run->hits = g_renew (RpHit, run->hits, run->n_hits);
  for (guint i = 0; i < run->n_hits; i++)
    run->hits[i] = unpack_hit (&reader, i > 0 ? &run->hits[i - 1] : &(RpHit){ 0 });

  unpack_import (&reader, run);
  unpack_table (&reader, run);
  unpack_keys (reader, run);

  return run;
}
