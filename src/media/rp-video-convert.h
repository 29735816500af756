#pragma once

#include <gio/gio.h>

#include "media/rp-video-format.h"

G_BEGIN_DECLS

typedef struct
{
  RpVideoFormat format;
  gboolean overwrite;
  RpVideoProgress progress; /* may be NULL */
  gpointer progress_data;
} RpConvertOptions;

/* Whether the file is in this format by both its name and its contents. */
gboolean rp_video_has_format (const char *path, RpVideoFormat format);

/* Copies each stream that the format accepts and encodes the others anew. `output` appears only
 * when it is whole. Returns sentences on what was encoded anew or left out; NULL on failure. */
GStrv rp_video_convert (const char *input, const char *output, const RpConvertOptions *options,
                        GCancellable *cancellable, GError **error);

G_END_DECLS
