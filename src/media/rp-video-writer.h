#pragma once

#include <gio/gio.h>

#include "media/rp-pixels.h"
#include "media/rp-video-format.h"

/* Encodes pictures and sound into a file that appears only when it is whole. Time is counted in
 * frames and samples, never read from a clock. */

typedef enum
{
  RP_QUALITY_FASTEST,
  RP_QUALITY_FAST,
  RP_QUALITY_BALANCED,
  RP_QUALITY_BEST,
  RP_N_QUALITIES,
} RpQuality;

typedef struct
{
  RpVideoFormat format;
  RpQuality quality;
  int width; /* even, for the writer */
  int height;
  int fps_n;
  int fps_d;
  gboolean has_alpha; /* ProRes 4444 in MOV, without sound */
  gboolean cpu_only;
} RpVideoSpec;

typedef struct
{
  const char *name; /* such as "x264" or "nvenc" */
  char *reason;     /* for people; a sentence a line */
} RpEncoderChoice;

/* A sentence on where the encoder of this name runs. */
char *rp_encoder_describe (const char *name);

typedef struct _RpVideoWriter RpVideoWriter;

RpVideoWriter *rp_video_writer_new (const RpVideoSpec *spec, const char *path, const char *title,
                                    GCancellable *cancellable, GError **error);
/* Leaves nothing behind unless it was finished. */
void rp_video_writer_free (RpVideoWriter *self);

const RpEncoderChoice *rp_video_writer_get_encoder (RpVideoWriter *self);

/* The picture may be any whole multiple of the video's size. Waits while the encoder is behind. */
gboolean rp_video_writer_add_picture (RpVideoWriter *self, const RpPicture *picture,
                                      GError **error);
/* For a picture that is already as rp_picture_to_i420() makes it. `fill` puts it in its place. */
typedef gboolean (*RpPlanesFunc) (gpointer data, guint8 *const planes[3], const int strides[3],
                                  GError **error);
gboolean rp_video_writer_add_planes (RpVideoWriter *self, RpPlanesFunc fill, gpointer data,
                                     GError **error);
/* How many more frames of sound the pictures so far need. */
gsize rp_video_writer_count_sound_due (RpVideoWriter *self);
/* Stereo, at RP_MIX_RATE. */
void rp_video_writer_add_sound (RpVideoWriter *self, const float *samples, gsize n_frames);

gboolean rp_video_writer_finish (RpVideoWriter *self, gboolean overwrite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpVideoWriter, rp_video_writer_free)
