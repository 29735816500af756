#include "media/convert/rp-mp4-boxes-private.h"

#include <libavutil/intreadwrite.h>

#include "platform/rp-handle.h"

#define MAX_NAME_SIZE 1024
#define UNKNOWN_LANGUAGE 0x7fff
#define INDEX_END_SIZE 16

/* The contents of a box, as offsets in the file. */
typedef struct
{
  goffset start;
  goffset end;
} Box;

static gboolean
read_at (RpHandle file, goffset offset, gpointer data, gsize size)
{
  return offset >= 0 && rp_handle_read (file, offset, data, size, NULL) == (gssize) size;
}

/* Finds the next box of that type in `rest`, which then starts after it. */
static gboolean
take_box (RpHandle file, Box *rest, const char *type, Box *found)
{
  guint8 header[16];

  while (rest->end - rest->start >= 8 && read_at (file, rest->start, header, 8))
    {
      gboolean is_large = AV_RB32 (header) == 1 && read_at (file, rest->start, header, 16);
      guint64 size = is_large ? AV_RB64 (header + 8) : AV_RB32 (header);
      int header_size = is_large ? 16 : 8;

      if (size < (guint64) header_size || size > (guint64) (rest->end - rest->start))
        return FALSE;

      *found = (Box){ rest->start + header_size, rest->start + (goffset) size };
      rest->start = found->end;
      if (memcmp (header + 4, type, 4) == 0)
        return TRUE;
    }

  return FALSE;
}

/* `path` is types of four letters, each inside the one before, as in "mdia/mdhd". */
static gboolean
find_box (RpHandle file, Box parent, const char *path, Box *found)
{
  return take_box (file, &parent, path, found)
         && (path[4] == '\0' || find_box (file, *found, path + 5, found));
}

/* Empty if the file could not be opened. */
static Box
get_whole (RpHandle file)
{
  RpFileStatus status;

  return (Box){ 0, file >= 0 && rp_handle_query (file, &status, NULL) ? status.size : 0 };
}

/* Version 1 of a header box has 64-bit times, which moves what follows them. -1 on failure. */
static goffset
find_field (RpHandle file, Box track, const char *path, int in_version_0, int in_version_1)
{
  guint8 version;
  Box header;

  if (!find_box (file, track, path, &header) || !read_at (file, header.start, &version, 1))
    return -1;

  return header.start + (version == 1 ? in_version_1 : in_version_0);
}

gboolean
rp_mp4_is_fragmented (const char *path)
{
  g_auto (RpHandle) file = rp_handle_open (path, RP_OPEN_READ, NULL);

  return find_box (file, get_whole (file), "moov/mvex", &(Box){ 0 });
}

gboolean
rp_mp4_is_unfinished (const char *path)
{
  g_auto (RpHandle) file = rp_handle_open (path, RP_OPEN_READ, NULL);
  guint8 end[INDEX_END_SIZE];

  return rp_mp4_is_fragmented (path)
         && read_at (file, get_whole (file).end - INDEX_END_SIZE, end, sizeof end)
         && memcmp (end + 4, "mfro", 4) != 0;
}

void
rp_mp4_read_track_names (const char *path, RpAvInput *input)
{
  g_auto (RpHandle) file = rp_handle_open (path, RP_OPEN_READ, NULL);
  Box movie, track, box;

  if (!find_box (file, get_whole (file), "moov", &movie))
    return;

  while (take_box (file, &movie, "trak", &track))
    {
      char name[MAX_NAME_SIZE + 1] = "";
      guint8 id[4];

      if (!find_box (file, track, "udta/name", &box)
          || !read_at (file, box.start, name, MIN (box.end - box.start, MAX_NAME_SIZE))
          || !read_at (file, find_field (file, track, "tkhd", 12, 20), id, sizeof id)
          || name[0] == '\0' || !g_utf8_validate (name, -1, NULL))
        continue;

      for (guint i = 0; i < input->nb_streams; i++)
        if ((guint32) input->streams[i]->id == AV_RB32 (id))
          av_dict_set (&input->streams[i]->metadata, "title", name, 0);
    }
}

guint16
rp_mp4_pack_language (const char *language)
{
  guint16 code = 0;

  for (guint i = 0; i < 3; i++)
    {
      if (!g_ascii_islower (language[i]))
        return 0;
      code = code << 5 | (language[i] - 'a' + 1);
    }

  return language[3] == '\0' ? code : 0;
}

gboolean
rp_mp4_write_languages (const char *path, const AVFormatContext *output, GError **error)
{
  g_auto (RpHandle) file = rp_handle_open (path, RP_OPEN_UPDATE, error);
  Box movie = { 0 }, track;

  if (file < 0)
    return FALSE;

  find_box (file, get_whole (file), "moov", &movie);

  /* A stream without packets has no track, so the tracks are known by their ids. */
  while (take_box (file, &movie, "trak", &track))
    {
      goffset offset = find_field (file, track, "mdia/mdhd", 20, 32);
      guint8 id[4], code[2];
      const char *language;

      if (!read_at (file, find_field (file, track, "tkhd", 12, 20), id, sizeof id)
          || AV_RB32 (id) - 1 >= output->nb_streams || !read_at (file, offset, code, sizeof code)
          || AV_RB16 (code) != UNKNOWN_LANGUAGE)
        continue;

      language = rp_av_get_tag (output->streams[AV_RB32 (id) - 1]->metadata, "language");
      if (rp_mp4_pack_language (language) == 0 || g_str_equal (language, "und"))
        continue;

      AV_WB16 (code, rp_mp4_pack_language (language));
      if (!rp_handle_write (file, offset, code, sizeof code, error))
        return FALSE;
    }

  return TRUE;
}
