#pragma once

#include "media/rp-av-private.h"

/* What FFmpeg does not read from, or write to, the boxes of an MP4 or MOV file. */

/* A fragmented file is written piece by piece, so that a crash loses only the last. */
gboolean rp_mp4_is_fragmented (const char *path);
/* Whether it is fragmented, and lacks the index that a recorder writes last. */
gboolean rp_mp4_is_unfinished (const char *path);

/* Gives each stream of `input`, which is that file, its track's name as its title. */
void rp_mp4_read_track_names (const char *path, RpAvInput *input);

/* FFmpeg writes a MOV's languages as the old Macintosh numbers, and drops those for which it has
 * none. This puts their ISO codes into the finished file of `output`. */
gboolean rp_mp4_write_languages (const char *path, const AVFormatContext *output, GError **error);
/* 0 unless it is a code of three letters. */
guint16 rp_mp4_pack_language (const char *language);
