#include "model/replay/rp-audio.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-replay-error.h"
#include "util/rp-byte-reader.h"
#include "util/rp-byte-writer.h"
#include "util/rp-digest.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

#define MAX_SAMPLE_RATE 768000
#define MAX_SIDECAR_SIZE ((gsize) 1024 * 1024 * 1024)
#define LEAST_SAMPLE_RATE 8000
#define WAV_HEADER_SIZE 44

#define ADPCM_BLOCK_SAMPLES 1024
#define ADPCM_MAX_STEP_INDEX 88
#define ADPCM_FLAG_SILENT 1
#define ADPCM_FLAG_ODD 2

/* The two tables of the IMA ADPCM standard. */
static const gint8 index_changes[8] = { -1, -1, -1, -1, 2, 4, 6, 8 };
static const gint16 steps[ADPCM_MAX_STEP_INDEX + 1] = {
  7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,
  25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,    73,    80,
  88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,   253,   279,
  307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,   876,   963,
  1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749,  3024,  3327,
  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493,  10442, 11487,
  12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
};

static gint16
apply_code (gint16 previous, guint code, int *index)
{
  int step = steps[*index];
  int delta =
    (step >> 3) + (code & 4 ? step : 0) + (code & 2 ? step >> 1 : 0) + (code & 1 ? step >> 2 : 0);
  int sample = previous + (code & 8 ? -delta : delta);

  *index = CLAMP (*index + index_changes[code & 7], 0, ADPCM_MAX_STEP_INDEX);
  return (gint16) CLAMP (sample, G_MININT16, G_MAXINT16);
}

static gboolean
decode_adpcm_block (RpByteReader *reader, gint16 *samples, guint n_samples)
{
  const guint8 *nibbles;
  gint16 first = 0;
  guint8 flags;
  int index;

  rp_byte_reader_read (reader, first);
  index = rp_byte_reader_u8 (reader);
  index = MIN (index, ADPCM_MAX_STEP_INDEX);
  flags = rp_byte_reader_u8 (reader);

  if (flags & ~(ADPCM_FLAG_SILENT | ADPCM_FLAG_ODD))
    return FALSE;
  if (flags & ADPCM_FLAG_SILENT)
    return TRUE;

  nibbles = rp_byte_reader_take (reader, n_samples / 2);
  if (nibbles == NULL || (flags == ADPCM_FLAG_ODD) != (n_samples % 2 == 0))
    return FALSE;

  samples[0] = first;
  for (guint i = 0; i + 1 < n_samples; i++)
    samples[i + 1] = apply_code (samples[i], (nibbles[i / 2] >> (i % 2 * 4)) & 0xf, &index);

  return TRUE;
}

static gint16
expand_mu_law (guint8 stored)
{
  guint code = ~stored & 0xffu;
  int magnitude = (int) ((((code & 0xf) << 3) + 0x84) << ((code >> 4) & 7)) - 0x84;

  return (gint16) (code & 0x80 ? -magnitude : magnitude);
}

static gboolean
decode_samples (const RpAudio *audio, gint16 *samples)
{
  RpByteReader reader = rp_byte_reader_for_bytes (audio->data);
  guint n_samples = audio->n_samples;

  switch (audio->codec)
    {
    case RP_AUDIO_CODEC_ADPCM:
      for (guint i = 0; i < n_samples; i += ADPCM_BLOCK_SAMPLES)
        if (!decode_adpcm_block (&reader, samples + i, MIN (ADPCM_BLOCK_SAMPLES, n_samples - i)))
          return FALSE;
      break;

    case RP_AUDIO_CODEC_MU_LAW:
      for (guint i = 0; i < n_samples; i++)
        samples[i] = expand_mu_law (rp_byte_reader_u8 (&reader));
      break;

    case RP_AUDIO_CODEC_PCM16:
      for (guint i = 0; i < n_samples; i++)
        rp_byte_reader_read (&reader, samples[i]);
      break;

    default:
      return FALSE;
    }

  return !reader.overrun && reader.remaining == 0;
}

GBytes *
rp_audio_decode (const RpAudio *audio, GError **error)
{
  g_autofree gint16 *samples = NULL;

  if (audio->n_samples < 0 || audio->n_samples > RP_AUDIO_MAX_SAMPLES || audio->sample_rate <= 0
      || audio->sample_rate > MAX_SAMPLE_RATE || audio->channels != 1)
    return rp_replay_refuse_null (
      error, RP_REPLAY_ERROR_OVER_LIMIT,
      _ ("its keyboard audio is not mono within 16 million samples and 768 kHz"));

  samples = g_new0 (gint16, audio->n_samples + 1);
  if (!decode_samples (audio, samples))
    return rp_replay_refuse_null (error, RP_REPLAY_ERROR_DAMAGED,
                                  _ ("its keyboard audio cannot be decoded"));

  return g_bytes_new_take (g_steal_pointer (&samples), audio->n_samples * sizeof (gint16));
}

static void
encode_adpcm_block (GString *out, const gint16 *samples, guint n_samples, int *index)
{
  gint16 decoded = samples[0];

  rp_byte_writer_write (out, decoded);
  rp_byte_writer_u8 (out, *index);
  rp_byte_writer_u8 (out, n_samples % 2 == 0 ? ADPCM_FLAG_ODD : 0);

  for (guint i = 1; i < n_samples; i++)
    {
      int difference = samples[i] - decoded;
      guint code = MIN (ABS (difference) * 4 / steps[*index], 7) | (difference < 0 ? 8 : 0);

      decoded = apply_code (decoded, code, index);
      if (i % 2 == 1)
        rp_byte_writer_u8 (out, code);
      else
        ((guint8 *) out->str)[out->len - 1] |= code << 4;
    }
}

RpAudio
rp_audio_encode (GBytes *samples, gint32 sample_rate)
{
  const gint16 *values = g_bytes_get_data (samples, NULL);
  guint n_samples = g_bytes_get_size (samples) / sizeof *values;
  GString *out = g_string_new (NULL);
  int index = 0;

  for (guint i = 0; i < n_samples; i += ADPCM_BLOCK_SAMPLES)
    encode_adpcm_block (out, values + i, MIN (ADPCM_BLOCK_SAMPLES, n_samples - i), &index);

  return (RpAudio){ RP_AUDIO_CODEC_ADPCM, sample_rate, 1, (gint32) n_samples,
                    g_string_free_to_bytes (out) };
}

GBytes *
rp_audio_to_wav (GBytes *samples, gint32 sample_rate)
{
  static const gint16 format[] = { 1 /* PCM */, 1 /* channel */ },
                      frame[] = { 2 /* bytes */, 16 /* bits */ };
  GString *wav = g_string_new ("RIFF");
  gint32 size = (gint32) g_bytes_get_size (samples);

  rp_byte_writer_i32 (wav, WAV_HEADER_SIZE - 8 + size);
  g_string_append (wav, "WAVEfmt ");
  rp_byte_writer_i32 (wav, 16);
  rp_byte_writer_write (wav, format);
  rp_byte_writer_i32 (wav, sample_rate);
  rp_byte_writer_i32 (wav, sample_rate * 2);
  rp_byte_writer_write (wav, frame);
  g_string_append (wav, "data");
  rp_byte_writer_i32 (wav, size);
  rp_byte_writer_bytes (wav, samples);

  return g_string_free_to_bytes (wav);
}

char *
rp_audio_find_sidecar (const char *replay_path, const char *name, const char *hash)
{
  g_autofree char *directory = g_path_get_dirname (replay_path);
  g_autofree char *path = g_build_filename (directory, name, NULL);
  g_autofree char *actual_hash = NULL;
  g_autoptr (GBytes) wav = NULL;
  RpByteReader reader;

  if (strpbrk (name, "/\\") != NULL || !rp_file_has_extension (name, ".wav"))
    return NULL;

  wav = rp_file_read (path, MAX_SIDECAR_SIZE, NULL);
  if (wav == NULL)
    return NULL;

  reader = rp_byte_reader_for_bytes (wav);
  rp_byte_reader_take (&reader, WAV_HEADER_SIZE);
  actual_hash = rp_digest_hex (reader.data, reader.remaining);

  return !reader.overrun && g_ascii_strcasecmp (hash, actual_hash) == 0 ? g_steal_pointer (&path)
                                                                        : NULL;
}

gboolean
rp_run_has_keyboard_audio (const RpRun *run)
{
  return isfinite (rp_run_get_audio_start (run))
         && (run->sections[RP_SECTION_AUDIO].present || run->meta.audio_file_name[0] != '\0');
}

/* The mod's WAV files have a plain header and 16 bits; of several channels, the first is taken. */
static GBytes *
read_sidecar (const char *path, gint32 *sample_rate, GError **error)
{
  g_autoptr (GBytes) wav = rp_file_read (path, MAX_SIDECAR_SIZE, error);
  gint16 frame_size = 0, n_bits = 0;
  RpByteReader reader;
  GString *samples;

  if (wav == NULL)
    return NULL;

  reader = rp_byte_reader_for_bytes (wav);
  rp_byte_reader_take (&reader, 24);
  *sample_rate = rp_byte_reader_i32 (&reader);
  rp_byte_reader_take (&reader, 4);
  rp_byte_reader_read (&reader, frame_size);
  rp_byte_reader_read (&reader, n_bits);
  rp_byte_reader_take (&reader, 8);

  if (n_bits != 16 || frame_size < 2 || *sample_rate < 1 || *sample_rate > MAX_SAMPLE_RATE)
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("The keyboard audio’s file is not 16-bit WAV"));

  samples = g_string_new (NULL);
  while (reader.remaining >= (gsize) frame_size)
    rp_byte_writer_append (samples, rp_byte_reader_take (&reader, frame_size), sizeof (gint16));
  return g_string_free_to_bytes (samples);
}

GBytes *
rp_run_read_keyboard_audio (const RpRun *run, const char *replay_path, gint32 *sample_rate,
                            GError **error)
{
  g_autofree char *sidecar = NULL;

  *sample_rate = run->audio.sample_rate;
  if (run->sections[RP_SECTION_AUDIO].present)
    return rp_audio_decode (&run->audio, error);

  sidecar = rp_audio_find_sidecar (replay_path, run->meta.audio_file_name, run->meta.audio_hash);
  if (sidecar != NULL)
    return read_sidecar (sidecar, sample_rate, error);

  return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s",
                       rp_run_has_keyboard_audio (run)
                         ? _ ("The keyboard audio’s file is missing or has changed.")
                         : _ ("The replay has no keyboard audio."));
}

static GBytes *
halve_rate (GBytes *samples)
{
  const gint16 *values = g_bytes_get_data (samples, NULL);
  gsize n_halved = g_bytes_get_size (samples) / sizeof *values / 2;
  gint16 *halved = g_new (gint16, n_halved);

  for (gsize i = 0; i < n_halved; i++)
    halved[i] = (gint16) ((values[2 * i] + values[2 * i + 1]) / 2);

  return g_bytes_new_take (halved, n_halved * sizeof *halved);
}

gboolean
rp_run_embed_audio (RpRun *run, GBytes *samples, gint32 sample_rate)
{
  g_autofree char *hash = NULL;
  RpAudio audio = rp_audio_encode (samples, sample_rate);

  if (g_bytes_get_size (audio.data) > RP_AUDIO_MAX_EMBEDDED_SIZE
      || audio.n_samples > RP_AUDIO_MAX_SAMPLES)
    {
      g_autoptr (GBytes) halved = halve_rate (samples);

      g_bytes_unref (audio.data);
      return sample_rate >= 2 * LEAST_SAMPLE_RATE
             && rp_run_embed_audio (run, halved, sample_rate / 2);
    }

  g_clear_pointer (&run->audio.data, g_bytes_unref);
  run->audio = audio;
  rp_run_add_section (run, RP_SECTION_AUDIO);
  hash = rp_digest_bytes_hex (samples);
  rp_run_set_string (&run->meta.audio_hash, hash);
  return TRUE;
}
