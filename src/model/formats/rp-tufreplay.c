#include "model/formats/rp-tufreplay.h"

#include <glib/gi18n.h>

#include "model/replay/rp-replay-error.h"
#include "model/replay/rp-wrapper.h"
#include "util/rp-byte-reader.h"

#define ENGINE "tufreplay.replay.v2"
#define FORMAT_VERSION 1
#define MAX_FLOOR (G_MAXINT32 / 2)
#define FLAG_DOWN 1
#define FIRST_MAC_BUTTON 128

enum
{
  HIT_FLOOR,
  HIT_ERROR,
  HIT_OVERLOAD,
  HIT_NO_FAIL_MISS,
  HIT_IS_AUTO,
  HIT_NEXT_FLOOR_AUTO,
  HIT_ANGLE,
  HIT_TARGET_ANGLE,
  HIT_MIDSPIN,
  HIT_AUTOPLAY,
  HIT_FREE_ROAM_SECTION,
  HIT_JUDGEMENT,
  HIT_TIME,
  N_HIT_FIELDS,
};

/* The native code and flags that follow are of no use here. */
enum
{
  INPUT_TIME,
  INPUT_CODE,
  INPUT_FLAGS,
  N_INPUT_FIELDS,
};

typedef enum
{
  SYSTEM_LEGACY, /* a game with 12 judgements; the others have 16 */
  SYSTEM_CLASSIC,
  SYSTEM_COMPETITIVE,
} System;

/* How far a hit is off, as the limits on the hit margin count it. */
typedef enum
{
  PURE,
  NEAR,
  FAR,
  REJECTED,
} Reach;

/* The game's judgements in its order, with the columns that hold their totals. */
typedef struct
{
  const char *column;
  Reach reach;
} Slot;

#define N_OLD_SLOTS 12
#define OLD_PERFECT 3
#define OLD_AUTO 10

static const Slot old_slots[N_OLD_SLOTS] = {
  { "judgment_too_early", REJECTED },
  { "judgment_early", FAR },
  { "judgment_early_perfect", NEAR },
  { "judgment_perfect", PURE },
  { "judgment_late_perfect", NEAR },
  { "judgment_late", FAR },
  { "judgment_too_late", REJECTED },
  { NULL, PURE }, /* Multipress */
  { "judgment_miss", REJECTED },
  { "judgment_overload", REJECTED },
  { NULL, PURE },     /* Auto */
  { NULL, REJECTED }, /* OverPress */
};

#define N_NEW_SLOTS 16
#define NEW_X_PERFECT 4
#define NEW_AUTO 12

static const Slot new_slots[N_NEW_SLOTS] = {
  { "judgment_too_early", REJECTED },
  { "judgment_early", FAR },
  { "judgment_early_perfect", NEAR },
  { "judgment_perfect_minus", PURE },
  { "judgment_x_perfect", PURE },
  { "judgment_perfect_plus", PURE },
  { "judgment_late_perfect", NEAR },
  { "judgment_late", FAR },
  { "judgment_too_late", REJECTED },
  { NULL, PURE }, /* Multipress */
  { "judgment_miss", REJECTED },
  { "judgment_overload", REJECTED },
  { NULL, PURE },     /* Auto */
  { NULL, REJECTED }, /* OverPress */
  { NULL, PURE },     /* Midspin */
  { NULL, REJECTED }, /* FailedFloor */
};

/* Windows' virtual keys, by Apple's codes. */
/* clang-format off */
static const guint8 mac_keys[FIRST_MAC_BUTTON + 5] = {
  /* 0x00 */ 'A', 'S', 'D', 'F', 'H', 'G', 'Z', 'X', 'C', 'V', 226, 'B', 'Q', 'W', 'E', 'R',
  /* 0x10 */ 'Y', 'T', '1', '2', '3', '4', '6', '5', 187, '9', '7', 189, '8', '0', 221, 'O',
  /* 0x20 */ 'U', 219, 'I', 'P',  13, 'L', 'J', 222, 'K', 186, 220, 188, 191, 'N', 'M', 190,
  /* 0x30 */   9,  32, 192,   8,   0,  27,  92,  91, 160,  20, 164, 162, 161, 165, 163,   0,
  /* 0x40 */ 128, 110,   0, 106,   0, 107,   0, 144, 175, 174, 173, 111,  13,   0, 109, 129,
  /* 0x50 */ 130, 146,  96,  97,  98,  99, 100, 101, 102, 103, 131, 104, 105,   0,   0,   0,
  /* 0x60 */ 116, 117, 118, 114, 119, 120,   0, 122,   0, 124, 127, 125,   0, 121,  93, 123,
  /* 0x70 */   0, 126,  45,  36,  33,  46, 115,  35, 113,  34, 112,  37,  39,  40,  38,   0,
  /* 0x80 */   1,   2,   4,   5,   6,
};
/* clang-format on */

typedef struct
{
  RpRun *run;
  json_object *columns;
  json_object *metadata; /* may be NULL */
  System system;
  const Slot *slots;
  guint n_slots;
  double zero; /* the song time from which the mod's clock counts */
} Import;

/* NaN if it is absent or no number. */
static double
get_number (json_object *object, const char *key)
{
  json_object *value = json_object_object_get (object, key);

  return json_object_is_type (value, json_type_double) || json_object_is_type (value, json_type_int)
           ? json_object_get_double (value)
           : NAN;
}

/* The metadata has copies of some columns. */
static double
get_either (const Import *import, const char *column, const char *copy)
{
  double value = get_number (import->columns, column);

  return isnan (value) ? get_number (import->metadata, copy) : value;
}

/* NaN gives `low`. */
static gint32
limit (double value, gint32 low, gint32 high)
{
  return (gint32) fmin (fmax (value, low), high);
}

static gint32
get_count (const Import *import, const char *column)
{
  return limit (get_number (import->columns, column), 0, MAX_FLOOR);
}

/* Most fields are small integers, for which strtod() takes ten times as long. */
static double
read_number (const char *text, char **end)
{
  const char *digit = text + (*text == '-');
  gint64 whole = 0;

  for (; g_ascii_isdigit (*digit) && digit - text < 15; digit++)
    whole = whole * 10 + (*digit - '0');
  if (digit == text + (*text == '-') || (*digit != ',' && *digit != '\n'))
    return g_ascii_strtod (text, end);

  *end = (char *) digit;
  return (double) (*text == '-' ? -whole : whole);
}

/* The first `n_fields` numbers of each line, one line after another. */
static GArray *
read_table (GBytes *blob, const char *name, guint n_fields, GError **error)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double) * n_fields);
  g_autoptr (GBytes) plain = rp_bytes_start_with (blob, "\x1f\x8b")
                               ? rp_wrapper_unwrap (blob, &(RpWrapper){ 0 }, error)
                             : blob != NULL ? g_bytes_ref (blob)
                                            : g_bytes_new (NULL, 0);
  g_autoptr (GString) text = g_string_new (NULL);
  double fields[N_HIT_FIELDS];

  if (plain == NULL)
    return NULL;

  g_string_append_len (text, g_bytes_get_data (plain, NULL), (gssize) g_bytes_get_size (plain));
  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append_c (text, '\n');

  for (char *at = text->str, *end = at + text->len; at < end;
       at = (char *) memchr (at, '\n', end - at) + 1)
    {
      for (guint i = 0; i < n_fields; i++)
        {
          char *start = at + (i > 0);
          gboolean is_present = (i == 0 || *at == ',') && g_ascii_isgraph (*start);

          fields[i] = is_present ? read_number (start, &at) : NAN;
          if (!is_present || at == start || (*at != ',' && *at != '\r' && *at != '\n'))
            return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                          _ ("line %u of its %s is not %u numbers"),
                                          numbers->len + 1, name, n_fields);
        }

      g_array_append_vals (numbers, fields, 1);
    }

  return g_steal_pointer (&numbers);
}

static void
read_hits (const Import *import, const GArray *table)
{
  RpRun *run = import->run;

  run->n_hits = table->len;
  run->hits = g_new0 (RpHit, run->n_hits + 1);
  run->import.hits = g_new0 (RpHitExtra, run->n_hits + 1);
  run->import.hit_times = g_new0 (double, run->n_hits + 1);

  for (guint i = 0; i < run->n_hits; i++)
    {
      const double *field = &g_array_index (table, double, (gsize) i *N_HIT_FIELDS);
      gint32 slot = limit (field[HIT_JUDGEMENT], -1, RP_VERDICT_NONE);

      run->hits[i] = (RpHit){
        .floor = limit (field[HIT_FLOOR], -1, MAX_FLOOR),
        .error = (float) field[HIT_ERROR],
        .overload = (float) field[HIT_OVERLOAD],
        .angle = field[HIT_ANGLE],
        .target_angle = field[HIT_TARGET_ANGLE],
        .free_roam_section = limit (field[HIT_FREE_ROAM_SECTION], G_MININT32, G_MAXINT32),
        .no_fail_miss = field[HIT_NO_FAIL_MISS] != 0,
        .is_auto = field[HIT_IS_AUTO] != 0,
        .next_floor_auto = field[HIT_NEXT_FLOOR_AUTO] != 0,
        .midspin = field[HIT_MIDSPIN] != 0,
        .autoplay = field[HIT_AUTOPLAY] != 0,
      };
      run->import.hits[i] = (RpHitExtra){
        .time_error = NAN,
        .verdict = (guint) slot < import->n_slots ? slot : RP_VERDICT_NONE,
      };
      run->import.hit_times[i] = import->zero + field[HIT_TIME] / G_USEC_PER_SEC;
    }
}

/* The mod goes on recording after a clear, when the player may be typing. */
static void
read_keys (const Import *import, const GArray *table)
{
  gboolean is_mac =
    g_str_equal (rp_json_get_text (import->metadata, "inputNativePlatform"), "macos");
  double end = get_number (import->metadata, "wonTimeUs");
  RpRun *run = import->run;

  run->keys = g_new0 (RpKeyEvent, table->len + 1);
  for (guint i = 0; i < table->len && !isnan (import->zero); i++)
    {
      const double *field = &g_array_index (table, double, (gsize) i *N_INPUT_FIELDS);
      gint32 code = limit (field[INPUT_CODE], -1, G_MAXUINT16);

      if (is_mac)
        code = (guint) code < G_N_ELEMENTS (mac_keys) ? mac_keys[code] : 0;
      if (code > 0 && !(field[INPUT_TIME] > end))
        run->keys[run->n_keys++] =
          (RpKeyEvent){ import->zero + field[INPUT_TIME] / G_USEC_PER_SEC, code,
                        limit (field[INPUT_FLAGS], 0, G_MAXINT32) & FLAG_DOWN };
    }
}

/* The columns fold some judgements into others, and leave some out. The hits have those. */
static void
read_totals (const Import *import)
{
  RpRun *run = import->run;
  gboolean is_old = import->system == SYSTEM_LEGACY;
  gint64 totals[N_NEW_SLOTS] = { 0 }, recounted[N_NEW_SLOTS] = { 0 };
  gint64 *best = &totals[is_old ? OLD_PERFECT : NEW_X_PERFECT];
  GString *list = g_string_new ("[");

  for (guint i = 0; i < run->n_hits; i++)
    if (run->import.hits[i].verdict != RP_VERDICT_NONE)
      recounted[run->import.hits[i].verdict]++;

  for (guint i = 0; i < import->n_slots; i++)
    {
      const char *column = import->slots[i].column;

      totals[i] = column != NULL && !isnan (get_number (import->columns, column))
                    ? get_count (import, column)
                    : recounted[i];
    }

  if (import->system == SYSTEM_CLASSIC)
    {
      best[-1] = recounted[NEW_X_PERFECT - 1];
      best[1] = recounted[NEW_X_PERFECT + 1];
      *best = get_count (import, "judgment_perfect") - best[-1] - best[1];
    }
  *best = MAX (*best - totals[is_old ? OLD_AUTO : NEW_AUTO], recounted[best - totals]);

  for (guint i = 0; i < import->n_slots; i++)
    g_string_append_printf (list, "%d%c", (int) totals[i], i + 1 < import->n_slots ? ',' : ']');
  g_free (run->meta.judgement_list);
  run->meta.judgement_list = g_string_free (list, FALSE);
}

static gboolean
last_hit_lands (const Import *import)
{
  const RpRun *run = import->run;
  const char *margin_limit = run->meta.hit_margin_limit;
  guint verdict = rp_run_get_verdict (run, run->n_hits - 1);
  Reach allowed = g_str_equal (margin_limit, "PurePerfectOnly") ? PURE
                  : g_str_equal (margin_limit, "PerfectsOnly")  ? NEAR
                                                                : FAR;

  return run->hits[run->n_hits - 1].no_fail_miss || verdict == RP_VERDICT_NONE
         || import->slots[verdict].reach <= allowed;
}

/* `last_tile` is the floor that the last hit left, or tried to. For a clear it is the count. */
static gint32
find_end_floor (const Import *import)
{
  const RpRun *run = import->run;
  const char *result = rp_json_get_text (import->columns, "result");
  gint32 last = run->import.last_floor, end;

  if (g_str_equal (result, "cleared") && last > 0)
    return last;

  if (run->n_hits > 0)
    end = run->hits[run->n_hits - 1].floor + last_hit_lands (import);
  else
    end = get_count (import, "last_tile") - g_str_equal (result, "cleared");

  if (last > 0)
    end = MIN (end, last - (run->n_hits == 0 || run->import.shortfall == RP_SHORTFALL_FAILED));
  return MAX (end, run->meta.start_floor);
}

/* The mod records only in the editor, whose speed is all that adds to the chart's pitch. */
static void
read_speed (const Import *import)
{
  RpMetadata *meta = &import->run->meta;
  double rate = get_either (import, "effective_pitch", "effectivePitch");
  double speed;

  meta->pitch =
    limit (get_either (import, "level_pitch_percent", "levelPitchPercent"), 0, G_MAXINT32);
  if (meta->pitch == 0 && rate > 0)
    meta->pitch = 100;

  speed =
    rate > 0 ? rate * 100 / meta->pitch : get_number (import->metadata, "pitchSpeedMultiplier");
  speed = round (speed * 1e5) / 1e5; /* the game's numbers are floats */
  rp_run_set_string (&meta->scene_name, "scnEditor");
  meta->uses_editor_speed = speed > 0 && speed != 1;
  meta->editor_speed = meta->uses_editor_speed ? speed : 1;
}

gint64
rp_tufreplay_parse_time (const char *text)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) time = text != NULL ? g_date_time_new_from_iso8601 (text, utc) : NULL;

  return time != NULL && g_date_time_get_year (time) > 1970 && g_date_time_get_year (time) < 9000
           ? g_date_time_to_unix (time) * 1000 + g_date_time_get_microsecond (time) / 1000
           : RP_TIME_UNKNOWN;
}

static void
read_metadata (const Import *import)
{
  static const char *const modes[] = { "", "Lenient", "Normal", "Strict", "" };
  json_object *columns = import->columns;
  const char *result = rp_json_get_text (columns, "result");
  RpMetadata *meta = &import->run->meta;

  rp_run_set_string (&meta->song_name, rp_json_get_text (columns, "song"));
  rp_run_set_string (&meta->artist_name, rp_json_get_text (columns, "artist"));
  rp_run_set_string (&meta->level_path, rp_json_get_text (columns, "adofai_path"));
  rp_run_set_string (&meta->hit_margin_limit,
                     rp_json_get_text (import->metadata, "hitMarginLimit"));
  rp_run_set_string (&meta->judge_mode,
                     modes[limit (get_number (columns, "judgment_difficulty"), -1, 3) + 1]);
  meta->start_time = rp_tufreplay_parse_time (rp_json_get_text (columns, "started_at_utc"));
  meta->start_floor = get_count (import, "start_tile");
  meta->no_fail = get_count (import, "no_fail_mode") != 0;
  meta->stored_x_accuracy = fmax (get_number (columns, "x_accuracy"), 0);
  import->run->import.last_floor = MAX (get_count (import, "level_tile_count") - 1, 0);
  import->run->import.shortfall = g_str_equal (result, "failed")    ? RP_SHORTFALL_FAILED
                                  : g_str_equal (result, "aborted") ? RP_SHORTFALL_ABORTED
                                                                    : RP_SHORTFALL_UNKNOWN;
  read_speed (import);
}

static gboolean
check_format (json_object *columns, GError **error)
{
  const char *engine = rp_json_get_text (columns, "engine_id");
  gint32 version = limit (get_number (columns, "format_version"), 0, G_MAXINT32);

  return ((*engine == '\0' || g_str_equal (engine, ENGINE)) && version <= FORMAT_VERSION
          && !(get_number (columns, "judgment_system") > SYSTEM_COMPETITIVE))
         || rp_replay_refuse (error, RP_REPLAY_ERROR_TOO_NEW,
                              _ ("TUFReplay stored it in a form that is not known"));
}

RpRun *
rp_tufreplay_decode (const RpTufReplayRow *row, GError **error)
{
  g_autoptr (RpRun) run = rp_run_new ();
  g_autoptr (json_object) metadata =
    json_tokener_parse (rp_json_get_text (row->columns, "metadata_json"));
  g_autoptr (GArray) hits = NULL, inputs = NULL;
  Import import = { .run = run, .columns = row->columns, .metadata = metadata };

  if (!check_format (row->columns, error)
      || (hits = read_table (row->hits, "hit_context_csv", N_HIT_FIELDS, error)) == NULL
      || (inputs = read_table (row->inputs, "input_csv", N_INPUT_FIELDS, error)) == NULL)
    return NULL;

  import.system = get_count (&import, "judgment_system");
  import.slots = import.system == SYSTEM_LEGACY ? old_slots : new_slots;
  import.n_slots = import.system == SYSTEM_LEGACY ? N_OLD_SLOTS : N_NEW_SLOTS;
  import.zero = get_either (&import, "gameplay_start_song_position", "gameplayStartSongPosition");

  run->import.origin = RP_ORIGIN_TUFREPLAY;
  read_metadata (&import);
  read_hits (&import, hits);
  read_keys (&import, inputs);
  read_totals (&import);
  run->meta.total_floor_count = find_end_floor (&import) + 1;

  return g_steal_pointer (&run);
}

void
rp_tufreplay_complete (RpRun *run, const RpChart *chart)
{
  RpChartHashes *hashes = &run->meta.legacy_hashes;

  run->meta.bpm = chart->bpm;
  *hashes = (RpChartHashes){ chart->floor_hash.legacy, chart->speed_hash.legacy,
                             chart->time_hash.legacy, 0 };

  /* Such a pause's length depends on the game's build, so the key presses must go on deciding. */
  for (guint i = 0; i < chart->n_floors; i++)
    if (rp_floor_is_u_turn_pause (&chart->floors[i]))
      hashes->time = 0;
}
