#pragma once

#include <gio/gio.h>

#include "media/rp-video-format.h"

typedef struct
{
  RpVideoFormat format;
  gboolean overwrite;
  RpProgressFunc progress; /* may be NULL */
  gpointer progress_data;
} RpConvertOptions;

/* A file is skipped if it is in the format by both its name and its contents, or if it was found
 * in a folder and is no video. */
const RpBatchKind *rp_video_format_get_batch_kind (RpVideoFormat format);

/* Copies each stream that the format accepts and encodes the others anew. `output` appears only
 * when it is whole. Returns sentences on how it differs from the input; NULL on failure. */
GStrv rp_video_convert (const char *input, const char *output, const RpConvertOptions *options,
                        GCancellable *cancellable, GError **error);
