#include "media/cut/rp-parameter-sets-private.h"

#include <libavutil/intreadwrite.h>

/* From the standards H.264 (table 7-1) and H.265 (table 7-1). */
#define H264_IDR 5
#define H264_SPS 7
#define H264_PPS 8
#define H264_DELIMITER 9
#define HEVC_IDR_WITH_LEADING 19
#define HEVC_IDR 20
#define N_SEQUENCE_NUMBERS 32
#define AVCC_SETS_OFFSET 5

static const guint8 start_code[] = { 0, 0, 0, 1 };

typedef struct
{
  int type;
  int number;
  GBytes *unit;
} Set;

static void
set_free (gpointer data)
{
  g_bytes_unref (((Set *) data)->unit);
  g_free (data);
}

RpParameterSets *
rp_parameter_sets_new (void)
{
  return g_ptr_array_new_with_free_func (set_free);
}

static int
get_type (const guint8 *unit)
{
  return unit[0] & 0x1f;
}

/* The number is an Exp-Golomb code. A sequence's set has its profile and level first. */
static int
read_number (const guint8 *unit, gsize size)
{
  gsize offset = get_type (unit) == H264_SPS ? 4 : 1;
  guint8 bytes[4] = { 0 };
  int n_zeros;

  if (size <= offset)
    return -1;

  memcpy (bytes, unit + offset, MIN (size - offset, sizeof bytes));
  n_zeros = 32 - (int) g_bit_storage (AV_RB32 (bytes));
  return n_zeros <= 8 ? (int) (AV_RB32 (bytes) >> (31 - 2 * n_zeros)) - 1 : -1;
}

static const Set *
find (const RpParameterSets *self, int type, int number)
{
  for (guint i = 0; i < self->len; i++)
    {
      const Set *set = self->pdata[i];

      if (set->type == type && set->number == number)
        return set;
    }

  return NULL;
}

static gboolean
agrees (const RpParameterSets *self, const Set *set)
{
  const Set *known = find (self, set->type, set->number);

  return set->number >= 0 && (known == NULL || g_bytes_equal (known->unit, set->unit));
}

static void
add (RpParameterSets *self, const Set *set)
{
  if (find (self, set->type, set->number) == NULL)
    g_ptr_array_add (
      self, g_memdup2 (&(Set){ set->type, set->number, g_bytes_ref (set->unit) }, sizeof *set));
}

static gboolean
read_unit (RpParameterSets *self, const guint8 *unit, gsize size)
{
  g_autoptr (GBytes) bytes = NULL;
  Set set;

  /* Zeros at the end belong to the next start code. */
  while (size > 0 && unit[size - 1] == 0)
    size--;
  if (size == 0 || (get_type (unit) != H264_SPS && get_type (unit) != H264_PPS))
    return TRUE;

  bytes = g_bytes_new (unit, size);
  set = (Set){ get_type (unit), read_number (unit, size), bytes };
  if (!agrees (self, &set))
    return FALSE;

  add (self, &set);
  return TRUE;
}

gboolean
rp_parameter_sets_read_packet (RpParameterSets *self, const RpBitstream *bitstream,
                               const AVPacket *packet)
{
  for (RpUnit unit = { 0 }; rp_bitstream_next_unit (bitstream, packet, &unit);)
    if (!read_unit (self, packet->data + unit.contents, unit.end - unit.contents))
      return FALSE;

  return TRUE;
}

/* MP4's form has two lists, each with a count and then a length before each set. */
static gboolean
read_lists (RpParameterSets *self, const guint8 *data, int size)
{
  int offset = AVCC_SETS_OFFSET;

  for (int list = 0; list < 2 && offset < size; list++)
    for (int n_left = data[offset++] & (list == 0 ? 0x1f : 0xff); n_left > 0; n_left--)
      {
        int length = offset + 2 <= size ? AV_RB16 (data + offset) : size;

        offset += 2 + length;
        if (offset > size || !read_unit (self, data + offset - length, length))
          return FALSE;
      }

  return TRUE;
}

gboolean
rp_parameter_sets_read_header (RpParameterSets *self, const AVCodecParameters *codec)
{
  g_autoptr (RpBitstream) bitstream = NULL;

  if (codec->extradata_size == 0)
    return TRUE;
  if (codec->extradata[0] == 1)
    return read_lists (self, codec->extradata, codec->extradata_size);

  bitstream = rp_bitstream_new (codec);
  return rp_parameter_sets_read_packet (
    self, bitstream, &(AVPacket){ .data = codec->extradata, .size = codec->extradata_size });
}

gboolean
rp_parameter_sets_merge (RpParameterSets *self, const RpParameterSets *other)
{
  for (guint i = 0; i < other->len; i++)
    if (!agrees (self, other->pdata[i]))
      return FALSE;

  for (guint i = 0; i < other->len; i++)
    add (self, other->pdata[i]);
  return TRUE;
}

/* A header can list one sequence set fewer than there are numbers. */
int
rp_parameter_sets_find_free (const RpParameterSets *self)
{
  for (int number = 0; number < N_SEQUENCE_NUMBERS - 1; number++)
    if (find (self, H264_SPS, number) == NULL && find (self, H264_PPS, number) == NULL)
      return number;

  return -1;
}

static void
append_unit (GByteArray *bytes, const guint8 *unit, gsize size)
{
  g_byte_array_append (g_byte_array_append (bytes, start_code, sizeof start_code), unit, size);
}

static void
append_sets (GByteArray *bytes, const RpParameterSets *self)
{
  for (int type = H264_SPS; type <= H264_PPS; type++)
    for (guint i = 0; i < self->len; i++)
      {
        const Set *set = self->pdata[i];

        if (set->type == type)
          append_unit (bytes, g_bytes_get_data (set->unit, NULL), g_bytes_get_size (set->unit));
      }
}

void
rp_parameter_sets_write_header (const RpParameterSets *self, AVCodecParameters *codec)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  append_sets (bytes, self);
  av_free (codec->extradata);
  codec->extradata = av_mallocz (bytes->len + AV_INPUT_BUFFER_PADDING_SIZE);
  codec->extradata_size = (int) bytes->len;
  memcpy (codec->extradata, bytes->data, bytes->len);
}

int
rp_h264_rewrite_packet (const RpBitstream *bitstream, AVPacket *packet, const RpParameterSets *sets)
{
  g_autoptr (GByteArray) bytes = g_byte_array_sized_new (packet->size);
  g_autoptr (AVPacket) rewritten = av_packet_alloc ();
  int result;

  for (RpUnit unit = { 0 }; rp_bitstream_next_unit (bitstream, packet, &unit);)
    {
      const guint8 *contents = packet->data + unit.contents;

      /* A delimiter has to stay first. */
      if (sets != NULL && get_type (contents) != H264_DELIMITER)
        append_sets (bytes, g_steal_pointer (&sets));
      append_unit (bytes, contents, unit.end - unit.contents);
    }

  if ((result = av_new_packet (rewritten, (int) bytes->len)) < 0
      || (result = av_packet_copy_props (rewritten, packet)) < 0)
    return result;

  if (bytes->len > 0)
    memcpy (rewritten->data, bytes->data, bytes->len);
  av_packet_unref (packet);
  av_packet_move_ref (packet, rewritten);
  return 0;
}

gboolean
rp_packet_is_idr (const RpBitstream *bitstream, enum AVCodecID codec, const AVPacket *packet)
{
  for (RpUnit unit = { 0 }; rp_bitstream_next_unit (bitstream, packet, &unit);)
    {
      const guint8 *contents = packet->data + unit.contents;
      int hevc_type = contents[0] >> 1 & 0x3f;

      if (codec == AV_CODEC_ID_H264 ? get_type (contents) == H264_IDR
                                    : hevc_type == HEVC_IDR || hevc_type == HEVC_IDR_WITH_LEADING)
        return TRUE;
    }

  return FALSE;
}
