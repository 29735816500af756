#pragma once

#include <gst/video/video.h>

#include "media/rp-encoder-private.h"
#include "util/rp-draft.h"

/* One go at encoding a video, into a draft. It knows nothing of fades and of the limit on size. */

typedef struct _RpEncoding RpEncoding;

struct _RpRawPicture
{
  GstVideoFrame frame; /* mapped for writing, in the format of rp_video_spec_dup_caps() */
};

/* The draft lies beside `path`. */
RpEncoding *rp_encoding_new (const RpVideoSpec *spec, const RpCompression *compression,
                             const char *path, const char *title, GCancellable *cancellable,
                             GError **error);
void rp_encoding_free (RpEncoding *self);

const RpEncoderChoice *rp_encoding_get_encoder (RpEncoding *self);
/* Its `n_pictures` are those added so far. */
RpVideoSpec rp_encoding_get_spec (RpEncoding *self);

/* Any thread may call this one. */
RpRawPicture *rp_encoding_new_picture (RpEncoding *self);
/* Takes the picture. Waits while the encoder is behind. */
gboolean rp_encoding_add_picture (RpEncoding *self, RpRawPicture *picture, GError **error);
guint64 rp_encoding_count_pictures (RpEncoding *self);

gsize rp_encoding_count_sound_due (RpEncoding *self);
/* Takes stereo floats at RP_MIX_RATE. */
void rp_encoding_add_sound (RpEncoding *self, GBytes *samples);

/* Afterwards the draft is whole. */
gboolean rp_encoding_finish (RpEncoding *self, RpEncodedSize *size, GError **error);
RpDraft *rp_encoding_get_draft (RpEncoding *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpEncoding, rp_encoding_free)
