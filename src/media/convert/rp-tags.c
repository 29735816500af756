#include "media/convert/rp-tags-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "media/convert/rp-mp4-boxes-private.h"
#include "platform/rp-memory.h"

#define APPLE_PREFIX "com.apple.quicktime."
#define MAX_HANDLER_NAME_SIZE 255
#define MILLISECONDS ((AVRational){ 1, 1000 })

typedef enum
{
  KEPT_KEY,
  TECHNICAL_KEY,
  PLACE_KEY,
  PLACE,
  IDENTITY,
  STOCK_HANDLER,
  N_PATTERNS,
} Pattern;

static const char *const patterns[N_PATTERNS] = {
  [KEPT_KEY] =
    "^(title|subtitle|artist|author|album|album_artist|composer|performer|director|producer"
    "|publisher|comment|description|synopsis|summary|subject|genre|keywords|lyrics|grouping|show"
    "|network|episode_id|episode_sort|season_number|track|disc|part_number|date|date_released"
    "|date_recorded|year|creation_time|copyright|license|url|purl|rating|language|timecode"
    "|filename|mimetype|stereo_mode)(-[a-z]{2,3})?$",
  /* They describe how the source was stored, which is no longer so. */
  [TECHNICAL_KEY] =
    "^(encoder|software|major_brand|minor_version|compatible_brands|handler_name|vendor_id|name"
    "|duration|bps|number_of_.*|_statistics_.*|rotate|alpha_mode|variant_bitrate|filesize"
    "|waveformatextensible_channel_mask|itunsmpb)(-[a-z]{2,3})?$",
  [PLACE_KEY] = "location|gps|latitude|longitude|altitude|geotag|coordinate|xyz|^loci$",
  /* As in ISO 6709, as a pair of decimals, in degrees and minutes, after a label, and in NMEA. */
  [PLACE] = "[-+]\\d{2,6}\\.\\d+[-+]\\d{3,7}\\.\\d+"
            "|(?<![a-z]\\(|\\d,)\\b\\d{1,2}\\.\\d{4,}(°)? ?[NS]?[,;] ?[-+EW]?\\d{1,3}\\.\\d{4,}"
            "|\\b[NS] ?\\d{1,2}\\.\\d{3,},? ?[EW] ?\\d{1,3}\\.\\d{3,}"
            "|\\d(°|'|\"|\\.\\d{3,}) ?[NS][,; ]+\\d[^ ]*( [\\d.]+['\"]){0,2} ?[EW]\\b"
            "|(\\bgps|\\blat|\\blon|latitude|longt?itude)\\W{1,4}\\d{1,3}(\\.\\d{3}|,\\d+\\.\\d)"
            "|\\$G[PN](RMC|GGA),",
  [IDENTITY] = "(^|[^\\w.]|\\bZ:|/var|/mnt/[a-z])[/\\\\]+(home|Users|Documents and Settings"
               "|(run/)?media)[/\\\\]+[^/\\\\]"
               "|\\b[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\\b"
               "|\\b(serial( ?(no|number))?|s/n|imei|udid|device.?id)\\W{1,3}\\w*\\d\\w{3}",
  [STOCK_HANDLER] =
    "handle|core media|iso media|gpac|gopro|dji|ambarella|^\\W*(video|audio|sound)?$",
};

static gboolean
matches (Pattern pattern, gconstpointer text, gssize size)
{
  static GRegex *regexes[N_PATTERNS];

  if (g_once_init_enter (&regexes[pattern]))
    g_once_init_leave (&regexes[pattern],
                       g_regex_new (patterns[pattern], G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));

  return text != NULL && g_regex_match_full (regexes[pattern], text, size, 0, 0, NULL, NULL);
}

gboolean
rp_text_tells_place (gconstpointer text, gsize size)
{
  return matches (PLACE, text, (gssize) size);
}

gboolean
rp_text_is_private (gconstpointer text, gsize size)
{
  g_autofree char *home = g_strconcat (g_get_home_dir (), G_DIR_SEPARATOR_S, NULL);
  /* Programs on Windows also write paths with forward slashes. */
  g_autofree char *slashed = g_strdelimit (
    g_strdup (home[0] != '/' && home[1] == ':' ? home + 2 : home), G_DIR_SEPARATOR_S, '/');

  return rp_text_tells_place (text, size) || matches (IDENTITY, text, (gssize) size)
         || (text != NULL && strlen (slashed) > 2
             && (rp_memory_find (text, size, home, strlen (home)) != NULL
                 || rp_memory_find (text, size, slashed, strlen (slashed)) != NULL));
}

void
rp_tags_copy (AVDictionary **to, const AVDictionary *from, RpNotes *notes)
{
  g_autoptr (GString) left_out = g_string_new (NULL);
  const AVDictionaryEntry *tag = NULL;

  while ((tag = av_dict_get (from, "", tag, AV_DICT_IGNORE_SUFFIX)) != NULL)
    {
      gboolean is_apple = g_ascii_strncasecmp (tag->key, APPLE_PREFIX, strlen (APPLE_PREFIX)) == 0;
      const char *key = tag->key + (is_apple ? strlen (APPLE_PREFIX) : 0);
      gsize size = strlen (tag->value);

      if (matches (TECHNICAL_KEY, key, -1) || size == 0)
        continue;

      if (matches (PLACE_KEY, key, -1) || rp_text_tells_place (tag->value, size))
        rp_notes_add_place (notes);
      else if (matches (KEPT_KEY, key, -1) && !rp_text_is_private (tag->value, size))
        av_dict_set (to, key, tag->value, AV_DICT_DONT_OVERWRITE);
      else
        g_string_append_printf (left_out, "%s%s", left_out->len > 0 ? ", " : "", key);
    }

  if (left_out->len > 0)
    {
      g_autofree char *keys = g_utf8_make_valid (left_out->str, -1);

      rp_notes_add (notes, _ ("Left out tags that could identify you or your device: %s"), keys);
    }
}

/* In MP4 and MOV, some programs name a track by its name and others by its handler's. */
void
rp_tags_copy_stream (AVStream *to, const AVStream *from, RpVideoFormat format, RpNotes *notes)
{
  const char *handler = rp_av_get_tag (from->metadata, "handler_name");
  AVDictionary *tags = NULL;
  const char *title, *language;

  av_dict_copy (&tags, from->metadata, 0);
  if (!matches (STOCK_HANDLER, handler, -1) && g_utf8_validate (handler, -1, NULL))
    av_dict_set (&tags, "title", handler, AV_DICT_DONT_OVERWRITE);
  rp_tags_copy (&to->metadata, tags, notes);
  av_dict_free (&tags);

  if (rp_video_format_is_matroska (format))
    return;

  title = rp_av_get_tag (to->metadata, "title");
  if (title[0] != '\0' && strlen (title) <= MAX_HANDLER_NAME_SIZE)
    av_dict_set (&to->metadata, "handler_name", title, 0);

  language = rp_av_get_tag (to->metadata, "language");
  if (language[0] != '\0' && rp_mp4_pack_language (language) == 0)
    rp_notes_add (notes, _ ("Left out the language of stream %d"), from->index);
}

static AVChapter *
add_chapter (AVFormatContext *output, gint64 start, gint64 end)
{
  AVChapter chapter = {
    .id = output->nb_chapters + 1, .time_base = MILLISECONDS, .start = start, .end = end
  };

  return output->chapters[output->nb_chapters++] = av_memdup (&chapter, sizeof chapter);
}

static int
compare_chapters (gconstpointer a, gconstpointer b)
{
  const AVChapter *first = *(AVChapter *const *) a, *second = *(AVChapter *const *) b;

  return av_compare_ts (first->start, first->time_base, second->start, second->time_base);
}

/* In milliseconds. A chapter past the end would make an MP4 that much longer. */
static gint64
get_chapter_time (const RpSource *source, RpPeriod span, const AVChapter *chapter, gint64 time)
{
  double seconds =
    (double) time * av_q2d (chapter->time_base) - (double) source->start / AV_TIME_BASE;
  double end = fmin (span.to, source->length > 0 ? source->length : G_MAXINT / 1000.0);

  return llround (fmax (fmin (seconds, end) - span.from, 0) * 1000);
}

/* One that lies wholly before or after a cut has nothing to name. */
static gboolean
is_cut_away (const RpSource *source, RpPeriod span, const AVChapter *chapter)
{
  return (span.from > 0 && get_chapter_time (source, span, chapter, chapter->end) == 0)
         || (isfinite (span.to)
             && get_chapter_time (source, span, chapter, chapter->start)
                  == get_chapter_time (source, span, chapter, G_MAXINT64));
}

void
rp_tags_copy_chapters (AVFormatContext *output, const RpSource *source, RpPeriod span,
                       RpVideoFormat format)
{
  const RpAvInput *input = source->input;
  g_autoptr (GPtrArray) chapters = g_ptr_array_new ();
  gboolean is_track = !rp_video_format_is_matroska (format);

  for (guint i = 0; i < input->nb_chapters; i++)
    if (!is_cut_away (source, span, input->chapters[i]))
      g_ptr_array_add (chapters, input->chapters[i]);
  g_ptr_array_sort (chapters, compare_chapters);
  output->chapters = av_calloc (chapters->len + 1, sizeof (AVChapter *));

  for (guint i = 0; i < chapters->len; i++)
    {
      const AVChapter *from = chapters->pdata[i];
      gint64 first = get_chapter_time (source, span, from, from->start);
      AVChapter *to;

      /* MP4 and MOV have their chapters in a track, which starts at 0 and skips untitled ones. */
      if (is_track && i == 0 && first > 0)
        av_dict_set (&add_chapter (output, 0, first)->metadata, "title", _ ("Start"), 0);

      to =
        add_chapter (output, first, MAX (first, get_chapter_time (source, span, from, from->end)));
      rp_tags_copy (&to->metadata, from->metadata, source->notes);
      if (is_track)
        av_dict_set (&to->metadata, "title", "", AV_DICT_DONT_OVERWRITE);
    }
}
