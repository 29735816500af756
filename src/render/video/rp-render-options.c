#include "render/video/rp-render-options.h"

#include <glib/gi18n.h>
#include <gst/gst.h>

#include "render/video/rp-quantities.h"
#include "util/rp-error.h"
#include "util/rp-text.h"

#define MIN_SIDE 16
#define MIN_SPEED 0.05
#define MAX_SPEED 4
#define MAX_FADE 60
#define MAX_VOLUME 4
#define MAX_SONG_OFFSET 3600

const RpRenderOptions rp_default_render_options = {
  .video = { .format = RP_VIDEO_MP4,
             .quality = RP_QUALITY_FAST,
             .width = 1920,
             .height = 1080,
             .fps_n = 60,
             .fps_d = 1 },
  .supersampling = 1,
  .first_floor = -1,
  .last_floor = -1,
  .tail = 2,
  .speed = 1,
  .sounds = RP_SOUND_SONG | RP_SOUND_HITS,
  .mix = RP_PLAIN_MIX,
};

static const char *const source_names[RP_N_SOURCES] = { "preview", "game", "camera" };
static const char *const quality_names[RP_N_QUALITIES] = { "fastest", "fast", "balanced", "best" };

/* `n_names` if it is none of them. */
static guint
find_name (const char *const *names, guint n_names, const char *text)
{
  guint i = 0;

  while (i < n_names && g_ascii_strcasecmp (text, names[i]) != 0)
    i++;
  return i;
}

static gboolean
set_format (RpRenderOptions *self, const char *text)
{
  if (g_ascii_strcasecmp (text, rp_video_format_get_name (RP_VIDEO_GIF)) != 0)
    return rp_video_format_parse (text, &self->video.format);

  self->video.format = RP_VIDEO_GIF;
  return TRUE;
}

static gboolean
set_speed (RpRenderOptions *self, const char *text)
{
  if (!rp_quantity_parse_factor (text, MIN_SPEED, MAX_SPEED, &self->speed))
    return FALSE;

  self->speed = round (self->speed * RP_SPEED_STEPS) / RP_SPEED_STEPS;
  return TRUE;
}

/* The limit holds for an upright video too. */
static gboolean
set_size (RpRenderOptions *self, const char *text)
{
  RpVideoSpec *video = &self->video;

  return rp_text_parse_pair (text, "x|X|×", &video->width, &video->height)
         && MIN (video->width, video->height) >= MIN_SIDE
         && MIN (video->width, video->height) <= RP_VIDEO_MAX_HEIGHT
         && MAX (video->width, video->height) <= RP_VIDEO_MAX_WIDTH;
}

/* 59.94 and its kin are short for the television rates. */
static gboolean
set_fps (RpRenderOptions *self, const char *text)
{
  int n, d;
  double fps;

  if (rp_quantity_parse_decimal (text, 1, RP_VIDEO_MAX_FPS, &fps))
    {
      gboolean is_television = fps > 20 && fabs (fps * 1.001 - round (fps)) < 0.005;

      n = (int) lround (is_television ? round (fps) * 1000 : fps * 1000);
      d = is_television ? 1001 : 1000;
    }
  else if (!rp_text_parse_pair (text, "/", &n, &d) || d == 0 || n < d || n > 1000000
           || n > RP_VIDEO_MAX_FPS * d)
    return FALSE;

  self->video.fps_n = n / gst_util_greatest_common_divisor (n, d);
  self->video.fps_d = d / gst_util_greatest_common_divisor (n, d);
  return TRUE;
}

/* The options that are given as text. */
typedef enum
{
  SOURCE,
  FORMAT,
  FRAME_SIZE,
  FPS,
  QUALITY,
  SUPERSAMPLING,
  FLOORS,
  TAIL,
  HIDDEN,
  MAX_SIZE,
  SPEED,
  FADE_IN,
  FADE_OUT,
  SONG_VOLUME,
  HIT_VOLUME,
  KEYBOARD_VOLUME,
  SONG_OFFSET,
  REMOVED,
} Value;

#define FADE_COMPLAINT N_ ("A fade should be from 0 to 60 seconds")
#define VOLUME_COMPLAINT N_ ("A volume should be like 0.5 or 50%, from 0 to 4")

static const struct
{
  const char *key;
  const char *complaint;
} values[] = {
  [SOURCE] = { "source", N_ ("The source should be preview, game or camera") },
  [FORMAT] = { "format", N_ ("The format should be mp4, mkv, webm, mov or gif") },
  [FRAME_SIZE] = { "size",
                   N_ (
                     "The size should be like 1920x1080, from 16x16 up to the limit of 7680x4320") },
  [FPS] = { "fps",
            N_ ("The frame rate should be like 60 or 60000/1001, from 1 up to the limit of 240") },
  [QUALITY] = { "quality", N_ ("The quality should be fastest, fast, balanced or best") },
  [SUPERSAMPLING] = { "supersample", N_ ("Supersampling should be 1, 2, 3 or 4") },
  [FLOORS] = { "floors", N_ ("The floors should be like 100..200, the lower first") },
  [TAIL] = { "tail", N_ ("The tail should be from 0 to 600 seconds") },
  [HIDDEN] = { "hide",
               N_ (
                 "What can be hidden is camera, colours, moves, background, decorations, filters, flashes, shakes, judgements, meter, keys, score, title and cards") },
  [MAX_SIZE] = { "max-size", N_ ("The limit on size should be like 10MB, 500kB or 25MiB") },
  [SPEED] = { "speed", N_ ("The speed should be like 0.5, from 0.05 to 4") },
  [FADE_IN] = { "fade-in", FADE_COMPLAINT },
  [FADE_OUT] = { "fade-out", FADE_COMPLAINT },
  [SONG_VOLUME] = { "song-volume", VOLUME_COMPLAINT },
  [HIT_VOLUME] = { "hit-volume", VOLUME_COMPLAINT },
  [KEYBOARD_VOLUME] = { "keyboard-volume", VOLUME_COMPLAINT },
  [SONG_OFFSET] = { "song-offset",
                    N_ ("The song’s offset should be like 1.5 or -120ms, up to an hour") },
  [REMOVED] = { "remove",
                N_ ("What is removed should be switches and presets, as for chart strip") },
};

static Value
find_value (const char *key)
{
  Value value = 0;

  while (!g_str_equal (values[value].key, key))
    value++;
  return value;
}

static gboolean
set_value (RpRenderOptions *self, Value value, const char *text)
{
  switch (value)
    {
    case SOURCE:
      self->source = find_name (source_names, RP_N_SOURCES, text);
      return self->source < RP_N_SOURCES;
    case FORMAT:
      return set_format (self, text);
    case FRAME_SIZE:
      return set_size (self, text);
    case FPS:
      return set_fps (self, text);
    case QUALITY:
      self->video.quality = find_name (quality_names, RP_N_QUALITIES, text);
      return self->video.quality < RP_N_QUALITIES;
    case SUPERSAMPLING:
      return rp_text_parse_int (text, 1, RP_MAX_SUPERSAMPLING, &self->supersampling);
    case FLOORS:
      self->first_floor = self->last_floor = -1;
      return g_str_equal (text, "all")
             || rp_text_parse_range (text, &self->first_floor, &self->last_floor);
    case TAIL:
      return rp_quantity_parse_seconds (text, 0, RP_MAX_TAIL, &self->tail);
    case MAX_SIZE:
      self->video.max_size = 0;
      return *text == '\0' || g_ascii_strcasecmp (text, "none") == 0
             || rp_quantity_parse_bytes (text, &self->video.max_size);
    case SPEED:
      return set_speed (self, text);
    case FADE_IN:
      return rp_quantity_parse_seconds (text, 0, MAX_FADE, &self->video.fade_in);
    case FADE_OUT:
      return rp_quantity_parse_seconds (text, 0, MAX_FADE, &self->video.fade_out);
    case SONG_VOLUME:
      return rp_quantity_parse_factor (text, 0, MAX_VOLUME, &self->mix.song_volume);
    case HIT_VOLUME:
      return rp_quantity_parse_factor (text, 0, MAX_VOLUME, &self->mix.hit_volume);
    case KEYBOARD_VOLUME:
      return rp_quantity_parse_factor (text, 0, MAX_VOLUME, &self->mix.microphone_volume);
    case SONG_OFFSET:
      return rp_quantity_parse_seconds (text, -MAX_SONG_OFFSET, MAX_SONG_OFFSET,
                                        &self->mix.song_offset);
    case HIDDEN:
      return rp_text_parse_flags (text, rp_scene_part_names, &self->hidden);
    case REMOVED:
    default:
      return rp_strip_options_parse (&self->removed, text, NULL);
    }
}

gboolean
rp_render_options_set (RpRenderOptions *self, const char *key, const char *text, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_utf8_make_valid (text, -1));
  RpRenderOptions changed = *self;

  if (!set_value (&changed, find_value (key), trimmed))
    return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s",
                    _ (values[find_value (key)].complaint));

  *self = changed;
  return TRUE;
}

static char *
dup_number (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (text, sizeof text, "%.7g", value));
}

char *
rp_render_options_dup (const RpRenderOptions *self, const char *key)
{
  const RpVideoSpec *video = &self->video;

  switch (find_value (key))
    {
    case SOURCE:
      return g_strdup (source_names[self->source]);
    case FORMAT:
      return g_strdup (rp_video_format_get_name (video->format));
    case FRAME_SIZE:
      return g_strdup_printf ("%dx%d", video->width, video->height);
    case FPS:
      return video->fps_d == 1 ? g_strdup_printf ("%d", video->fps_n)
                               : g_strdup_printf ("%d/%d", video->fps_n, video->fps_d);
    case QUALITY:
      return g_strdup (quality_names[video->quality]);
    case SUPERSAMPLING:
      return g_strdup_printf ("%d", self->supersampling);
    case FLOORS:
      return self->first_floor < 0
               ? g_strdup ("all")
               : g_strdup_printf ("%d..%d", self->first_floor, self->last_floor);
    case TAIL:
      return dup_number (self->tail);
    case MAX_SIZE:
      return video->max_size > 0 ? rp_quantity_format_bytes (video->max_size) : g_strdup ("");
    case SPEED:
      return dup_number (self->speed);
    case FADE_IN:
      return dup_number (video->fade_in);
    case FADE_OUT:
      return dup_number (video->fade_out);
    case SONG_VOLUME:
      return dup_number (self->mix.song_volume);
    case HIT_VOLUME:
      return dup_number (self->mix.hit_volume);
    case KEYBOARD_VOLUME:
      return dup_number (self->mix.microphone_volume);
    case SONG_OFFSET:
      return dup_number (self->mix.song_offset);
    case HIDDEN:
      return rp_text_from_flags (self->hidden, rp_scene_part_names);
    case REMOVED:
    default:
      return rp_strip_options_to_string (&self->removed);
    }
}

RpSounds
rp_render_options_get_sounds (const RpRenderOptions *self)
{
  return rp_video_spec_has_sound (&self->video) ? self->sounds : 0;
}

gboolean
rp_render_options_check (const RpRenderOptions *self, GError **error)
{
  const RpVideoSpec *video = &self->video;
  double n_pixels =
    (double) video->width * video->height * self->supersampling * self->supersampling;
  gboolean is_from_game = self->source != RP_SOURCE_PREVIEW;
  const char *complaint = NULL;

  if (video->has_alpha && video->format != RP_VIDEO_MOV)
    complaint = _ ("An overlay is written as ProRes 4444, which needs a .mov file");
  else if (video->has_alpha && is_from_game)
    complaint = _ ("An overlay is drawn without the game, so its source is the preview");
  else if (!is_from_game && (self->removed.switches != 0 || self->is_deterministic))
    complaint = _ ("Removing effects and the deterministic clock need the source game or camera");
  else if (is_from_game && !(self->sounds & RP_SOUND_SONG) != !(self->sounds & RP_SOUND_HITS))
    complaint = _ ("The game mixes its song and hit sounds itself, so leave out both or neither");
  else if (is_from_game
           && (self->mix.hit_volume != 1 || self->mix.song != NULL || self->mix.song_offset != 0))
    complaint = _ (
      "The game mixes its song and hit sounds itself, so only the preview takes another song, an offset or a volume for the hits");
  else if (is_from_game && self->speed * video->fps_d > video->fps_n)
    complaint = _ ("The game must draw at least one frame for each second of the run");
  else if (self->source != RP_SOURCE_GAME
           && n_pixels > 4.0 * RP_VIDEO_MAX_WIDTH * RP_VIDEO_MAX_HEIGHT)
    complaint = _ ("With its supersampling, the picture passes the limit of 15360x8640");

  return complaint == NULL
         || rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s", complaint);
}

json_object *
rp_render_options_to_json (const RpRenderOptions *self)
{
  json_object *object = json_object_new_object ();

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *text = rp_render_options_dup (self, values[i].key);

      rp_json_set_string (object, values[i].key, text);
    }

  if (!rp_layout_equal (&self->layout, &rp_default_render_options.layout))
    json_object_object_add (object, "layout", rp_layout_to_json (&self->layout));
  rp_json_set_path (object, "song", self->mix.song);
  rp_json_set_boolean (object, "overlay", self->video.has_alpha);
  rp_json_set_boolean (object, "cpu", self->video.cpu_only);
  rp_json_set_boolean (object, "no-song", !(self->sounds & RP_SOUND_SONG));
  rp_json_set_boolean (object, "no-hit-sounds", !(self->sounds & RP_SOUND_HITS));
  rp_json_set_boolean (object, "keyboard-audio", (self->sounds & RP_SOUND_MICROPHONE) != 0);
  rp_json_set_boolean (object, "deterministic", self->is_deterministic);
  rp_json_set_boolean (object, "overwrite", self->overwrite);
  return object;
}

gboolean
rp_render_options_from_json (RpRenderOptions *self, json_object *object, GError **error)
{
  json_object *layout = json_object_object_get (object, "layout");
  g_autofree char *song = rp_json_dup_path (object, "song");

  *self = rp_default_render_options;
  self->mix.song = g_intern_string (song);
  self->video.has_alpha = rp_json_get_boolean (object, "overlay");
  self->video.cpu_only = rp_json_get_boolean (object, "cpu");
  self->is_deterministic = rp_json_get_boolean (object, "deterministic");
  self->overwrite = rp_json_get_boolean (object, "overwrite");
  self->sounds = (rp_json_get_boolean (object, "no-song") ? 0 : RP_SOUND_SONG)
                 | (rp_json_get_boolean (object, "no-hit-sounds") ? 0 : RP_SOUND_HITS)
                 | (rp_json_get_boolean (object, "keyboard-audio") ? RP_SOUND_MICROPHONE : 0);

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    if (json_object_object_get (object, values[i].key) != NULL
        && !rp_render_options_set (self, values[i].key, rp_json_get_text (object, values[i].key),
                                   error))
      return FALSE;

  return layout == NULL || rp_layout_from_json (&self->layout, layout, error);
}
