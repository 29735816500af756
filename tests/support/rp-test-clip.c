#include "rp-test-clip.h"

#define RATE 8000
#define LOUD 0.1
#define QUIET_SECONDS 0.1

#define PICTURE                                                                                    \
  "-fps_mode passthrough -enc_time_base 1:10000 -vf scale=flags=accurate_rnd+full_chroma_int,"     \
  "format=rgb24,scale=6:6:flags=neighbor+full_chroma_int+full_chroma_inp"
#define SOUND "-af aresample=8000,aformat=flt:channel_layouts=5.1 -c:a pcm_f32le"

/* A line of ffmpeg's framecrc format. */
typedef struct
{
  double time;
  gsize size;
} Entry;

static char *
read_text (const char *name, const char *extension, gsize *size)
{
  g_autofree char *path = g_strconcat (rp_test_home (name), extension, NULL);
  char *text;

  g_assert_true (g_file_get_contents (path, &text, size, NULL));
  return text;
}

static double
parse_ratio (const char *text)
{
  char *rest;
  double first = g_ascii_strtod (text, &rest);

  return first / g_ascii_strtod (rest + 1, NULL);
}

static GArray *
read_entries (const char *name, const char *extension, double *shape)
{
  g_autofree char *text = read_text (name, extension, NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  double tick = 0;

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, ",", -1);

      if (g_str_has_prefix (*line, "#tb"))
        tick = parse_ratio (strchr (*line, ':') + 1);
      else if (shape != NULL && g_str_has_prefix (*line, "#dimensions"))
        *shape = parse_ratio (strchr (*line, ':') + 1);
      else if (shape != NULL && g_str_has_prefix (*line, "#sar") && strstr (*line, " 0/") == NULL)
        *shape *= parse_ratio (strchr (*line, ':') + 1);
      else if (g_ascii_isdigit (**line))
        g_array_append_vals (entries,
                             &(Entry){ g_ascii_strtod (fields[2], NULL) * tick,
                                       g_ascii_strtoull (fields[4], NULL, 10) },
                             1);
    }

  return entries;
}

/* Returns the time of the first frame. */
static double
read_frames (RpClip *self, const char *name)
{
  g_autoptr (GArray) entries = read_entries (name, ".frames", &self->shape);
  gsize size;
  g_autofree char *pixels = read_text (name, ".rgb", &size);
  RpClipFrame frame;

  g_assert_cmpuint (entries->len, >, 0);
  g_assert_cmpuint (size, ==, entries->len * sizeof frame.cells);

  for (guint i = 0; i < entries->len; i++)
    {
      frame.time = g_array_index (entries, Entry, i).time - g_array_index (entries, Entry, 0).time;
      memcpy (frame.cells, pixels + i * sizeof frame.cells, sizeof frame.cells);
      g_array_append_val (self->frames, frame);
    }

  return g_array_index (entries, Entry, 0).time;
}

static void
read_beeps (RpClip *self, const char *name, double start)
{
  g_autoptr (GArray) entries = read_entries (name, ".blocks", NULL);
  g_autofree float *samples = (gpointer) read_text (name, ".f32", NULL);
  double last_loud[RP_CLIP_CHANNELS] = { -9, -9, -9, -9, -9, -9 };
  const float *sample = samples;

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *block = &g_array_index (entries, Entry, i);

      for (gsize j = 0; j < block->size / sizeof *sample; j++, sample++)
        {
          gsize channel = j % RP_CLIP_CHANNELS, frame = j / RP_CLIP_CHANNELS;
          double time = block->time + (double) frame / RATE - start;

          if (fabsf (*sample) < LOUD)
            continue;
          if (time > last_loud[channel] + QUIET_SECONDS)
            g_array_append_val (self->beeps[channel], time);
          last_loud[channel] = time;
        }
    }
}

void
rp_clips_read (const char *const *names, gboolean has_sound, RpClip *clips)
{
  g_autoptr (GString) inputs = g_string_new (NULL);
  g_autoptr (GString) outputs = g_string_new (NULL);
  g_autofree char *lengths = NULL;
  char *next;

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_string_append_printf (inputs, " -threads 1 -i %s", names[i]);
      g_string_append_printf (outputs,
                              " -map %u:v:0 " PICTURE " -f rawvideo %s.rgb -map %u:v:0 -fps_mode "
                              "passthrough -enc_time_base 1:10000 -f framecrc %s.frames",
                              i, names[i], i, names[i]);
      if (has_sound)
        g_string_append_printf (outputs,
                                " -map %u:a:0 " SOUND " -f f32le %s.f32 -map %u:a:0 " SOUND
                                " -f framecrc %s.blocks",
                                i, names[i], i, names[i]);
    }

  lengths = shell ("ffmpeg -y -filter_threads 1 %s %s 2>log || { cat log >&2; false; };"
                   "sed -nE 's/^  Duration: (N.A|00:00:([0-9.]+)).*/0\\2/p' log",
                   inputs->str, outputs->str);
  next = lengths;

  for (guint i = 0; names[i] != NULL; i++)
    {
      RpClip *clip = &clips[i];
      double start;

      *clip = (RpClip){ g_array_new (FALSE, FALSE, sizeof (RpClipFrame)),
                        .length = g_ascii_strtod (next, &next) };
      for (guint channel = 0; channel < RP_CLIP_CHANNELS; channel++)
        clip->beeps[channel] = g_array_new (FALSE, FALSE, sizeof (double));

      start = read_frames (clip, names[i]);
      if (has_sound)
        read_beeps (clip, names[i], start);
    }
}

void
rp_clip_clear (RpClip *self)
{
  g_array_unref (self->frames);
  for (guint channel = 0; channel < RP_CLIP_CHANNELS; channel++)
    g_array_unref (self->beeps[channel]);
}

const RpClipFrame *
rp_clip_get_frame (const RpClip *self, double time)
{
  const RpClipFrame *frames = &g_array_index (self->frames, RpClipFrame, 0);
  guint i = 0;

  while (i + 1 < self->frames->len && frames[i + 1].time <= time)
    i++;

  return &frames[i];
}
