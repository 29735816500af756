#include "library/rp-outline.h"

#include <math.h>

#include "replay/rp-edit-mark.h"
#include "replay/rp-payload.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"

/* An outline is the payload of the run without its records, followed by the hits in short form. */

#define CHECKPOINT_SECTION_SIZE 16

enum
{
  FLAG_NO_FAIL_MISS = 1 << 0,
  FLAG_IS_AUTO = 1 << 1,
  FLAG_NEXT_FLOOR_AUTO = 1 << 2,
  FLAG_MIDSPIN = 1 << 3,
  FLAG_AUTOPLAY = 1 << 4,
  FLAG_CLOCKWISE = 1 << 5,
  FLAG_COUNTER_CLOCKWISE = 1 << 6,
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

GBytes *
rp_outline_pack (const RpRun *run)
{
  g_autoptr (GBytes) header = encode_header (run);
  GString *out = g_string_sized_new (g_bytes_get_size (header) + 16 + (gsize) run->n_hits * 10);
  guint32 previous_floor = 0;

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
      rp_byte_writer_u8 (
        out, (hit->no_fail_miss ? FLAG_NO_FAIL_MISS : 0) | (hit->is_auto ? FLAG_IS_AUTO : 0)
               | (hit->next_floor_auto ? FLAG_NEXT_FLOOR_AUTO : 0)
               | (hit->midspin ? FLAG_MIDSPIN : 0) | (hit->autoplay ? FLAG_AUTOPLAY : 0)
               | (direction > 0 ? FLAG_CLOCKWISE : 0)
               | (direction < 0 ? FLAG_COUNTER_CLOCKWISE : 0));
      rp_byte_writer_write (out, error);
      rp_byte_writer_write (out, target);
      previous_floor = hit->floor;
    }

  return g_string_free_to_bytes (out);
}

static RpHit
unpack_hit (RpByteReader *reader, guint32 previous_floor)
{
  guint32 floor = previous_floor + rp_byte_reader_varint (reader);
  guint8 flags = rp_byte_reader_u8 (reader);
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
  };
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
    run->hits[i] = unpack_hit (&reader, i > 0 ? run->hits[i - 1].floor : 0);

  return run;
}
