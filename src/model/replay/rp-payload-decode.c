#include "model/replay/rp-payload.h"

#include <glib/gi18n.h>

#include "model/replay/rp-layout-private.h"
#include "model/replay/rp-replay-error.h"
#include "util/rp-byte-reader.h"

#define HIT_RECORD_SIZE_V1 41

/* The years 1 to 9999, in Unix ms. */
#define EARLIEST_TIME G_GINT64_CONSTANT (-62135596800000)
#define LATEST_TIME G_GINT64_CONSTANT (253402300799999)

static void
read_string (RpByteReader *reader, RpRun *run, gsize offset)
{
  char **field = G_STRUCT_MEMBER_P (run, offset);
  const guint8 *start = reader->data;
  gsize length = rp_byte_reader_varint (reader);
  const char *text = (const char *) rp_byte_reader_take (reader, length);
  gboolean padded_length;

  if (reader->overrun || text == NULL)
    return;

  g_free (*field);
  *field = g_utf8_make_valid (text, (gssize) length);

  padded_length = (const guint8 *) text - start > 1 && text[-1] == 0;
  if (padded_length || !g_utf8_validate_len (text, length, NULL))
    {
      if (run->odd_strings == NULL)
        run->odd_strings = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
      g_hash_table_insert (run->odd_strings, GSIZE_TO_POINTER (offset),
                           g_bytes_new (start, reader->data - start));
    }
}

static void
read_fields (RpByteReader *reader, RpRun *run, RpSection section)
{
  for (guint i = 0; i < rp_n_field_layouts; i++)
    {
      const RpFieldLayout *field = &rp_field_layouts[i];

      if (!rp_field_is_stored (field, run, section))
        continue;

      if (field->size == 0)
        read_string (reader, run, field->offset);
      else
        rp_byte_reader_number (reader, G_STRUCT_MEMBER_P (run, field->offset), field->size);
    }
}

static void
read_keys (RpByteReader *reader, RpRun *run)
{
  run->n_keys = rp_byte_reader_count (reader, RP_KEY_RECORD_SIZE);
  run->keys = g_new0 (RpKeyEvent, run->n_keys);

  for (guint i = 0; i < run->n_keys; i++)
    rp_byte_reader_number (reader, &run->keys[i], RP_KEY_RECORD_SIZE);
}

static void
read_hits (RpByteReader *reader, RpRun *run)
{
  gboolean has_ticks = run->sections[RP_SECTION_HITS].version >= 2;

  run->n_hits = rp_byte_reader_count (reader, HIT_RECORD_SIZE_V1 + has_ticks);
  run->hits = g_new0 (RpHit, run->n_hits);

  for (guint i = 0; i < run->n_hits; i++)
    {
      RpHit *hit = &run->hits[i];

      rp_byte_reader_read (reader, hit->floor);
      rp_byte_reader_read (reader, hit->error);
      rp_byte_reader_read (reader, hit->overload);
      rp_byte_reader_read (reader, hit->no_fail_miss);
      rp_byte_reader_read (reader, hit->is_auto);
      rp_byte_reader_read (reader, hit->next_floor_auto);
      rp_byte_reader_read (reader, hit->angle);
      rp_byte_reader_read (reader, hit->target_angle);
      rp_byte_reader_read (reader, hit->midspin);
      rp_byte_reader_read (reader, hit->autoplay);
      rp_byte_reader_read (reader, hit->free_roam_section);
      if (has_ticks)
        rp_byte_reader_read (reader, hit->has_tick);
      if (hit->has_tick)
        rp_byte_reader_read (reader, hit->tick);
    }
}

static void
read_cursor (RpByteReader *reader, RpRun *run)
{
  run->n_cursor = rp_byte_reader_count (reader, sizeof (RpCursorPoint));
  run->cursor = g_new0 (RpCursorPoint, run->n_cursor);

  for (guint i = 0; i < run->n_cursor; i++)
    rp_byte_reader_read (reader, run->cursor[i]);
}

static void
read_body (RpByteReader *reader, RpRun *run, RpSection section)
{
  read_fields (reader, run, section);

  if (section == RP_SECTION_METADATA && run->format_version >= 2)
    read_string (reader, run, offsetof (RpRun, meta.end_time));
  else if (section == RP_SECTION_KEYS)
    read_keys (reader, run);
  else if (section == RP_SECTION_HITS)
    read_hits (reader, run);
  else if (section == RP_SECTION_CURSOR)
    read_cursor (reader, run);
  else if (section == RP_SECTION_AUDIO)
    {
      guint size = rp_byte_reader_count (reader, 1);

      run->audio.data = g_bytes_new (rp_byte_reader_take (reader, size), size);
    }
}

static gboolean
read_section (RpByteReader *reader, RpRun *run, RpSection section, GError **error)
{
  const RpSectionLayout *layout = &rp_section_layouts[section];
  gint32 version;

  if (reader->remaining < layout->fixed_size
      || !rp_byte_reader_starts_with (reader, layout->magic, RP_MAGIC_SIZE))
    return section >= RP_FIRST_OPTIONAL_SECTION
           || rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED, _ ("its %s section is missing"),
                                layout->magic);

  rp_byte_reader_take (reader, RP_MAGIC_SIZE);
  version = rp_byte_reader_i32 (reader);
  if (version > layout->newest_version)
    return rp_replay_refuse (error, RP_REPLAY_ERROR_TOO_NEW, _ ("section %s has version %d"),
                             layout->magic, version);

  run->sections[section].present = TRUE;
  run->sections[section].version = version;
  read_body (reader, run, section);

  return !reader->overrun
         || rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED,
                              _ ("its %s section holds less than it declares"), layout->magic);
}

static gboolean
check_times (const RpMetadata *meta, GError **error)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) end = g_date_time_new_from_iso8601 (meta->end_time, utc);

  if (end == NULL && *meta->end_time != '\0')
    return rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED, _ ("its end time is not a date"));

  if (meta->start_time != RP_TIME_UNKNOWN
      && (meta->start_time < EARLIEST_TIME || meta->start_time > LATEST_TIME))
    return rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED, _ ("its start time is not a date"));

  return TRUE;
}

static gboolean
read_run (RpByteReader *reader, RpRun *run, GError **error)
{
  if (!rp_byte_reader_starts_with (reader, RP_PAYLOAD_MAGIC, RP_MAGIC_SIZE)
      && !rp_byte_reader_starts_with (reader, RP_OLD_PAYLOAD_MAGIC, RP_MAGIC_SIZE))
    return rp_replay_refuse (error, RP_REPLAY_ERROR_NOT_A_REPLAY,
                             _ ("its data does not start as SpectreReplay’s does"));

  rp_byte_reader_take (reader, RP_MAGIC_SIZE);
  run->format_version = rp_byte_reader_i32 (reader);
  if (run->format_version > RP_FORMAT_VERSION)
    return rp_replay_refuse (error, RP_REPLAY_ERROR_TOO_NEW, _ ("format version %d"),
                             run->format_version);

  for (RpSection section = 0; section < RP_N_SECTIONS; section++)
    if (!read_section (reader, run, section, error))
      return FALSE;

  if (reader->remaining > 0)
    run->tail = g_bytes_new (reader->data, reader->remaining);

  return check_times (&run->meta, error);
}

RpRun *
rp_payload_decode (GBytes *payload, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (payload);
  g_autoptr (RpRun) run = rp_run_new ();

  return read_run (&reader, run, error) ? g_steal_pointer (&run) : NULL;
}
