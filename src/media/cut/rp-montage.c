#include "media/cut/rp-montage.h"

#include <glib/gi18n.h>

#include "media/convert/rp-tags-private.h"
#include "media/cut/rp-splicer-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

/* Seconds of sound before a piece that a decoder gets, to settle on. */
#define SETTLING_SECONDS 0.5
#define OPUS_SETTLING_SECONDS 0.08
#define ROUNDING_SECONDS 0.001
/* No file stores its sound further than this behind its picture. */
#define LONGEST_LAG_SECONDS 30

/* What lasts when the work starts over. */
typedef struct
{
  const RpMontage *montage;
  const char *output;
  RpVideoFormat format;
  GCancellable *cancellable;
  RpDraft *draft;
  GPtrArray *surveys;
  GArray *plans; /* of RpCarrierPlan: the picture's, and then one for each track */
  double length;
} Work;

/* A stream of the result, other than the picture. */
typedef struct
{
  RpCarrier *carrier;
  int sound; /* which of each piece's sounds it takes, or -1 */
  gboolean is_past_end;
} Track;

typedef struct
{
  Work *work;
  RpSplicePlan plan;
  RpSplicerSetup setup;
  RpNotes *notes;
  RpSink *sink;
  RpCarrier *picture;
  GArray *tracks;
  const RpSurvey *survey; /* whose source is open */
  RpSource *source;
} Attempt;

#define TRACK(self, i) (&g_array_index ((self)->tracks, Track, i))

static void
attempt_clear (Attempt *self)
{
  for (guint i = 0; i < self->tracks->len; i++)
    rp_carrier_free (TRACK (self, i)->carrier);

  g_array_unref (self->tracks);
  g_clear_pointer (&self->picture, rp_carrier_free);
  g_clear_pointer (&self->sink, rp_sink_free);
  g_clear_pointer (&self->source, rp_source_free);
  g_ptr_array_unref (self->notes);
  rp_splice_plan_clear (&self->plan);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, attempt_clear)

static gboolean
is_join (const Attempt *self)
{
  return self->work->surveys->len > 1;
}

/* One source is open at a time, however many there are. */
static gboolean
open_source (Attempt *self, const RpSurvey *survey, GError **error)
{
  if (self->survey == survey)
    return TRUE;

  g_clear_pointer (&self->source, rp_source_free);
  self->survey = survey;
  self->source = rp_survey_open_source (survey, self->work->cancellable, error);
  return self->source != NULL;
}

static RpCarrierPlan *
get_plan (const Attempt *self, guint index)
{
  return &g_array_index (self->work->plans, RpCarrierPlan, index);
}

static RpCarrier *
create_carrier (Attempt *self, const RpCarrierClass *class, AVStream *stream, RpCarrierPlan *plan,
                AVRational time_base, GError **error)
{
  return rp_carrier_new (&(RpCarrier){ .class = class,
                                       .source = self->source,
                                       .sink = self->sink,
                                       .plan = plan,
                                       .notes = self->notes,
                                       .cancellable = self->work->cancellable,
                                       .from = stream,
                                       .time_base = time_base,
                                       .span = RP_ALL_TIME,
                                       .setup = &self->setup },
                         error);
}

static gboolean
add_picture (Attempt *self, GError **error)
{
  AVStream *stream = self->source->input->streams[self->survey->index];
  gboolean has_alpha = g_str_equal (rp_av_get_tag (stream->metadata, "alpha_mode"), "1");

  if (self->work->montage->paint == NULL && !get_plan (self, 0)->must_encode && !has_alpha
      && rp_video_format_accepts (self->work->format, stream))
    rp_splice_plan_find_bodies (&self->plan);

  self->setup = (RpSplicerSetup){ &self->plan, self->work->montage };
  self->picture = create_carrier (self, &rp_splicer_class, stream, get_plan (self, 0),
                                  self->plan.time_base, error);
  return self->picture != NULL;
}

/* Packets of sound do not end where frames do, so a seam needs it encoded. PCM stays PCM. */
static gboolean
add_track (Attempt *self, guint index, int sound, RpCarrierPlan *plan, GError **error)
{
  AVStream *stream = self->source->input->streams[index];
  AVRational time_base = sound >= 0 ? (AVRational){ 1, stream->codecpar->sample_rate }
                                    : self->source->streams[index].time_base;
  const RpCarrierClass *class;
  Track track = { .sound = sound };

  plan->must_encode |=
    sound >= 0 && (is_join (self) || rp_codec_is_pcm (stream->codecpar->codec_id));
  class = rp_carrier_class_choose (stream, plan, self->work->format);
  if (class == NULL && sound == 0)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                    _ ("Its stream %d (%s) cannot be decoded"), stream->index,
                    avcodec_get_name (stream->codecpar->codec_id));
  if (class == NULL)
    return TRUE;

  track.carrier = create_carrier (self, class, stream, plan, time_base, error);
  if (track.carrier != NULL)
    g_array_append_val (self->tracks, track);
  return track.carrier != NULL;
}

static const RpSurveySound *
get_sound (const RpSurvey *survey, guint sound)
{
  return sound < survey->sounds->len ? &g_array_index (survey->sounds, RpSurveySound, sound) : NULL;
}

/* The first sounds of all pieces make the first track, and so on. Each is as full as its fullest.
 */
static gboolean
add_sounds (Attempt *self, GError **error)
{
  for (guint sound = 0;; sound++)
    {
      const RpSurvey *fullest = NULL;
      RpCarrierPlan *plan = NULL;

      for (guint i = 0; i < self->work->surveys->len; i++)
        {
          const RpSurvey *survey = self->work->surveys->pdata[i];
          const RpSurveySound *found = get_sound (survey, sound);

          if (found == NULL)
            continue;

          plan = get_plan (self, 1 + sound);
          plan->sample_rate = MAX (plan->sample_rate, found->rate);
          if (fullest == NULL || found->n_channels > get_sound (fullest, sound)->n_channels)
            fullest = survey;
        }

      if (fullest == NULL)
        return TRUE;
      if (!open_source (self, fullest, error)
          || !add_track (self, get_sound (fullest, sound)->index, (int) sound, plan, error))
        return FALSE;
    }
}

/* Only a cut keeps subtitles, their fonts and chapters. */
static gboolean
add_extras (Attempt *self, GError **error)
{
  guint first_plan = 1 + self->survey->sounds->len;

  for (guint i = 0; i < self->source->n_streams; i++)
    {
      enum AVMediaType type = self->source->input->streams[i]->codecpar->codec_type;

      if ((type == AVMEDIA_TYPE_SUBTITLE || type == AVMEDIA_TYPE_ATTACHMENT)
          && !add_track (self, i, -1, get_plan (self, first_plan + i), error))
        return FALSE;
    }

  rp_tags_copy_chapters (self->sink->output, self->source, self->survey->span, self->work->format);
  return TRUE;
}

static gboolean
open_sink (Attempt *self, GError **error)
{
  Work *work = self->work;
  g_autoptr (GPtrArray) carriers = g_ptr_array_new ();
  AVFormatContext *output;

  self->sink = rp_sink_new (work->draft->path, work->format, error);
  if (self->sink == NULL || !open_source (self, self->plan.model, error))
    return FALSE;

  /* Carriers point into the plans, which must not move after this. */
  for (guint i = 0; i < work->surveys->len; i++)
    g_array_set_size (work->plans,
                      MAX (work->plans->len, 1 + ((RpSurvey *) work->surveys->pdata[i])->sounds->len
                                               + self->source->n_streams));

  output = self->sink->output;
  rp_tags_copy (&output->metadata, self->source->input->metadata, self->notes);
  if (!add_picture (self, error) || !add_sounds (self, error)
      || (!is_join (self) && !add_extras (self, error)))
    return FALSE;

  /* A timecode would name a frame that is no longer the first. */
  av_dict_set (&output->metadata, "timecode", NULL, 0);
  av_dict_set (&self->picture->to->metadata, "timecode", NULL, 0);

  for (guint i = 0; i < self->tracks->len; i++)
    g_ptr_array_add (carriers, TRACK (self, i)->carrier);
  return rp_carriers_start ((RpCarrier **) carriers->pdata, carriers->len, self->sink, error);
}

static Track *
find_track (const Attempt *self, int stream)
{
  for (guint i = 0; i < self->tracks->len; i++)
    if (TRACK (self, i)->carrier->from != NULL && TRACK (self, i)->carrier->from->index == stream)
      return TRACK (self, i);

  return NULL;
}

static gboolean
enter_carrier (Attempt *self, RpCarrier *carrier, int stream, RpPeriod span, GError **error)
{
  carrier->source = self->source;
  carrier->notes = self->survey->notes;
  carrier->from = stream >= 0 ? self->source->input->streams[stream] : NULL;
  carrier->span = span;
  carrier->shift = span.from - self->survey->span.from;
  return carrier->class->enter == NULL || carrier->class->enter (carrier, error);
}

static gboolean
enter_piece (Attempt *self, RpPeriod span, GError **error)
{
  const RpSurvey *survey = self->survey;

  for (guint i = 0; i < self->tracks->len; i++)
    {
      Track *track = TRACK (self, i);
      const RpSurveySound *sound = get_sound (survey, track->sound);
      int stream = track->sound < 0 ? track->carrier->from->index
                   : sound != NULL  ? sound->index
                                    : -1;

      track->is_past_end = sound == NULL;
      if (!enter_carrier (self, track->carrier, stream, span, error))
        return FALSE;
    }

  for (guint i = 0; i < self->source->n_streams; i++)
    if ((int) i != survey->index && find_track (self, (int) i) == NULL)
      rp_source_note_left_out (self->source, self->source->input->streams[i]);
  if (is_join (self) && self->source->input->nb_chapters > 0)
    rp_notes_add (survey->notes, _ ("Left out the chapters"));

  return enter_carrier (self, self->picture, survey->index, span, error);
}

/* The time at or before which a packet of sound may end and be of no use. MP4 and MOV can hide the
 * packet that a decoder needs before the first that is heard. Matroska cannot. */
static double
find_useless_end (const RpCarrier *carrier, double duration)
{
  if (carrier->class != &rp_copier_class)
    return carrier->span.from - SETTLING_SECONDS;
  if (rp_video_format_is_matroska (carrier->sink->format))
    return carrier->span.from + duration - ROUNDING_SECONDS;

  return carrier->span.from
         - (carrier->from->codecpar->codec_id == AV_CODEC_ID_OPUS ? OPUS_SETTLING_SECONDS
                                                                  : duration);
}

static gboolean
push_to_track (Attempt *self, Track *track, AVPacket *packet, GError **error)
{
  RpCarrier *carrier = track->carrier;
  double tick = av_q2d (carrier->time_base), start, end;

  packet->pts = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
  av_packet_rescale_ts (packet, self->source->streams[packet->stream_index].time_base,
                        carrier->time_base);
  if (packet->pts == AV_NOPTS_VALUE)
    return track->is_past_end || rp_carrier_push (carrier, packet, error);

  packet->pts = packet->dts = av_sat_add64 (packet->pts, llround (carrier->shift / tick));
  start = (double) packet->pts * tick;
  end = start + (double) packet->duration * tick;
  track->is_past_end |= start >= carrier->span.to - ROUNDING_SECONDS;
  if (start >= carrier->span.to - ROUNDING_SECONDS
      || end <= (track->sound >= 0 ? find_useless_end (carrier, end - start) : carrier->span.from))
    return TRUE;

  if (track->sound < 0)
    {
      packet->pts = llround (fmax (start, carrier->span.from) / tick);
      packet->duration = llround (fmin (end, carrier->span.to) / tick) - packet->pts;
    }

  return rp_carrier_push (carrier, packet, error);
}

/* A track that the piece lacks is silent, and keeps pace so that the file stays interleaved. */
static gboolean
push_picture (Attempt *self, AVPacket *packet, GError **error)
{
  const RpMontage *montage = self->work->montage;
  RpPeriod span = self->picture->span;
  double time = CLAMP (self->source->time + self->picture->shift, span.from, span.to);

  for (guint i = 0; i < self->tracks->len; i++)
    if (TRACK (self, i)->carrier->from == NULL
        && !rp_audio_recoder_fill (TRACK (self, i)->carrier, time, error))
      return FALSE;

  if (montage->progress != NULL)
    montage->progress (time / self->work->length, montage->progress_data);
  return rp_carrier_push (self->picture, packet, error);
}

static gboolean
is_piece_over (const Attempt *self)
{
  if (!rp_splicer_is_sated (self->picture))
    return FALSE;

  for (guint i = 0; i < self->tracks->len; i++)
    if (!TRACK (self, i)->is_past_end)
      return self->source->time > self->survey->span.to + LONGEST_LAG_SECONDS;

  return TRUE;
}

static gboolean
carry_piece (Attempt *self, GError **error)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  while (!is_piece_over (self) && rp_source_read (self->source, packet))
    {
      Track *track = find_track (self, packet->stream_index);

      if (g_cancellable_set_error_if_cancelled (self->work->cancellable, error)
          || (packet->stream_index == self->survey->index && !push_picture (self, packet, error))
          || (track != NULL && !push_to_track (self, track, packet, error)))
        return FALSE;
    }

  if (!rp_splicer_is_sated (self->picture))
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                    _ ("It changed while it was being read"));

  for (guint i = 0; i <= self->tracks->len; i++)
    {
      RpCarrier *carrier = i < self->tracks->len ? TRACK (self, i)->carrier : self->picture;

      if (carrier->class->leave != NULL && !carrier->class->leave (carrier, error))
        return FALSE;
    }

  rp_source_note_damage (self->source);
  return TRUE;
}

static gboolean
finish (Attempt *self, GError **error)
{
  for (guint i = 0; i < self->tracks->len; i++)
    if (!TRACK (self, i)->carrier->class->push (TRACK (self, i)->carrier, NULL, error))
      return FALSE;

  return rp_splicer_class.push (self->picture, NULL, error)
         && rp_sink_end_picture (self->sink, self->picture->to, self->work->length, error)
         && rp_sink_finish (self->sink, error);
}

static GStrv
collect_notes (Attempt *self)
{
  for (guint i = 0; i < self->work->surveys->len; i++)
    {
      const RpSurvey *survey = self->work->surveys->pdata[i];
      g_autofree char *name = g_filename_display_basename (survey->piece.path);

      for (guint j = 0; j < survey->notes->len; j++)
        rp_notes_add (self->notes, "%s%s%s", is_join (self) ? name : "", is_join (self) ? ": " : "",
                      (char *) survey->notes->pdata[j]);
    }

  g_ptr_array_add (self->notes, NULL);
  return (GStrv) g_ptr_array_steal (self->notes, NULL);
}

static gboolean
attempt (Work *work, RpMontageResult *result, GError **error)
{
  g_auto (Attempt) self = { work, .notes = g_ptr_array_new_with_free_func (g_free),
                            .tracks = g_array_new (FALSE, FALSE, sizeof (Track)) };
  RpPeriod span = { 0, 0 };

  if (!rp_splice_plan_init (&self.plan, work->surveys, error))
    return FALSE;
  if (!open_sink (&self, error))
    return rp_file_prefix_error (error,
                                 self.survey != NULL ? self.survey->piece.path : work->output);

  for (guint i = 0; i < work->surveys->len; i++)
    {
      const RpSurvey *survey = work->surveys->pdata[i];

      span = (RpPeriod){ span.to, span.to + survey->span.to - survey->span.from };
      if (!open_source (&self, survey, error) || !enter_piece (&self, span, error)
          || !carry_piece (&self, error))
        return rp_file_prefix_error (error, survey->piece.path);
    }

  if (!finish (&self, error))
    return rp_file_prefix_error (error, work->output);

  *result = (RpMontageResult){ self.plan.n_copied, self.plan.n_encoded, collect_notes (&self) };
  return TRUE;
}

gboolean
rp_montage_check (const RpMontage *self, const char *output, GError **error)
{
  RpVideoFormat format;

  if (!rp_video_format_for_path (output, &format))
    return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _ ("The result’s name must end in .mp4, .mkv, .webm or .mov"));

  for (guint i = 0; i < self->n_pieces; i++)
    {
      const RpPiece *piece = &self->pieces[i];

      if (!(piece->from >= 0 && piece->to > piece->from))
        return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        _ ("A cut must end after it starts"));

      if (!g_file_test (piece->path, G_FILE_TEST_IS_REGULAR))
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such file"));
      else if (rp_file_is_same (piece->path, output))
        g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
          _ ("It is a source, and those are never replaced; choose another name"));
      else
        continue;

      return rp_file_prefix_error (error, piece->path);
    }

  return rp_file_check_free (output, self->overwrite, error)
         || rp_file_prefix_error (error, output);
}

gboolean
rp_montage_write (const RpMontage *self, const char *output, RpMontageResult *result,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) surveys = g_ptr_array_new_with_free_func ((GDestroyNotify) rp_survey_free);
  g_autoptr (GArray) plans = g_array_new (FALSE, TRUE, sizeof (RpCarrierPlan));
  g_auto (RpDraft) draft = { 0 };
  Work work = { self, output, RP_VIDEO_MP4, cancellable, &draft, surveys, plans, 0 };
  g_autoptr (GError) failure = NULL;

  g_return_val_if_fail (self->n_pieces > 0, FALSE);

  if (!rp_montage_check (self, output, error))
    return FALSE;

  for (guint i = 0; i < self->n_pieces; i++)
    {
      RpSurvey *survey = rp_survey_new (&self->pieces[i], cancellable, error);

      if (survey == NULL)
        return rp_file_prefix_error (error, self->pieces[i].path);

      g_ptr_array_add (surveys, survey);
      work.length += survey->span.to - survey->span.from;
    }

  rp_video_format_for_path (output, &work.format);
  if (!rp_file_make_parent (output, error))
    return FALSE;
  if (!rp_draft_open (&draft, output, error))
    return rp_file_prefix_error (error, output);

  /* As in a conversion, each new start has a plan that has grown. */
  while (!attempt (&work, result, &failure) && failure->domain == RP_START_OVER)
    g_clear_error (&failure);

  if (failure != NULL)
    return rp_propagate (error, g_steal_pointer (&failure));

  return rp_draft_publish (&draft, output, self->overwrite, error)
         || rp_file_prefix_error (error, output);
}

void
rp_montage_result_clear (RpMontageResult *self)
{
  g_clear_pointer (&self->notes, g_strfreev);
}
