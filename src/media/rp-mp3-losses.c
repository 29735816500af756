#include "media/rp-mp3-losses-private.h"

#include <libavutil/intreadwrite.h>
#include <math.h>

#define MAX_FRAME_SIZE 1441
/* The smallest frames are about so much smaller than the largest. */
#define MAX_SIZE_RATIO 20

typedef struct
{
  GArray *broken_sizes; /* of int, one for each packet; 0 for a frame */
  double n_frames;
  double frame_bytes;
  double broken_bytes;
  gint64 start;
} Census;

gboolean
rp_mp3_packet_is_frame (const AVPacket *packet)
{
  guint32 header = packet->size >= 4 ? AV_RB32 (packet->data) : 0;

  /* The sync code, and a version, layer, bit rate and sample rate that exist. */
  return header >> 21 == 0x7ff && (header >> 19 & 3) != 1 && (header >> 17 & 3) != 0
         && (header >> 12 & 15) != 15 && (header >> 12 & 15) != 0 && (header >> 10 & 3) != 3;
}

/* Tags lie between the parts of a joined file, and take no time. */
static gboolean
is_tag (const AVPacket *packet)
{
  return packet->size >= 3
         && (memcmp (packet->data, "ID3", 3) == 0 || memcmp (packet->data, "TAG", 3) == 0
             || memcmp (packet->data, "APE", 3) == 0);
}

static void
take_census (Census *census, RpAvInput *input)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();

  for (; av_read_frame (input, packet) >= 0; av_packet_unref (packet))
    {
      gboolean is_frame = rp_mp3_packet_is_frame (packet);
      int size = is_frame || is_tag (packet) ? 0 : packet->size;

      if (input->streams[packet->stream_index]->codecpar->codec_type != AVMEDIA_TYPE_AUDIO)
        continue;
      if (census->broken_sizes->len == 0)
        census->start = packet->pos;

      g_array_append_val (census->broken_sizes, size);
      census->n_frames += size == 0;
      census->frame_bytes += is_frame ? packet->size : 0;
      census->broken_bytes += size;
    }
}

/* Most encoders count the frames in a Xing or Info header, before the first. 0 if there is none. */
static guint32
read_frame_count (AVIOContext *file, gint64 start)
{
  guint8 data[MAX_FRAME_SIZE];
  int size = (int) CLAMP (start, 0, MAX_FRAME_SIZE);

  if (avio_seek (file, start - size, SEEK_SET) < 0 || avio_read (file, data, size) != size)
    return 0;

  for (int i = 0; i + 12 <= size; i++)
    if ((memcmp (data + i, "Xing", 4) == 0 || memcmp (data + i, "Info", 4) == 0)
        && (AV_RB32 (data + i + 4) & ~0xeU) == 1)
      return AV_RB32 (data + i + 8);

  return 0;
}

/* The stated count is exact, unless the file is also cut short or joined. The mean size of a frame
 * is exact at a constant bit rate. */
static double
measure_frames_a_byte (const Census *census, guint32 n_stated)
{
  double by_size = census->n_frames / fmax (census->frame_bytes, 1);
  double by_count = (n_stated - census->n_frames) / fmax (census->broken_bytes, 1);

  return by_count > 0 && by_count < by_size * MAX_SIZE_RATIO ? by_count : by_size;
}

GArray *
rp_mp3_count_losses (const char *path)
{
  g_autoptr (RpAvInput) input = rp_av_input_open (path, "mp3", "", NULL);
  Census census = { .broken_sizes = g_array_new (FALSE, FALSE, sizeof (int)) };
  double frames_a_byte, n_lost = 0;

  if (input == NULL)
    return census.broken_sizes;

  take_census (&census, input);
  frames_a_byte = measure_frames_a_byte (&census, read_frame_count (input->pb, census.start));

  /* The sizes become the result. FFmpeg has counted one frame for each broken packet. */
  for (guint i = 0; i < census.broken_sizes->len; i++)
    {
      int *entry = &g_array_index (census.broken_sizes, int, i);

      n_lost += *entry > 0 ? *entry * frames_a_byte - 1 : 0;
      *entry = (int) lround (n_lost);
    }

  return census.broken_sizes;
}
