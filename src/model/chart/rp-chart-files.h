#pragma once

#include <glib.h>

/* Of the sounds, pictures and videos that a chart can use, as a regular expression. */
#define RP_CHART_FILE_EXTENSIONS "ogg|mp3|wav|aiff?|flac|png|jpe?g|mp4|m4v|webm|mov|avi|mkv|ogv"

/* The file that a chart means by `name`, as written on Windows or macOS: in any letter case. NULL
 * if there is none. */
char *rp_chart_find_file (const char *chart_path, const char *name);
/* The same, or else that name as another kind of sound file. */
char *rp_chart_find_song (const char *chart_path, const char *name);
