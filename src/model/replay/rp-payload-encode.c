#include "model/replay/rp-payload.h"

#include "model/replay/rp-layout-private.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"

/* The bytes that an odd string was read from, provided that the field still holds that string. */
static GBytes *
find_stored_string (const RpRun *run, gsize offset)
{
  GBytes *stored = run->odd_strings != NULL
                     ? g_hash_table_lookup (run->odd_strings, GSIZE_TO_POINTER (offset))
                     : NULL;
  g_autofree char *as_read = NULL;
  RpByteReader reader;

  if (stored == NULL)
    return NULL;

  reader = rp_byte_reader_for_bytes (stored);
  as_read = rp_byte_reader_string (&reader);

  return g_str_equal (as_read, G_STRUCT_MEMBER (char *, run, offset)) ? stored : NULL;
}

static void
write_string (GString *out, const RpRun *run, gsize offset)
{
  const char *text = G_STRUCT_MEMBER (char *, run, offset);
  GBytes *stored = find_stored_string (run, offset);

  if (stored != NULL)
    {
      rp_byte_writer_bytes (out, stored);
      return;
    }

  rp_byte_writer_varint (out, strlen (text));
  g_string_append (out, text);
}

static void
write_fields (GString *out, const RpRun *run, RpSection section)
{
  for (guint i = 0; i < rp_n_field_layouts; i++)
    {
      const RpFieldLayout *field = &rp_field_layouts[i];

      if (!rp_field_is_stored (field, run, section))
        continue;

      if (field->size == 0)
        write_string (out, run, field->offset);
      else
        rp_byte_writer_append (out, G_STRUCT_MEMBER_P (run, field->offset), field->size);
    }
}

static void
write_keys (GString *out, const RpRun *run)
{
  rp_byte_writer_write (out, run->n_keys);

  for (guint i = 0; i < run->n_keys; i++)
    rp_byte_writer_append (out, &run->keys[i], RP_KEY_RECORD_SIZE);
}

static void
write_hits (GString *out, const RpRun *run)
{
  gboolean has_ticks = run->sections[RP_SECTION_HITS].version >= 2;

  rp_byte_writer_write (out, run->n_hits);

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHit *hit = &run->hits[i];

      rp_byte_writer_write (out, hit->floor);
      rp_byte_writer_write (out, hit->error);
      rp_byte_writer_write (out, hit->overload);
      rp_byte_writer_write (out, hit->no_fail_miss);
      rp_byte_writer_write (out, hit->is_auto);
      rp_byte_writer_write (out, hit->next_floor_auto);
      rp_byte_writer_write (out, hit->angle);
      rp_byte_writer_write (out, hit->target_angle);
      rp_byte_writer_write (out, hit->midspin);
      rp_byte_writer_write (out, hit->autoplay);
      rp_byte_writer_write (out, hit->free_roam_section);
      if (has_ticks)
        rp_byte_writer_write (out, hit->has_tick);
      if (has_ticks && hit->has_tick)
        rp_byte_writer_write (out, hit->tick);
    }
}

static void
write_section (GString *out, const RpRun *run, RpSection section)
{
  rp_byte_writer_append (out, rp_section_layouts[section].magic, RP_MAGIC_SIZE);
  rp_byte_writer_i32 (out, run->sections[section].version);
  write_fields (out, run, section);

  if (section == RP_SECTION_METADATA && run->format_version >= 2)
    write_string (out, run, offsetof (RpRun, meta.end_time));
  else if (section == RP_SECTION_KEYS)
    write_keys (out, run);
  else if (section == RP_SECTION_HITS)
    write_hits (out, run);
  else if (section == RP_SECTION_CURSOR)
    {
      rp_byte_writer_write (out, run->n_cursor);
      rp_byte_writer_append (out, run->cursor, run->n_cursor * sizeof *run->cursor);
    }
  else if (section == RP_SECTION_AUDIO)
    {
      rp_byte_writer_i32 (out, (gint32) g_bytes_get_size (run->audio.data));
      rp_byte_writer_bytes (out, run->audio.data);
    }
}

GBytes *
rp_payload_encode (const RpRun *run)
{
  GString *out = g_string_new (NULL);

  rp_byte_writer_append (out, RP_PAYLOAD_MAGIC, RP_MAGIC_SIZE);
  rp_byte_writer_i32 (out, run->format_version);

  for (RpSection section = 0; section < RP_N_SECTIONS; section++)
    if (run->sections[section].present)
      write_section (out, run, section);

  rp_byte_writer_bytes (out, run->tail);
  return g_string_free_to_bytes (out);
}
