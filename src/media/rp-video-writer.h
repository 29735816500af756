#pragma once

#include <gio/gio.h>

#include "media/rp-fades.h"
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
  guint64 max_size; /* of the file, in bytes; 0 for no limit */
  double fade_in;   /* seconds, for picture and sound */
  double fade_out;
  guint64 n_pictures; /* that are planned; for the fade at the end, and for progress */
} RpVideoSpec;

static inline gboolean
rp_video_spec_has_sound (const RpVideoSpec *spec)
{
  return !spec->has_alpha && spec->format != RP_VIDEO_GIF;
}

/* Whether its encoder takes the planes of rp_picture_to_i420(), rather than BGRA. */
static inline gboolean
rp_video_spec_has_planes (const RpVideoSpec *spec)
{
  return !spec->has_alpha && spec->format != RP_VIDEO_GIF;
}

RpFades rp_video_spec_get_fades (const RpVideoSpec *spec);

/* No limit below this can be met. One above it may prove too low once the video is made. */
guint64 rp_video_spec_count_least_bytes (const RpVideoSpec *spec, gboolean is_silent);
/* Sets the error for a limit that cannot be met, and returns FALSE. */
gboolean rp_video_spec_refuse_size (const RpVideoSpec *spec, guint64 least_size, GError **error);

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

/* `progress` may be NULL. */
void rp_video_writer_set_progress (RpVideoWriter *self, RpProgressFunc progress, gpointer data);

/* Finishing may change these two, to meet the limit on size. */
const RpEncoderChoice *rp_video_writer_get_encoder (RpVideoWriter *self);
RpVideoSpec rp_video_writer_get_spec (RpVideoWriter *self);

/* The picture may be any whole multiple of the video's size. Waits while the encoder is behind. */
gboolean rp_video_writer_add_picture (RpVideoWriter *self, const RpPicture *picture,
                                      GError **error);
/* The same in two steps, of which any thread may take the first. The second takes the picture. */
typedef struct _RpRawPicture RpRawPicture;
RpRawPicture *rp_video_writer_convert (RpVideoWriter *self, const RpPicture *picture);
gboolean rp_video_writer_add_raw (RpVideoWriter *self, RpRawPicture *picture, GError **error);
void rp_raw_picture_free (RpRawPicture *self);
/* For a picture that is already as rp_picture_to_i420() makes it. `fill` puts it in its place. */
typedef gboolean (*RpPlanesFunc) (gpointer data, guint8 *const planes[3], const int strides[3],
                                  GError **error);
gboolean rp_video_writer_add_planes (RpVideoWriter *self, RpPlanesFunc fill, gpointer data,
                                     GError **error);
/* How many more frames of sound the pictures so far need. */
gsize rp_video_writer_count_sound_due (RpVideoWriter *self);
/* Stereo, at RP_MIX_RATE. */
void rp_video_writer_add_sound (RpVideoWriter *self, const float *samples, gsize n_frames);

/* A video that passes its limit on size is encoded anew, as often as it takes. */
gboolean rp_video_writer_finish (RpVideoWriter *self, gboolean overwrite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRawPicture, rp_raw_picture_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpVideoWriter, rp_video_writer_free)
