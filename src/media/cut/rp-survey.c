#include "media/cut/rp-survey-private.h"

#include <glib/gi18n.h>

#include "media/convert/rp-carrier-private.h"
#include "util/rp-error.h"

/* More frames than any codec reorders. */
#define FRAMES_PAST_END 17
/* A typed time has three decimals. Matroska and FLV have also rounded two times to as many. */
#define TYPED_SLACK 0.0006
#define ROUNDED_SLACK 0.0016
/* A frame that stays for longer is a pause, which a cut may start or end in. */
#define PAUSE_SECONDS 0.1
#define USUAL_FRAME_SECONDS (1.0 / 60)
#define DISPLAY_MATRIX_SIZE (9 * sizeof (gint32))

/* How many seconds before the piece reading starts. The next is tried if that was too late. */
static const double leads[] = { 1, 30, INFINITY };

typedef struct
{
  RpSurvey *survey;
  RpSource *source;
  RpBitstream *bitstream;
  double slack;
  gint64 next_time;
  gint64 first_key_time; /* AV_NOPTS_VALUE until there is one */
  gboolean has_ended;
  gboolean has_late_stream;
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->bitstream, rp_bitstream_free);
  g_clear_pointer (&self->source, rp_source_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static double
to_seconds (const RpSurvey *self, gint64 time)
{
  return (double) time * av_q2d (self->time_base);
}

RpSource *
rp_survey_open_source (const RpSurvey *self, GCancellable *cancellable, GError **error)
{
  return rp_source_open (self->piece.path, self->is_thorough, self->read, self->notes, cancellable,
                         error);
}

static gboolean
is_picture (const AVStream *stream)
{
  return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO
         && !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC);
}

static gboolean
find_streams (Reading *self, GError **error)
{
  RpSurvey *survey = self->survey;
  RpAvInput *input = self->source->input;
  AVStream *picture;

  survey->index = av_find_best_stream (input, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
  picture = survey->index >= 0 ? input->streams[survey->index] : NULL;
  if (picture == NULL || !is_picture (picture) || picture->codecpar->width <= 0)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                    _ ("It is damaged, or not a video"));

  avcodec_parameters_copy (survey->codec, picture->codecpar);
  survey->time_base = self->source->streams[survey->index].time_base;
  survey->rate = self->source->streams[survey->index].rate;
  survey->aspect = av_guess_sample_aspect_ratio (input, picture, NULL);
  survey->turn = g_memdup2 (rp_av_stream_get_display_matrix (picture), DISPLAY_MATRIX_SIZE);
  survey->origin = rp_av_input_get_origin (input, picture) + self->source->offset;
  survey->is_irregular = survey->codec->codec_id == AV_CODEC_ID_H264
                         && !rp_parameter_sets_read_header (survey->sets, survey->codec);
  self->bitstream = rp_bitstream_new (survey->codec);
  self->slack = av_q2d (picture->time_base) >= 0.001 ? ROUNDED_SLACK : TYPED_SLACK;

  for (guint i = 0; i < self->source->n_streams; i++)
    {
      const AVCodecParameters *codec = input->streams[i]->codecpar;
      RpSurveySound sound = { (int) i, codec->ch_layout.nb_channels, codec->sample_rate };

      if (codec->codec_type == AVMEDIA_TYPE_AUDIO && sound.n_channels > 0 && sound.rate > 0)
        g_array_append_val (survey->sounds, sound);
    }

  return TRUE;
}

/* Frames that lie before the first key frame, in either order, cannot be decoded. */
static RpSurveyPacket
describe_packet (Reading *self, const AVPacket *packet)
{
  RpSurvey *survey = self->survey;
  enum AVCodecID codec = survey->codec->codec_id;
  RpSurveyPacket entry = { .is_key = (packet->flags & AV_PKT_FLAG_KEY) != 0 };

  survey->is_untimed |= packet->pts == AV_NOPTS_VALUE
                        && (survey->codec->video_delay > 0 || packet->dts == AV_NOPTS_VALUE);
  entry.time = packet->pts != AV_NOPTS_VALUE   ? packet->pts
               : packet->dts != AV_NOPTS_VALUE ? packet->dts
                                               : self->next_time;
  self->next_time = av_sat_add64 (entry.time, MAX (packet->duration, 1));

  if (entry.is_key && self->first_key_time == AV_NOPTS_VALUE)
    self->first_key_time = entry.time;
  entry.is_shown = self->first_key_time != AV_NOPTS_VALUE && entry.time >= self->first_key_time
                   && !(packet->flags & AV_PKT_FLAG_DISCARD) && packet->size > 0;
  entry.is_fresh = entry.is_key
                   && ((codec != AV_CODEC_ID_H264 && codec != AV_CODEC_ID_HEVC)
                       || rp_packet_is_idr (self->bitstream, codec, packet));

  survey->is_irregular |=
    rp_bitstream_changes_shape (self->bitstream, packet)
    || (codec == AV_CODEC_ID_H264
        && !rp_parameter_sets_read_packet (survey->sets, self->bitstream, packet));
  return entry;
}

static gboolean
is_late_sound (const Reading *self, guint index)
{
  const AVCodecParameters *codec = self->source->input->streams[index]->codecpar;

  for (guint i = 0; i < self->survey->sounds->len; i++)
    if (g_array_index (self->survey->sounds, RpSurveySound, i).index == (int) index)
      return FALSE;

  return codec->codec_type == AVMEDIA_TYPE_AUDIO;
}

static gboolean
read_packets (Reading *self, GCancellable *cancellable, GError **error)
{
  RpSurvey *survey = self->survey;
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  for (guint n_past = 0; n_past < FRAMES_PAST_END;)
    {
      RpSurveyPacket entry;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      self->has_ended = !rp_source_read (self->source, packet);
      if (self->has_ended)
        return survey->packets->len == 0 || rp_source_check_end (self->source, error);

      self->has_late_stream |= is_late_sound (self, packet->stream_index);
      if (packet->stream_index != survey->index)
        continue;

      entry = describe_packet (self, packet);
      g_array_append_val (survey->packets, entry);
      n_past +=
        entry.is_shown && to_seconds (survey, entry.time) > survey->origin + survey->piece.to;
    }

  return TRUE;
}

/* Where the last of all the frames in `times` ends. It stays while the sound goes on. */
static double
find_end (const Reading *self)
{
  const RpSurvey *survey = self->survey;
  guint n_frames = survey->times->len;
  double last = to_seconds (survey, RP_SURVEY_TIME (survey, n_frames - 1));
  double end = rp_source_get_picture_end (self->source, survey->index);

  if (end < last + 0.002)
    end = last
          + (n_frames > 1 ? last - to_seconds (survey, RP_SURVEY_TIME (survey, n_frames - 2))
                          : USUAL_FRAME_SECONDS);

  return self->source->end > end + RP_SOUND_OVERHANG ? self->source->end : end;
}

/* Narrows `times` from all frames to those of the piece. Its sound is cut where its frames are. */
static gboolean
choose_frames (Reading *self, GError **error)
{
  RpSurvey *survey = self->survey;
  double from = survey->origin + survey->piece.from, to = survey->origin + survey->piece.to;
  double last_end = find_end (self), start, end;
  guint n_frames = survey->times->len, first = 0, after;

  if (from >= last_end - self->slack)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                    _ ("It ends at %.3f s, before the cut starts"), last_end - survey->origin);

  while (survey->piece.from > 0 && first < n_frames
         && to_seconds (survey, RP_SURVEY_TIME (survey, first)) < from - self->slack)
    first++;
  for (after = first; after < n_frames; after++)
    if (to_seconds (survey, RP_SURVEY_TIME (survey, after)) >= to - self->slack)
      break;

  start = first < n_frames ? to_seconds (survey, RP_SURVEY_TIME (survey, first)) : last_end;
  end = after < n_frames ? to_seconds (survey, RP_SURVEY_TIME (survey, after)) : last_end;
  if (start - from > PAUSE_SECONDS)
    {
      start = from;
      first -= first > 0;
    }

  if (first >= after)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                    _ ("No frame starts between %.3f s and %.3f s"), survey->piece.from,
                    fmin (to, last_end) - survey->origin);

  survey->span = (RpPeriod){ start, end - to > PAUSE_SECONDS ? to : end };
  survey->n_before = first;
  g_array_remove_range (g_array_set_size (survey->times, after), 0, first);
  return TRUE;
}

static void
sort_frames (RpSurvey *self)
{
  gint64 earliest_after = G_MAXINT64;

  for (guint i = self->packets->len; i-- > 0;)
    {
      RpSurveyPacket *packet = &RP_SURVEY_PACKET (self, i);

      packet->is_fresh &= packet->time < earliest_after;
      earliest_after = MIN (earliest_after, packet->time);
      if (packet->is_shown)
        g_array_append_val (self->times, packet->time);
    }

  g_array_sort (self->times, compare_times);
  for (guint i = 1; i < self->times->len; i++)
    self->is_irregular |= RP_SURVEY_TIME (self, i) == RP_SURVEY_TIME (self, i - 1);
}

/* A key frame that is not fresh may be one from which the picture only builds up, so decoding
 * starts at the one before it. FALSE if it has no such start. */
static gboolean
find_entry (const RpSurvey *self, gint64 time, guint *entry)
{
  guint n_keys = 0;

  *entry = 0;
  for (guint i = self->packets->len; i-- > 0;)
    {
      const RpSurveyPacket *packet = &RP_SURVEY_PACKET (self, i);

      if (!packet->is_key || packet->time > time)
        continue;

      *entry = i;
      if (packet->is_fresh || ++n_keys == 2)
        return TRUE;
    }

  return FALSE;
}

guint
rp_survey_find_entry (const RpSurvey *self, gint64 time)
{
  guint entry;

  find_entry (self, self->is_untimed ? G_MININT64 : time, &entry);
  return entry;
}

gboolean
rp_survey_wants (const RpSurvey *self, guint packet)
{
  const RpSurveyPacket *entry = &RP_SURVEY_PACKET (self, packet);

  return entry->is_shown && entry->time >= RP_SURVEY_TIME (self, 0)
         && entry->time <= RP_SURVEY_TIME (self, self->times->len - 1);
}

guint
rp_survey_count_before (const RpSurvey *self, gint64 time)
{
  guint low = 0, high = self->times->len;

  while (low < high)
    if (RP_SURVEY_TIME (self, (low + high) / 2) < time)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  return low;
}

/* Sets RP_START_OVER if the source has to be read from earlier, or opened more thoroughly. */
static gboolean
take (RpSurvey *self, GCancellable *cancellable, GError **error)
{
  g_auto (Reading) reading = { self, rp_survey_open_source (self, cancellable, error),
                               .first_key_time = AV_NOPTS_VALUE };
  gint64 from;

  if (reading.source == NULL || !find_streams (&reading, error)
      || !read_packets (&reading, cancellable, error))
    return FALSE;

  sort_frames (self);
  from = llround (fmin (self->origin + self->piece.from, G_MAXINT) / av_q2d (self->time_base));
  if (reading.has_late_stream && !self->is_thorough)
    {
      self->is_thorough = TRUE;
      return rp_start_over (error);
    }
  if (reading.source->has_skipped && !find_entry (self, from, &self->first_needed))
    return rp_start_over (error);
  if (self->times->len == 0)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                    _ ("It is damaged, or not a video"));
  if (!choose_frames (&reading, error))
    return FALSE;

  self->is_irregular |= self->is_untimed;
  self->first_needed = rp_survey_find_entry (self, RP_SURVEY_TIME (self, 0));
  self->end_needed = self->packets->len;
  while (!self->is_untimed && !rp_survey_wants (self, self->end_needed - 1))
    self->end_needed--;

  return TRUE;
}

static RpSurvey *
create (const RpPiece *piece, double lead, gboolean is_thorough)
{
  RpSurvey self = { .piece = *piece,
                    .notes = g_ptr_array_new_with_free_func (g_free),
                    .read = { piece->from - lead, piece->to + RP_SOUND_OVERHANG },
                    .is_thorough = is_thorough,
                    .codec = avcodec_parameters_alloc (),
                    .sets = rp_parameter_sets_new (),
                    .packets = g_array_new (FALSE, FALSE, sizeof (RpSurveyPacket)),
                    .times = g_array_new (FALSE, FALSE, sizeof (gint64)),
                    .sounds = g_array_new (FALSE, FALSE, sizeof (RpSurveySound)) };

  return g_memdup2 (&self, sizeof self);
}

RpSurvey *
rp_survey_new (const RpPiece *piece, GCancellable *cancellable, GError **error)
{
  gboolean is_thorough = FALSE;

  for (guint attempt = 0;; attempt++)
    {
      g_autoptr (RpSurvey) self =
        create (piece, leads[MIN (attempt, G_N_ELEMENTS (leads) - 1)], is_thorough);
      g_autoptr (GError) failure = NULL;

      if (take (self, cancellable, &failure))
        return g_steal_pointer (&self);
      if (failure->domain != RP_START_OVER)
        return rp_propagate_null (error, g_steal_pointer (&failure));

      is_thorough = self->is_thorough;
    }
}

void
rp_survey_free (RpSurvey *self)
{
  g_ptr_array_unref (self->notes);
  avcodec_parameters_free (&self->codec);
  g_free (self->turn);
  g_ptr_array_unref (self->sets);
  g_array_unref (self->packets);
  g_array_unref (self->times);
  g_array_unref (self->sounds);
  g_free (self);
}
