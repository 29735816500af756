#pragma once

#include <gio/gio.h>

#include "media/rp-pixels.h"

/* Finds a video file's picture for any time. Times that move on by little are the quickest. */

typedef struct _RpMovie RpMovie;

RpMovie *rp_movie_open (const char *path, GError **error);
/* For the user's own video: it may have any format, and time 0 is where a player shows it. */
RpMovie *rp_movie_open_footage (const char *path, GError **error);
void rp_movie_free (RpMovie *self);

/* In seconds; 0 if the file does not say. */
double rp_movie_get_length (RpMovie *self);

/* The picture that is on show at `time`, which after the end is the last. It is shrunk as far as it
 * still covers `width` by `height`, and lasts until the next call. `is_new` tells whether it
 * differs from the last call's. NULL if nothing can be decoded there. */
const RpPicture *rp_movie_get_picture (RpMovie *self, double time, int width, int height,
                                       gboolean *is_new);
/* The times between which that picture is on show. */
void rp_movie_get_frame_span (RpMovie *self, double *start, double *end);
/* The width over the height, as a player shows it. That first turns the picture by the matrix
 * `turn`, which has the order of Cairo's. */
double rp_movie_get_shape (RpMovie *self, int turn[4]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpMovie, rp_movie_free)
