#include "media/convert/rp-video-convert.h"

#include <glib/gi18n.h>

#include "media/convert/rp-carrier-private.h"
#include "media/convert/rp-tags-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

/* What lasts when a conversion starts over. */
typedef struct
{
  const char *input;
  const char *output;
  const RpConvertOptions *options;
  GCancellable *cancellable;
  RpDraft *draft;
  GArray *plans; /* of RpCarrierPlan, one for each stream */
  gboolean is_thorough;
} Conversion;

typedef struct
{
  Conversion *conversion;
  RpNotes *notes;
  RpSource *source;
  RpSink *sink;
  RpCarrier **carriers; /* NULL for a stream that is left out */
} Attempt;

static void
attempt_clear (Attempt *self)
{
  for (guint i = 0; self->carriers != NULL && i < self->source->n_streams; i++)
    g_clear_pointer (&self->carriers[i], rp_carrier_free);

  g_free (self->carriers);
  g_clear_pointer (&self->sink, rp_sink_free);
  g_clear_pointer (&self->source, rp_source_free);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, attempt_clear)

static gboolean
add_carrier (Attempt *self, AVStream *stream, GError **error)
{
  RpCarrierPlan *plan = &g_array_index (self->conversion->plans, RpCarrierPlan, stream->index);
  const RpCarrierClass *class = rp_carrier_class_choose (stream, plan, self->sink->format);

  if (class == NULL)
    {
      rp_source_note_left_out (self->source, stream);
      if (plan->is_private)
        rp_notes_add_place (self->notes);
      return TRUE;
    }

  self->carriers[stream->index] =
    rp_carrier_new (&(RpCarrier){ .class = class,
                                  .source = self->source,
                                  .sink = self->sink,
                                  .plan = plan,
                                  .notes = self->notes,
                                  .cancellable = self->conversion->cancellable,
                                  .from = stream,
                                  .span = RP_ALL_TIME,
                                  .time_base = self->source->streams[stream->index].time_base },
                    error);
  return self->carriers[stream->index] != NULL;
}

static gboolean
has_carrier_of (const Attempt *self, enum AVMediaType type)
{
  for (guint i = 0; i < self->sink->output->nb_streams; i++)
    if (self->sink->output->streams[i]->codecpar->codec_type == type)
      return TRUE;

  return FALSE;
}

static gboolean
open_sink (Attempt *self, GError **error)
{
  Conversion *conversion = self->conversion;
  RpAvInput *input = self->source->input;

  if (conversion->draft->path == NULL
      && (!rp_file_make_parent (conversion->output, error)
          || !rp_draft_open (conversion->draft, conversion->output, error)))
    return FALSE;

  self->sink = rp_sink_new (conversion->draft->path, conversion->options->format, error);
  if (self->sink == NULL)
    return FALSE;

  g_array_set_size (conversion->plans, MAX (conversion->plans->len, self->source->n_streams));
  self->carriers = g_new0 (RpCarrier *, self->source->n_streams);
  for (guint i = 0; i < self->source->n_streams; i++)
    if (!add_carrier (self, input->streams[i], error))
      return FALSE;

  if (!has_carrier_of (self, AVMEDIA_TYPE_VIDEO) && !has_carrier_of (self, AVMEDIA_TYPE_AUDIO))
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                    _ ("It holds no video or sound that can be read"));

  rp_tags_copy (&self->sink->output->metadata, input->metadata, self->notes);
  rp_tags_copy_chapters (self->sink->output, self->source, (RpPeriod){ 0, INFINITY },
                         self->sink->format);
  return rp_carriers_start (self->carriers, self->source->n_streams, self->sink, error);
}

/* Video or sound without a carrier started late, or cannot be decoded. A second sound track may be
 * left out for that, but a result is no use without any picture or sound that its source has. */
static gboolean
pass_over (Attempt *self, const AVStream *stream, GError **error)
{
  const AVCodecParameters *codec = stream->codecpar;
  gboolean is_needed =
    (codec->codec_type == AVMEDIA_TYPE_VIDEO || codec->codec_type == AVMEDIA_TYPE_AUDIO)
    && !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC);
  char tag[AV_FOURCC_MAX_STRING_SIZE];

  if (is_needed && !self->conversion->is_thorough && avcodec_find_decoder (codec->codec_id) != NULL)
    {
      self->conversion->is_thorough = TRUE;
      return rp_start_over (error);
    }

  if (is_needed && !has_carrier_of (self, codec->codec_type))
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                    _ ("Its stream %d (%s) cannot be decoded"), stream->index,
                    rp_codec_get_name (codec, tag));

  if ((guint) stream->index >= self->source->n_streams)
    rp_source_note_left_out (self->source, stream);
  return TRUE;
}

static gboolean
carry_packets (Attempt *self, GError **error)
{
  const RpConvertOptions *options = self->conversion->options;
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  while (rp_source_read (self->source, packet))
    {
      guint index = packet->stream_index;
      RpCarrier *carrier = index < self->source->n_streams ? self->carriers[index] : NULL;

      if (g_cancellable_set_error_if_cancelled (self->conversion->cancellable, error)
          || !(carrier != NULL ? rp_carrier_push (carrier, packet, error)
                               : pass_over (self, self->source->input->streams[index], error)))
        return FALSE;

      if (options->progress != NULL)
        options->progress (rp_source_get_fraction (self->source), options->progress_data);
    }

  return rp_source_check_end (self->source, error);
}

static gboolean
finish (Attempt *self, GError **error)
{
  for (guint i = 0; i < self->source->n_streams; i++)
    if (self->carriers[i] != NULL && !rp_carrier_push (self->carriers[i], NULL, error))
      return FALSE;

  rp_source_note_damage (self->source);
  return rp_sink_finish (self->sink, error);
}

static GStrv
attempt (Conversion *conversion, GError **error)
{
  g_auto (Attempt) self = { conversion, .notes = g_ptr_array_new_with_free_func (g_free) };

  self.source = rp_source_open (conversion->input, conversion->is_thorough, RP_ALL_TIME, self.notes,
                                conversion->cancellable, error);
  if (self.source == NULL || !open_sink (&self, error) || !carry_packets (&self, error)
      || !finish (&self, error))
    return NULL;

  g_ptr_array_add (self.notes, NULL);
  return (GStrv) g_ptr_array_steal (self.notes, NULL);
}

GStrv
rp_video_convert (const char *input, const char *output, const RpConvertOptions *options,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) plans = g_array_new (FALSE, TRUE, sizeof (RpCarrierPlan));
  g_auto (RpDraft) draft = { 0 };
  Conversion self = { input, output, options, cancellable, &draft, plans, FALSE };
  g_autoptr (GError) failure = NULL;
  g_auto (GStrv) notes = NULL;

  if (!rp_file_check_free (output, options->overwrite, error))
    return NULL;

  /* Each new start has a plan that has grown, and none can grow without end. */
  while ((notes = attempt (&self, &failure)) == NULL && failure->domain == RP_START_OVER)
    g_clear_error (&failure);

  if (notes == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (rp_draft_publish (&draft, output, options->overwrite, error))
    return g_steal_pointer (&notes);

  return NULL;
}
