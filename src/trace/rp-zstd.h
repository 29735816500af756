#pragma once

#include "trace/rp-scratch.h"
#include "trace/rp-value.h"

/* Files that are exactly one zstd frame of MessagePack, written and read a piece at a time. */

/* `head`, and then all of `body`. */
gboolean rp_zstd_write (const char *path, int level, const GString *head, RpScratch *body,
                        GError **error);

typedef struct _RpZstdReader RpZstdReader;

/* `limit` is on what it decodes to. */
RpZstdReader *rp_zstd_reader_new (const char *path, guint64 limit, GError **error);
void rp_zstd_reader_free (RpZstdReader *self);

/* What these return lasts until the next read. */
gconstpointer rp_zstd_reader_take (RpZstdReader *self, gsize size, GError **error);
gboolean rp_zstd_reader_take_value (RpZstdReader *self, RpValue *value, GError **error);
/* Takes only the header of a map or an array. */
gboolean rp_zstd_reader_enter (RpZstdReader *self, msgpack_object_type type, guint32 *count,
                               GError **error);
/* Fails if there is more, in the frame or after it. */
gboolean rp_zstd_reader_finish (RpZstdReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpZstdReader, rp_zstd_reader_free)
