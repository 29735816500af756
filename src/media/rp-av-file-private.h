#pragma once

#include <glib.h>
#include <libavformat/avio.h>

/* Lets FFmpeg read a file through an RpHandle. On Windows, its own way of opening would keep the
 * user from renaming or deleting the file. */

AVIOContext *rp_av_file_open (const char *path, GError **error);
void rp_av_file_close (AVIOContext *file);
