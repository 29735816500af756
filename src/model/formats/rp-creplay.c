#include "model/formats/rp-import.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-container.h"
#include "model/replay/rp-replay-error.h"
#include "util/rp-byte-reader.h"

#define HEADER_SIZE 8
#define KNOWN_FLAGS 31
#define FIELD(name) offsetof (RpMetadata, name)

/* The maps of the body, in order. */
typedef enum
{
  TEXT,
  FLAG,
  INTEGER,
  REAL,
  N_MAPS,
} Map;

static const struct
{
  Map map;
  const char *key;
  gsize offset;
} fields[] = {
  { TEXT, "song_name", FIELD (song_name) },
  { TEXT, "artist_name", FIELD (artist_name) },
  { TEXT, "level_path", FIELD (level_path) },
  { TEXT, "deviceID", FIELD (device_id) },
  { TEXT, "scene_name", FIELD (scene_name) },
  { TEXT, "internalLevelName", FIELD (internal_level_name) },
  { TEXT, "judge_mode", FIELD (judge_mode) },
  { TEXT, "hitMarginLimit", FIELD (hit_margin_limit) },
  { TEXT, "holdBehavior", FIELD (hold_behavior) },
  { TEXT, "JudgmentList", FIELD (judgement_list) },
  { TEXT, "LoadedMods", FIELD (loaded_mods) },
  { TEXT, "ModVersion", FIELD (mod_version) },
  { TEXT, "file_name", FIELD (file_name) },
  { TEXT, "keybdsound_file_name", FIELD (audio_file_name) },
  { TEXT, "keybdsoundHash", FIELD (audio_hash) },
  { FLAG, "isOfficialLevel", FIELD (is_official) },
  { FLAG, "if_nofail", FIELD (no_fail) },
  { FLAG, "SpeedTrailMode", FIELD (uses_speed_trial) },
  { FLAG, "QuickPitched", FIELD (uses_editor_speed) },
  { INTEGER, "start_tile", FIELD (start_floor) },
  { INTEGER, "end_tile", FIELD (total_floor_count) },
  { INTEGER, "pitch", FIELD (pitch) },
  { INTEGER, "floor_hash", FIELD (legacy_hashes.floor) },
  { INTEGER, "speed_hash", FIELD (legacy_hashes.speed) },
  { INTEGER, "time_hash", FIELD (legacy_hashes.time) },
  { INTEGER, "levelID", FIELD (level_id) },
  { INTEGER, "audioBufferSize", FIELD (audio_buffer_size) },
  { INTEGER, "maximumUsedKeys", FIELD (maximum_used_keys) },
  { REAL, "bpm", FIELD (bpm) },
  { REAL, "SpeedTrail", FIELD (speed_trial) },
  { REAL, "playbackSpeed", FIELD (editor_speed) },
  { REAL, "percentXacc", FIELD (stored_x_accuracy) },
};

typedef union
{
  char *text;
  guint8 flag;
  gint32 integer;
  double real;
} Value;

static void
keep_other (GString *others, Map map, const char *key, Value value)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (others, "%s=%s\n", key,
                          map == TEXT ? value.text
                                      : g_ascii_dtostr (number, sizeof number,
                                                        map == FLAG      ? value.flag
                                                        : map == INTEGER ? value.integer
                                                                         : value.real));
}

static void
read_entry (RpByteReader *reader, Map map, RpMetadata *meta, GString *others)
{
  static const gsize sizes[N_MAPS] = { [FLAG] = 1, [INTEGER] = 4, [REAL] = 8 };
  g_autofree char *key = rp_byte_reader_string (reader);
  g_autofree char *text = map == TEXT ? rp_byte_reader_string (reader) : NULL;
  Value value = { .text = text };

  if (map != TEXT)
    rp_byte_reader_number (reader, &value, sizes[map]);

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    if (fields[i].map == map && g_str_equal (fields[i].key, key))
      {
        if (text != NULL)
          rp_run_set_string (G_STRUCT_MEMBER_P (meta, fields[i].offset), text);
        else
          memcpy (G_STRUCT_MEMBER_P (meta, fields[i].offset), &value, sizes[map]);
        return;
      }

  keep_other (others, map, key, value);
}

static void
read_metadata (RpByteReader *reader, RpRun *run)
{
  GString *others = g_string_new (NULL);
  RpMetadata *meta = &run->meta;

  meta->total_floor_count = -1;
  for (Map map = 0; map < N_MAPS; map++)
    for (guint count = rp_byte_reader_count (reader, 2); count > 0 && !reader->overrun; count--)
      read_entry (reader, map, meta, others);

  meta->total_floor_count = CLAMP (meta->total_floor_count, -1, G_MAXINT32 - 1) + 1;
  run->import.other_fields = g_string_free (others, others->len == 0);
}

/* Reads a column into one field of each record, or past it for NULL. */
static void
read_column (RpByteReader *reader, guint count, gsize size, gpointer first, gsize stride)
{
  const guint8 *column = rp_byte_reader_count (reader, size) == count
                           ? rp_byte_reader_take (reader, count * size)
                           : NULL;

  reader->overrun |= column == NULL;
  for (gsize i = 0; column != NULL && first != NULL && i < count; i++)
    memcpy ((guint8 *) first + i * stride, column + i * size, size);
}

#define READ_COLUMN(records, field, size)                                                          \
  read_column (reader, count, size, &(records)->field, sizeof *(records))

static guint
peek_count (RpByteReader reader, gsize record_size)
{
  return rp_byte_reader_count (&reader, record_size);
}

static void
read_keys (RpByteReader *reader, RpRun *run, gboolean is_new)
{
  guint count = run->n_keys = peek_count (*reader, 12);
  g_autofree gint32 *downs = g_new0 (gint32, count + 1);

  run->keys = g_new0 (RpKeyEvent, count + 1);
  READ_COLUMN (run->keys, code, is_new ? 1 : 2);
  for (guint i = 0; is_new && i < 2; i++)
    read_column (reader, count, 1, NULL, 0);
  read_column (reader, count, is_new ? 1 : 4, downs, sizeof *downs);
  READ_COLUMN (run->keys, song_time, 8);

  for (guint i = 0; i < count; i++)
    run->keys[i].pressed = downs[i] != 0;
}

static void
read_hits (RpByteReader *reader, RpRun *run, gboolean is_new)
{
  guint count = run->n_hits = peek_count (*reader, 37);
  RpHitExtra *extras = run->import.hits = g_new0 (RpHitExtra, count + 1);

  run->hits = g_new0 (RpHit, count + 1);
  READ_COLUMN (run->hits, floor, 4);
  READ_COLUMN (run->hits, error, 8);
  READ_COLUMN (run->hits, overload, 4);
  READ_COLUMN (run->hits, angle, 8);
  READ_COLUMN (run->hits, target_angle, 8);
  READ_COLUMN (run->hits, free_roam_section, 4);
  READ_COLUMN (extras, other_flags, 1);
  if (is_new)
    READ_COLUMN (extras, time_error, 8);

  for (guint i = 0; i < count; i++)
    {
      RpHit *hit = &run->hits[i];
      guint8 flags = extras[i].other_flags;

      hit->no_fail_miss = flags & 1;
      hit->is_auto = flags >> 1 & 1;
      hit->next_floor_auto = flags >> 2 & 1;
      hit->midspin = flags >> 3 & 1;
      hit->autoplay = flags >> 4 & 1;
      extras[i] =
        (RpHitExtra){ is_new ? extras[i].time_error : NAN, RP_VERDICT_NONE, flags & ~KNOWN_FLAGS };
    }
}

static RpRun *
decode_body (RpByteReader reader, GError **error)
{
  gint32 version = rp_byte_reader_i32 (&reader);
  g_autoptr (RpRun) run = rp_run_new ();

  if (version != 2 && version != 3)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_NOT_A_REPLAY,
                                  _ ("it has the unknown %s version %d"), "Creplay", version);

  run->import.origin = RP_ORIGIN_CREPLAY;
  read_metadata (&reader, run);
  read_keys (&reader, run, version == 3);
  read_hits (&reader, run, version == 3);
  if (!reader.overrun && reader.remaining == 0)
    return g_steal_pointer (&run);

  return rp_replay_refuse_null (
    error, RP_REPLAY_ERROR_DAMAGED,
    _ ("its columns are not laid out as in Creplay 1.14 to 2.11 or 2.17"));
}

gboolean
rp_creplay_detect (GBytes *file)
{
  RpByteReader reader = rp_byte_reader_for_bytes (file);

  return reader.remaining >= HEADER_SIZE && rp_byte_reader_starts_with (&reader, "CRP", 3)
         && g_ascii_isdigit (reader.data[3]);
}

RpRun *
rp_creplay_decode (GBytes *file, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (file);
  int version = reader.data[3] - '0';
  g_autoptr (GBytes) body = NULL;
  g_autoptr (GError) failure = NULL;
  RpRun *run;

  if (version != 2 && version != 4)
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_NOT_A_REPLAY,
                                  _ ("it has the unknown %s version %d"), "Creplay", version);

  /* Ciphertext may start as a plain body does. */
  rp_byte_reader_take (&reader, HEADER_SIZE);
  if ((run = decode_body (reader, &failure)) != NULL)
    return run;
  if ((body = rp_container_open_fixed (reader.data, reader.remaining)) != NULL)
    return decode_body (rp_byte_reader_for_bytes (body), error);

  if (g_error_matches (failure, RP_REPLAY_ERROR, RP_REPLAY_ERROR_DAMAGED))
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED, _ ("it cannot be decrypted"));
  return NULL;
}
