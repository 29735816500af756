#include "media/rp-pcm.h"

#include <glib/gi18n.h>
#include <libswresample/swresample.h>
#include <math.h>

#include "media/rp-av-private.h"
#include "media/rp-mp3-losses-private.h"
#include "util/rp-file.h"

#define FRAME_SIZE ((gssize) (2 * sizeof (gint16)))
#define MAX_SECONDS (24 * 3600)
/* Less than a frame of MP3 or FLAC. The times of other formats are rougher. */
#define LEAST_GAP 0.005
#define LEAST_ROUGH_GAP 0.05
/* Many a good MP3 has a stray packet at one end. */
#define DAMAGE_TOLERATED 0.01

typedef struct
{
  RpPcm *pcm;
  const char *path;
  const AVStream *stream;
  AVCodecContext *decoder;
  SwrContext *converter;
  double max_seconds;
  guint n_packets;
  guint n_damaged;
  double least_gap;
  gboolean is_mp3;
  GArray *losses; /* for a damaged MP3 */
} Decoding;

static void
decoding_clear (Decoding *self)
{
  avcodec_free_context (&self->decoder);
  swr_free (&self->converter);
  g_clear_pointer (&self->losses, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Decoding, decoding_clear)

/* In the cache, since /tmp is often memory. */
static RpPcm *
create (GError **error)
{
  g_autofree char *folder = rp_folder_dup_path (RP_FOLDER_CACHE, NULL);
  RpPcm pcm = { 0 };

  if (!rp_file_make_directory (folder, error))
    return NULL;

  pcm.file = rp_handle_create_nameless (folder, error);
  if (pcm.file >= 0)
    return g_memdup2 (&pcm, sizeof pcm);

  return rp_file_prefix_error_null (error, folder);
}

static gboolean
append (RpPcm *self, gconstpointer data, gsize size, GError **error)
{
  goffset end = self->n_frames * FRAME_SIZE;

  self->n_frames += (gssize) size / FRAME_SIZE;
  return rp_handle_write (self->file, end, data, size, error);
}

RpPcm *
rp_pcm_new (GBytes *samples, int rate, GError **error)
{
  g_autoptr (RpPcm) self = create (error);
  const gint16 *mono = g_bytes_get_data (samples, NULL);
  gsize n_frames = g_bytes_get_size (samples) / sizeof *mono;
  g_autofree gint16 *stereo = g_new (gint16, 2 * n_frames);

  for (gsize i = 0; i < 2 * n_frames; i++)
    stereo[i] = mono[i / 2];

  if (self == NULL || !append (self, stereo, n_frames * FRAME_SIZE, error))
    return NULL;

  self->rate = rate;
  return g_steal_pointer (&self);
}

/* Sound that is missing from a damaged file becomes silence, so that what follows stays in time.
 * Damage in an MP3 can also pass for more sound than there was. */
static void
move_to (Decoding *self, double time)
{
  RpPcm *pcm = self->pcm;
  double written = (double) pcm->n_frames / pcm->rate;

  if (fabs (time - written) <= self->least_gap || (time < written && self->losses == NULL))
    return;

  if (pcm->first_damage == 0)
    pcm->first_damage = MIN (time, written);
  pcm->n_frames = llround (CLAMP (time, 0, self->max_seconds) * pcm->rate);
}

static gboolean
take_frame (Decoding *self, const AVFrame *frame, GError **error)
{
  g_autoptr (AVFrame) stereo = av_frame_alloc ();
  gint64 start = self->stream->start_time != AV_NOPTS_VALUE ? self->stream->start_time : 0;
  double time = frame->pts != AV_NOPTS_VALUE
                  ? ((double) frame->pts - (double) start) * av_q2d (self->stream->time_base)
                  : 0;
  RpPcm *pcm = self->pcm;

  if (pcm->rate == 0)
    pcm->rate = frame->sample_rate;

  if (frame->pts != AV_NOPTS_VALUE)
    move_to (self, time);

  stereo->format = AV_SAMPLE_FMT_S16;
  stereo->sample_rate = pcm->rate;
  stereo->ch_layout = (AVChannelLayout) AV_CHANNEL_LAYOUT_STEREO;

  if (!rp_av_check (rp_av_convert_sound (self->converter, stereo, frame), RP_MEDIA_ERROR_DAMAGED,
                    _ ("It cannot be decoded"), error))
    return FALSE;

  return append (pcm, stereo->data[0], stereo->nb_samples * FRAME_SIZE, error);
}

static void
count_lost_frames (Decoding *self, AVPacket *packet)
{
  if (self->losses == NULL && !rp_mp3_packet_is_frame (packet))
    self->losses = rp_mp3_count_losses (self->path);

  if (self->losses != NULL && self->n_packets < self->losses->len && packet->pts != AV_NOPTS_VALUE)
    packet->pts += g_array_index (self->losses, int, self->n_packets) * packet->duration;
}

static gboolean
take_packet (Decoding *self, AVPacket *packet, GError **error)
{
  g_autoptr (AVFrame) frame = av_frame_alloc ();

  if (packet != NULL && self->is_mp3)
    count_lost_frames (self, packet);

  self->n_packets++;
  self->n_damaged += avcodec_send_packet (self->decoder, packet) < 0;

  while (avcodec_receive_frame (self->decoder, frame) >= 0)
    {
      if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default (&frame->ch_layout, frame->ch_layout.nb_channels);
      if (!take_frame (self, frame, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
open_decoder (Decoding *self, RpAvInput *input)
{
  const AVCodec *codec;
  int index = avformat_find_stream_info (input, NULL) >= 0
                ? av_find_best_stream (input, AVMEDIA_TYPE_AUDIO, -1, -1, &codec, 0)
                : -1;

  if (index < 0)
    return FALSE;

  self->stream = input->streams[index];
  self->is_mp3 = rp_av_input_is (input, "mp3");
  self->least_gap = rp_av_input_is (input, "mp3,flac") ? LEAST_GAP : LEAST_ROUGH_GAP;
  self->decoder = avcodec_alloc_context3 (codec);
  self->decoder->pkt_timebase = self->stream->time_base;

  return avcodec_parameters_to_context (self->decoder, self->stream->codecpar) >= 0
         && avcodec_open2 (self->decoder, codec, NULL) >= 0;
}

/* GStreamer's parsers leave an MP3 encoder's lead-in in place, which makes the song 25 ms late. */
RpPcm *
rp_pcm_decode (const char *path, double max_seconds, GCancellable *cancellable, GError **error)
{
  const char *damage = _ ("It is damaged, or not an Ogg, MP3, WAV or FLAC file");
  g_autoptr (RpAvInput) input = rp_av_input_open (path, "ogg,mp3,wav,flac,aiff", damage, error);
  g_autoptr (RpPcm) pcm = input != NULL ? create (error) : NULL;
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  g_auto (Decoding) self = { .pcm = pcm,
                             .path = path,
                             .converter = swr_alloc (),
                             .max_seconds = CLAMP (max_seconds, 1, MAX_SECONDS) };

  if (pcm == NULL)
    return NULL;

  for (gboolean has_more = open_decoder (&self, input); has_more; av_packet_unref (packet))
    {
      has_more = (pcm->rate == 0 || (double) pcm->n_frames < self.max_seconds * pcm->rate)
                 && av_read_frame (input, packet) >= 0;
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || ((!has_more || packet->stream_index == self.stream->index)
              && !take_packet (&self, has_more ? packet : NULL, error)))
        return NULL;
    }

  if (pcm->n_frames > 0 && self.n_damaged <= 1 + self.n_packets * DAMAGE_TOLERATED)
    return g_steal_pointer (&pcm);

  g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED, damage);
  return NULL;
}

void
rp_pcm_free (RpPcm *self)
{
  rp_handle_close (self->file);
  g_free (self);
}

void
rp_pcm_read (const RpPcm *self, gint64 first, gsize n_frames, gint16 *samples)
{
  gint64 start = MAX (first, 0), end = MIN (first + (gint64) n_frames, self->n_frames);
  g_autoptr (GError) error = NULL;

  memset (samples, 0, n_frames * FRAME_SIZE);
  if (start < end
      && rp_handle_read (self->file, start * FRAME_SIZE, samples + 2 * (start - first),
                         (end - start) * FRAME_SIZE, &error)
           < 0)
    g_warning ("Decoded sound could not be read back: %s", error->message);
}
