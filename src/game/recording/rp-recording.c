#include "config.h"

#include "game/recording/rp-recording.h"

#include <math.h>

#include "model/analysis/rp-analysis.h"
#include "model/replay/rp-audio.h"
#include "model/replay/rp-practice-mark.h"
#include "util/rp-byte-reader.h"
#include "util/rp-digest.h"
#include "util/rp-json.h"

/* Unix ms of the year 9000. */
#define LATEST_TIME G_GINT64_CONSTANT (221845392000000)

static void
describe_level (RpRun *run, const RpGameLevel *level)
{
  const RpLevelInfo *info = &level->info;
  const RpChart *chart = level->chart;
  g_autofree char *build = info->build > 0 ? g_strdup_printf ("r%d", info->build) : g_strdup ("");
  RpMetadata *meta = &run->meta;

  rp_run_set_string (&meta->scene_name, info->scene);
  rp_run_set_string (&meta->song_name,
                     level->official_id != NULL ? level->official_id : info->song);
  rp_run_set_string (&meta->artist_name,
                     level->official_id != NULL ? RP_OFFICIAL_ARTIST : info->artist);
  rp_run_set_string (&meta->judge_mode, info->judge_mode);
  rp_run_set_string (&meta->level_path, level->level_path);
  rp_run_set_string (&meta->internal_level_name, info->internal_name);
  rp_run_set_string (&meta->hit_margin_limit, info->margin_limit);
  rp_run_set_string (&meta->hold_behavior, info->hold_behavior);
  rp_run_set_string (&meta->mod_version, RP_RECORDER_NAME PACKAGE_VERSION);
  rp_run_set_string (&meta->game_build, build);

  meta->start_floor = info->start_floor;
  meta->start_time = CLAMP (info->start_time, 0, LATEST_TIME);
  meta->pitch = info->pitch;
  meta->audio_buffer_size = info->audio_buffer_size;
  meta->bpm = info->bpm;
  meta->speed_trial = info->speed_trial;
  meta->editor_speed = info->editor_speed;
  meta->is_official = level->official_id != NULL;
  meta->uses_speed_trial = (info->flags & RP_LEVEL_SPEED_TRIAL) != 0;
  meta->uses_editor_speed = (info->flags & RP_LEVEL_EDITOR_SPEED) != 0;
  meta->no_fail = (info->flags & RP_LEVEL_NO_FAIL) != 0;

  meta->legacy_hashes = (RpChartHashes){ chart->floor_hash.legacy, chart->speed_hash.legacy,
                                         chart->time_hash.legacy, level->structure_hash.legacy };
  run->hashes = (RpChartHashes){ chart->floor_hash.current, chart->speed_hash.current,
                                 chart->time_hash.current, level->structure_hash.current };
  rp_run_add_section (run, RP_SECTION_CURSOR);
  rp_run_add_section (run, RP_SECTION_STRUCTURE_HASH);
  if (info->path_data_size == 0)
    rp_run_add_section (run, RP_SECTION_HASHES);
}

static void
describe_result (RpRun *run, const RpGameLevel *level, const RpGameTotals *totals, gint64 end_time)
{
  g_autoptr (GDateTime) date =
    g_date_time_new_from_unix_utc (CLAMP (end_time, 0, LATEST_TIME / 1000));
  g_autoptr (RpAnalysis) analysis = NULL;
  RpScore score = { .era = rp_game_level_get_era (level), .has_counts = TRUE };
  RpMetadata *meta = &run->meta;

  memcpy (score.counts, totals->counts, sizeof score.counts);
  meta->total_floor_count = CLAMP (totals->floor, 0, G_MAXINT32 - 1) + 1;
  meta->maximum_used_keys = totals->maximum_used_keys;
  if (totals->checkpoints_used >= 0)
    rp_run_set_checkpoints_used (run, totals->checkpoints_used);

  g_free (meta->judgement_list);
  meta->judgement_list = rp_score_to_list (&score);
  g_free (meta->end_time);
  meta->end_time = g_date_time_format (date, "%Y-%m-%dT%H:%M:%S.0000000+00:00");

  analysis = rp_analysis_new_brief (run, level->chart);
  meta->stored_x_accuracy = isfinite (analysis->score.x_accuracy) ? analysis->score.x_accuracy : 0;
  g_free (meta->file_name);
  meta->file_name = rp_analysis_dup_file_name (analysis);
}

static void
append_hit (GArray *hits, const RpGameHit *from)
{
  RpHit hit = {
    .error = from->error,
    .angle = from->angle,
    .target_angle = from->target_angle,
    .tick = from->tick,
    .floor = from->floor,
    .free_roam_section = from->free_roam_section,
    .overload = from->overload,
    .no_fail_miss = (from->flags & RP_GAME_HIT_NO_FAIL_MISS) != 0,
    .is_auto = (from->flags & RP_GAME_HIT_AUTO) != 0,
    .next_floor_auto = (from->flags & RP_GAME_HIT_NEXT_FLOOR_AUTO) != 0,
    .midspin = (from->flags & RP_GAME_HIT_MIDSPIN) != 0,
    .autoplay = (from->flags & RP_GAME_HIT_AUTOPLAY) != 0,
    .has_tick = (from->flags & RP_GAME_HIT_HAS_TICK) != 0,
  };

  g_array_append_val (hits, hit);
}

static void
read_records (RpRecording *self, RpByteReader *reader, RpGameTotals *totals)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (RpHit));
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (RpKeyEvent));
  RpGameHit pending = { 0 };

  for (;;)
    {
      RpMessage header = { 0 };
      union
      {
        RpGameHit hit;
        RpGameKey key;
        RpGameTotals totals;
        RpClockMark mark;
        guint32 how;
      } record = { 0 };

      rp_byte_reader_read (reader, header);
      if (header.type == RP_MESSAGE_TRACE)
        {
          const guint8 *row = rp_byte_reader_take (reader, header.size);

          if (row == NULL)
            break;
          g_string_append_len (self->trace, (const char *) row, header.size);
          continue;
        }

      if (header.size > sizeof record)
        break;
      rp_byte_reader_number (reader, &record, header.size);
      if (reader->overrun)
        break;

      /* A hit counts once its totals have followed. */
      if (header.type == RP_MESSAGE_HIT)
        pending = record.hit;
      else if (header.type == RP_MESSAGE_TOTALS)
        {
          append_hit (hits, &pending);
          *totals = record.totals;
        }
      else if (header.type == RP_MESSAGE_KEY)
        g_array_append_vals (
          keys, &(RpKeyEvent){ record.key.song_time, record.key.code, record.key.pressed != 0 }, 1);
      else if (header.type == RP_MESSAGE_CLOCK)
        g_array_append_val (self->clock, record.mark);
      else if (header.type == RP_MESSAGE_END)
        self->how = record.how;
    }

  g_array_sort (keys, rp_key_event_compare);
  self->run->n_hits = hits->len;
  self->run->hits = (RpHit *) (gpointer) g_array_free (hits, FALSE);
  self->run->n_keys = keys->len;
  self->run->keys = (RpKeyEvent *) (gpointer) g_array_free (keys, FALSE);
}

static char *
describe_edge (gint64 code, double song_time)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT " %a", code, song_time);
}

static void
keep_edges (json_object *edges, GHashTable *kept)
{
  for (gsize i = json_object_array_length (edges); i-- > 0;)
    {
      json_object *edge = json_object_array_get_idx (edges, i);
      g_autofree char *name =
        describe_edge (rp_json_get_int (edge, "code"),
                       json_object_get_double (json_object_object_get (edge, "song_time")));

      if (!g_hash_table_contains (kept, name))
        json_object_array_del_idx (edges, i, 1);
    }
}

/* The hook traces every key, since only the whole run shows which of them played. */
static void
keep_played_keys (RpRecording *self)
{
  g_autoptr (RpAnalysis) analysis =
    rp_analysis_new_full (self->run, self->level->chart, RP_DOUBT_NONE);
  g_autofree guint8 *is_played = rp_analysis_find_played_keys (analysis);
  g_autoptr (GHashTable) played = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) lines = g_strsplit (self->trace->str, "\n", -1);

  for (guint i = 0; i < self->run->n_keys; i++)
    if (is_played[i])
      g_hash_table_add (played,
                        describe_edge (self->run->keys[i].code, self->run->keys[i].song_time));

  g_string_truncate (self->trace, 0);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autoptr (json_object) row = json_tokener_parse (*line);
      json_object *edges = NULL;

      if (row == NULL)
        continue;

      if (json_pointer_get (row, "/channels/step/keys", &edges) == 0
          && json_object_is_type (edges, json_type_array))
        keep_edges (edges, played);
      g_string_append_printf (self->trace, "%s\n",
                              json_object_to_json_string_ext (row, JSON_C_TO_STRING_PLAIN));
    }
}

RpRecording *
rp_recording_parse (GBytes *spooled, gint64 end_time, GError **error)
{
  RpByteReader reader = rp_byte_reader_for_bytes (spooled);
  g_autoptr (GBytes) description = NULL;
  RpGameTotals totals = { 0 };
  RpMessage header = { 0 };
  RpRecording *self;
  RpGameLevel *level;

  rp_byte_reader_read (&reader, header);
  description =
    header.type == RP_MESSAGE_LEVEL && rp_byte_reader_take (&reader, header.size) != NULL
      ? g_bytes_new_from_bytes (spooled, sizeof header, header.size)
      : g_bytes_new (NULL, 0);
  level = rp_game_level_parse (description, error);
  if (level == NULL)
    return NULL;

  self = g_new (RpRecording, 1);
  *self = (RpRecording){ .level = level,
                         .run = rp_run_new (),
                         .how = RP_RECORDING_STOPPED,
                         .trace = g_string_new (NULL),
                         .clock = g_array_new (FALSE, FALSE, sizeof (RpClockMark)) };
  describe_level (self->run, level);
  read_records (self, &reader, &totals);
  describe_result (self->run, level, &totals, end_time);
  if (self->how == RP_RECORDING_CLEARED && totals.floor < (gint64) level->chart->n_floors - 1)
    rp_run_set_string (&self->run->meta.mod_version,
                       RP_RECORDER_NAME PACKAGE_VERSION RP_PASSED_PRACTICE_MARK);
  if (self->trace->len > 0)
    keep_played_keys (self);

  return self;
}

void
rp_recording_free (RpRecording *self)
{
  rp_game_level_free (self->level);
  rp_run_unref (self->run);
  g_array_unref (self->clock);
  g_string_free (self->trace, TRUE);
  g_clear_pointer (&self->sidecar, g_bytes_unref);
  g_free (self);
}

/* The track has no gaps where the game was paused, so each mark places the stretch after it. */
static GBytes *
cut_to_song (const RpRecording *self, const RpMicrophoneAudio *microphone)
{
  const RpClockMark *marks = &g_array_index (self->clock, RpClockMark, 0);
  const gint16 *heard = g_bytes_get_data (microphone->samples, NULL);
  gint64 n_heard = (gint64) (g_bytes_get_size (microphone->samples) / sizeof *heard);
  double per_song_second = RP_TAKE_SAMPLE_RATE / rp_run_get_rate (self->run);
  GArray *samples = g_array_new (FALSE, FALSE, sizeof *heard);

  for (guint i = 0; i < self->clock->len; i++)
    {
      gint64 from =
        (marks[i].wall_time - microphone->start_time) * RP_TAKE_SAMPLE_RATE / G_USEC_PER_SEC;
      gboolean is_last = i + 1 == self->clock->len;
      double until = is_last ? RP_AUDIO_MAX_SAMPLES
                             : (marks[i + 1].song_time - marks[0].song_time) * per_song_second;

      for (; samples->len < MIN (until, RP_AUDIO_MAX_SAMPLES) && (!is_last || from < n_heard);
           from++)
        g_array_append_vals (samples, from >= 0 && from < n_heard ? &heard[from] : &(gint16){ 0 },
                             1);
    }

  return g_bytes_new_with_free_func (samples->data, samples->len * sizeof *heard,
                                     (GDestroyNotify) g_array_unref, samples);
}

void
rp_recording_add_take (RpRecording *self, const RpMicrophoneAudio *microphone)
{
  g_autoptr (GBytes) samples = self->clock->len > 0 ? cut_to_song (self, microphone) : NULL;
  RpMetadata *meta = &self->run->meta;
  RpAudio audio;

  if (samples == NULL || g_bytes_get_size (samples) == 0)
    return;

  meta->audio_start = g_array_index (self->clock, RpClockMark, 0).song_time;
  g_free (meta->audio_file_name);
  meta->audio_file_name = g_strconcat (meta->file_name, ".wav", NULL);
  g_free (meta->audio_hash);
  meta->audio_hash = rp_digest_bytes_hex (samples);

  audio = rp_audio_encode (samples, RP_TAKE_SAMPLE_RATE);
  if (g_bytes_get_size (audio.data) <= RP_AUDIO_MAX_EMBEDDED_SIZE)
    {
      self->run->audio = audio;
      rp_run_add_section (self->run, RP_SECTION_AUDIO);
    }
  else
    {
      g_bytes_unref (audio.data);
      self->sidecar = rp_audio_to_wav (samples, RP_TAKE_SAMPLE_RATE);
    }
}
