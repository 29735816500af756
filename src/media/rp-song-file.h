#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The file that a chart means by `name`, as written on Windows or macOS: in any letter case, or
 * else the same name as another kind of sound file. NULL if there is none. */
char *rp_song_file_find (const char *chart_path, const char *name);

G_END_DECLS
