#pragma once

#include "media/rp-encoding-private.h"

/* A master is the first encoding of a video that came out too large. Smaller ones are made from it,
 * so that nothing is drawn or played twice. Its sound is kept beside it as it was mixed. */

typedef struct
{
  const char *path;
  guint64 n_pictures;
  RpHandle sound; /* stereo floats; -1 if there is none */
  RpProgressFunc progress;
  gpointer progress_data;
} RpMaster;

/* Adds one in `frame_step` of its pictures, scaled as needed, and all its sound. */
gboolean rp_master_copy (const RpMaster *self, int frame_step, RpEncoding *copy, GError **error);
