#include "media/cut/rp-footage-sound.h"

#include <glib/gi18n.h>
#include <libswresample/swresample.h>

#include "media/convert/rp-recoder-private.h"
#include "util/rp-error.h"

#define MAX_HOURS 12
/* Sound that is further than this from its time is put in place. */
#define GAP_SECONDS 0.005
/* Leaves room for tracks that hold the same sound. */
#define HEADROOM 4

typedef struct
{
  RpRecoder recoder; /* only decodes */
  SwrContext *converter;
  GArray *mix;
  int rate;
  double origin;
  gint64 position;
} Track;

static void
track_clear (gpointer data)
{
  swr_free (&((Track *) data)->converter);
  rp_recoder_clear (data);
}

static gboolean
take_frame (RpRecoder *recoder, AVFrame *frame, GError **error)
{
  Track *self = (Track *) recoder;
  g_autoptr (AVFrame) mono = av_frame_alloc ();
  double due = (recoder->time - self->origin) * self->rate;

  if (recoder->time > MAX_HOURS * 3600)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
                    _ ("Its sound is longer than the limit of %d hours"), MAX_HOURS);

  if (swr_is_initialized (self->converter))
    due -= (double) swr_get_delay (self->converter, self->rate);
  if (frame->pts != AV_NOPTS_VALUE
      && (recoder->n_frames == 1
          || fabs (due - (double) self->position) > GAP_SECONDS * self->rate))
    self->position = llround (fmax (due, G_MININT));

  if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
    av_channel_layout_default (&frame->ch_layout, frame->ch_layout.nb_channels);
  mono->format = AV_SAMPLE_FMT_S16;
  mono->sample_rate = self->rate;
  mono->ch_layout = (AVChannelLayout) AV_CHANNEL_LAYOUT_MONO;
  if (!rp_check_decoding (rp_av_convert_sound (self->converter, mono, frame), error))
    return FALSE;

  if (self->position + mono->nb_samples > self->mix->len)
    g_array_set_size (self->mix, self->position + mono->nb_samples);
  for (int i = 0; i < mono->nb_samples; i++, self->position++)
    if (self->position >= 0)
      {
        gint16 *sample = &g_array_index (self->mix, gint16, self->position);

        *sample = av_clip_int16 (*sample + ((gint16 *) mono->data[0])[i] / HEADROOM);
      }

  return TRUE;
}

GArray *
rp_footage_read_sound (const char *path, int rate, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  /* The frames' times are not needed. */
  g_autoptr (RpSource) source =
    rp_source_open (path, FALSE, (RpPeriod){ 0, 0 }, notes, cancellable, error);
  g_autoptr (GArray) tracks = g_array_new (FALSE, TRUE, sizeof (Track));
  g_autoptr (GArray) mix = g_array_new (FALSE, TRUE, sizeof (gint16));
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  int picture;

  if (source == NULL)
    return NULL;

  picture = av_find_best_stream (source->input, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
  if (picture < 0)
    return rp_fail_null (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
                         _ ("It is damaged, or not a video"));

  g_array_set_clear_func (g_array_set_size (tracks, source->n_streams), track_clear);
  for (guint i = 0; i < source->n_streams; i++)
    {
      AVStream *stream = source->input->streams[i];
      Track *track = &g_array_index (tracks, Track, i);

      *track = (Track){
        .recoder.carrier = { .source = source,
                             .from = stream,
                             .time_base = source->streams[i].time_base },
        .mix = mix,
        .rate = rate,
        .origin =
          rp_av_input_get_origin (source->input, source->input->streams[picture]) + source->offset,
      };
      if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO
          && rp_recoder_open_decoder (&track->recoder, NULL))
        track->converter = swr_alloc ();
      else
        stream->discard = AVDISCARD_ALL;
    }

  while (rp_source_read (source, packet))
    {
      guint index = packet->stream_index;
      Track *track = index < tracks->len ? &g_array_index (tracks, Track, index) : NULL;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (track != NULL && track->converter != NULL
              && !rp_recoder_decode (&track->recoder, packet, take_frame, error)))
        return NULL;
    }

  return g_steal_pointer (&mix);
}
