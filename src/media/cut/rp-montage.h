#pragma once

#include <gio/gio.h>

#include "media/rp-pixels.h"
#include "media/rp-video-format.h"

/* A montage is a video made of pieces of other videos, one after another. A cut has one piece, and
 * a join has several. */

/* The frames that start at `from` or later, and before `to`. Times are seconds, as a player shows
 * them. `to` may lie past the end, or be infinite. */
typedef struct
{
  const char *path;
  double from;
  double to;
} RpPiece;

/* Returns what to lay over the frame that its source shows at `time`, in that size; or NULL. A
 * pixel is shown `aspect` times as wide as high. */
typedef const RpPicture *(*RpPaintFunc) (gpointer data, double time, int width, int height,
                                         double aspect);

typedef struct
{
  const RpPiece *pieces;
  guint n_pieces;
  gboolean overwrite;
  RpPaintFunc paint; /* may be NULL */
  gpointer paint_data;
  RpProgressFunc progress; /* may be NULL */
  gpointer progress_data;
} RpMontage;

typedef struct
{
  guint n_copied; /* frames */
  guint n_encoded;
  GStrv notes; /* sentences on how it differs from its sources */
} RpMontageResult;

/* What can be refused without reading a source: an output that names no format, that is one of the
 * sources, or that exists. Errors name the file at fault. */
gboolean rp_montage_check (const RpMontage *self, const char *output, GError **error);
/* The extension of `output` gives the format. It appears only when it is whole. */
gboolean rp_montage_write (const RpMontage *self, const char *output, RpMontageResult *result,
                           GCancellable *cancellable, GError **error);
void rp_montage_result_clear (RpMontageResult *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpMontageResult, rp_montage_result_clear)
