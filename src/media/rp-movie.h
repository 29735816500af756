#pragma once

#include <gio/gio.h>

#include "media/rp-pixels.h"

/* Finds a video file's picture for any time. Times that move on by little are the quickest. */

typedef struct _RpMovie RpMovie;

RpMovie *rp_movie_open (const char *path, GError **error);
void rp_movie_free (RpMovie *self);

/* In seconds; 0 if the file does not say. */
double rp_movie_get_length (RpMovie *self);

/* The picture that is on show at `time`, which after the end is the last. It is shrunk as far as it
 * still covers `width` by `height`, and lasts until the next call. `is_new` tells whether it
 * differs from the last call's. NULL if nothing can be decoded there. */
const RpPicture *rp_movie_get_picture (RpMovie *self, double time, int width, int height,
                                       gboolean *is_new);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpMovie, rp_movie_free)
