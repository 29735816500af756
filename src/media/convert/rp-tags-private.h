#pragma once

#include "media/convert/rp-source-private.h"

/* Titles, languages and chapters. Only tags that are known to describe the work are copied, since
 * any other may hold a place, a device's id or a user's name. */

/* Neither text needs to be UTF-8 or to end in a nul. */
gboolean rp_text_tells_place (gconstpointer text, gsize size);
/* Whether it holds a place, a home folder's path or a device's id. */
gboolean rp_text_is_private (gconstpointer text, gsize size);

void rp_tags_copy (AVDictionary **to, const AVDictionary *from, RpNotes *notes);
void rp_tags_copy_stream (AVStream *to, const AVStream *from, RpVideoFormat format, RpNotes *notes);
/* Those of `span`, which becomes the start of the result. */
void rp_tags_copy_chapters (AVFormatContext *output, const RpSource *source, RpPeriod span,
                            RpVideoFormat format);
