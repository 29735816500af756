#include "model/formats/rp-import.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-replay-error.h"
#include "shared/rp-key-codes.h"
#include "util/rp-byte-reader.h"

#define MAGIC "\x07\x21Yqloss"
#define TAG_SIZE 8
#define VIRTUAL_KEY_BASE 4096
/* Leaves room to add up the steps of any file. */
#define MAX_START_FLOOR (G_MAXINT32 / 2)
/* The year 9000, in Unix ms. */
#define LATEST_TIME G_GINT64_CONSTANT (221845392000000)

/* The game's numbers before r150. */
enum
{
  TOO_EARLY = 0,
  TOO_LATE = 6,
  MISS = 8,
  OVERLOAD = 9,
  AUTO = 10,
  OVER_PRESS = 11,
  N_VERDICTS,
};

typedef struct
{
  RpByteReader content;
  gint32 version; /* 0 if it is absent */
} Block;

static void
read_text (RpByteReader *reader, char **field)
{
  g_free (*field);
  *field = rp_byte_reader_string (reader);
}

static void
read_choice (RpByteReader *reader, char **field, const char *const names[3])
{
  guint8 choice = rp_byte_reader_u8 (reader);

  rp_run_set_string (field, choice < 3 ? names[choice] : "");
}

static void
read_metadata (RpRun *run, RpByteReader *reader, gint32 version)
{
  RpMetadata *meta = &run->meta;
  gint64 start = 0;
  double rate = 0;

  meta->start_floor = rp_byte_reader_i32 (reader);
  run->import.last_floor = rp_byte_reader_i32 (reader);
  reader->overrun |= meta->start_floor < 0 || meta->start_floor > MAX_START_FLOOR;
  read_text (reader, &meta->artist_name);
  read_text (reader, &meta->song_name);
  g_free (rp_byte_reader_string (reader)); /* the author */
  read_choice (reader, &meta->judge_mode, (const char *const[]){ "Lenient", "Normal", "Strict" });
  meta->no_fail = rp_byte_reader_u8 (reader);
  rp_byte_reader_take (reader, 1); /* whether input was asynchronous */
  read_choice (reader, &meta->hold_behavior,
               (const char *const[]){ "Normal", "CanHitEnd", "NoHoldNeeded" });
  read_choice (reader, &meta->hit_margin_limit,
               (const char *const[]){ "None", "PerfectsOnly", "PurePerfectOnly" });

  if (version >= 2)
    {
      rp_byte_reader_read (reader, start);
      rp_byte_reader_take (reader, 16); /* the end time and the recording's offset */
      read_text (reader, &meta->level_path);
      read_text (reader, &meta->mod_version);
      read_text (reader, &meta->loaded_mods);
      rp_byte_reader_take (reader, 8); /* the input offset */
      meta->audio_buffer_size = rp_byte_reader_i32 (reader);
    }
  if (version >= 3)
    rp_byte_reader_read (reader, rate);

  /* Only the editor's speed sets a rate and leaves the judgement windows alone. */
  meta->start_time = start > 0 && start < LATEST_TIME ? start : RP_TIME_UNKNOWN;
  run->import.lacks_rate = !(rate > 0);
  rp_run_set_string (&meta->scene_name, "scnEditor");
  meta->uses_editor_speed = rate > 0;
  meta->editor_speed = rate;
}

static gint32
step (RpByteReader *reader, gint32 floor)
{
  return MIN (floor, MAX_START_FLOOR) + rp_byte_reader_u8 (reader);
}

static void
read_keys (RpRun *run, RpByteReader *reader, gint32 version)
{
  gint32 floor = run->meta.start_floor;

  run->n_keys = rp_byte_reader_count (reader, version >= 2 ? 16 : 14);
  run->keys = g_new0 (RpKeyEvent, run->n_keys);
  run->import.key_floors = g_new0 (gint32, run->n_keys + 1);

  for (guint i = 0; i < run->n_keys; i++)
    {
      RpKeyEvent *key = &run->keys[i];
      gint32 code;

      rp_byte_reader_read (reader, key->song_time);
      code = rp_byte_reader_i32 (reader);
      key->code = code >= VIRTUAL_KEY_BASE ? MIN (code - VIRTUAL_KEY_BASE, G_MAXUINT16)
                                           : (gint32) rp_key_from_unity (code);
      key->pressed = !rp_byte_reader_u8 (reader);
      floor = run->import.key_floors[i] = step (reader, floor);
      rp_byte_reader_take (reader, version >= 2 ? 2 : 0);
    }
}

static gboolean
advances (guint verdict, gboolean no_fail)
{
  return verdict == MISS ? no_fail
                         : verdict < N_VERDICTS && verdict != TOO_EARLY && verdict != TOO_LATE
                             && verdict != OVERLOAD && verdict != OVER_PRESS;
}

static void
read_hits (RpRun *run, RpByteReader *reader, gint32 version)
{
  gint32 floor = run->meta.start_floor;
  guint totals[N_VERDICTS] = { 0 };
  GString *list = g_string_new ("[");

  run->n_hits = rp_byte_reader_count (reader, 10);
  run->hits = g_new0 (RpHit, run->n_hits);
  run->import.hits = g_new0 (RpHitExtra, run->n_hits + 1);

  for (guint i = 0; i < run->n_hits; i++)
    {
      double error = 0;
      guint verdict, counted_as;

      rp_byte_reader_read (reader, error);
      verdict = rp_byte_reader_u8 (reader);
      counted_as = verdict == RP_VERDICT_HOLD_MISS ? MISS : verdict;
      floor = step (reader, floor);

      run->import.hits[i] = (RpHitExtra){ .time_error = NAN, .verdict = verdict };
      run->hits[i] =
        (RpHit){ .error = error,
                 .angle = NAN,
                 .target_angle = NAN,
                 .floor = floor,
                 .no_fail_miss = counted_as == MISS,
                 .is_auto = verdict == AUTO,
                 .next_floor_auto = verdict == AUTO,
                 .midspin = isnan (error) && advances (verdict, FALSE) && verdict != AUTO };
      if (counted_as < N_VERDICTS)
        {
          totals[counted_as]++;
          run->meta.total_floor_count = floor + advances (counted_as, run->meta.no_fail) + 1;
        }
    }

  for (guint i = 0; i < N_VERDICTS; i++)
    g_string_append_printf (list, "%u%c", totals[i], i + 1 < N_VERDICTS ? ',' : ']');
  g_free (run->meta.judgement_list);
  run->meta.judgement_list = g_string_free (list, FALSE);
}

static const struct
{
  const char *tag;
  gint32 newest_version;
  gboolean is_required;
  void (*read) (RpRun *run, RpByteReader *reader, gint32 version);
} kinds[] = {
  { "Metadata", 3, TRUE, read_metadata },
  { "KeyEvent", 2, TRUE, read_keys },
  { "Judgemen", 1, FALSE, read_hits },
};

static gboolean
find_blocks (RpByteReader *reader, Block *blocks, GError **error)
{
  for (guint count = rp_byte_reader_count (reader, sizeof (gint64)); count > 0 && !reader->overrun;
       count--)
    {
      guint64 size = 0;
      RpByteReader content = { 0 };

      rp_byte_reader_read (reader, size);
      content.data = rp_byte_reader_take (reader, size);
      content.remaining = content.data != NULL ? size : 0;

      for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
        if (rp_byte_reader_starts_with (&content, kinds[i].tag, TAG_SIZE))
          {
            if (blocks[i].version != 0)
              return rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED,
                                       _ ("its %s section occurs twice"), kinds[i].tag);

            rp_byte_reader_take (&content, TAG_SIZE);
            blocks[i].version = rp_byte_reader_i32 (&content);
            blocks[i].content = content;
            if (blocks[i].version < 1 || blocks[i].version > kinds[i].newest_version)
              return rp_replay_refuse (error, RP_REPLAY_ERROR_TOO_NEW,
                                       _ ("section %s has version %d"), kinds[i].tag,
                                       blocks[i].version);
            break;
          }
    }

  return !reader->overrun
         || rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED,
                              _ ("it ends in the middle of its data"));
}

gboolean
rp_ych_detect (GBytes *payload)
{
  return rp_bytes_start_with (payload, MAGIC);
}

static gboolean
read_run (RpByteReader *reader, RpRun *run, GError **error)
{
  Block blocks[G_N_ELEMENTS (kinds)] = { 0 };
  gint32 version;

  rp_byte_reader_take (reader, strlen (MAGIC));
  if ((version = rp_byte_reader_i32 (reader)) != 1)
    return rp_replay_refuse (error, RP_REPLAY_ERROR_NOT_A_REPLAY,
                             _ ("it has the unknown %s version %d"), "YCH", version);
  if (!find_blocks (reader, blocks, error))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      if (blocks[i].version != 0)
        kinds[i].read (run, &blocks[i].content, blocks[i].version);
      else if (kinds[i].is_required)
        return rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED, _ ("its %s section is missing"),
                                 kinds[i].tag);

      if (blocks[i].content.overrun)
        return rp_replay_refuse (error, RP_REPLAY_ERROR_DAMAGED,
                                 _ ("its %s section holds less than it declares"), kinds[i].tag);
    }

  return TRUE;
}

RpRun *
rp_ych_decode (GBytes *payload, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (payload);
  g_autoptr (RpRun) run = rp_run_new ();

  run->import.origin = RP_ORIGIN_YCH;
  return read_run (&reader, run, error) ? g_steal_pointer (&run) : NULL;
}
