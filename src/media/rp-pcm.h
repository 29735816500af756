#pragma once

#include "platform/rp-handle.h"

/* Decoded sound, as 16-bit stereo. It lies in a nameless file, so that any sample can be reached at
 * once and a long song costs no memory. Immutable. */
typedef struct
{
  RpHandle file;
  int rate;
  gint64 n_frames;
  double first_damage; /* where silence first stands for lost sound, in seconds; or 0 */
} RpPcm;

/* Decodes no more than `max_seconds`. */
RpPcm *rp_pcm_decode (const char *path, double max_seconds, GCancellable *cancellable,
                      GError **error);
/* From mono 16-bit samples. */
RpPcm *rp_pcm_new (GBytes *samples, int rate, GError **error);
void rp_pcm_free (RpPcm *self);

/* There is silence before the start and after the end. */
void rp_pcm_read (const RpPcm *self, gint64 first, gsize n_frames, gint16 *samples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpPcm, rp_pcm_free)
