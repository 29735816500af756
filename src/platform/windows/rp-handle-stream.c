#include "platform/rp-handle.h"

/* GWin32OutputStream is made for pipes. On a file, it puts every write at the start. */

G_DECLARE_FINAL_TYPE (RpHandleStream, rp_handle_stream, RP, HANDLE_STREAM, GOutputStream)

struct _RpHandleStream
{
  GOutputStream parent_instance;
  RpHandle handle;
  goffset offset;
};

G_DEFINE_FINAL_TYPE (RpHandleStream, rp_handle_stream, G_TYPE_OUTPUT_STREAM)

static gssize
rp_handle_stream_write (GOutputStream *stream, const void *data, gsize size,
                        GCancellable *cancellable, GError **error)
{
  RpHandleStream *self = RP_HANDLE_STREAM (stream);

  if (!rp_handle_write (self->handle, self->offset, data, size, error))
    return -1;

  self->offset += (goffset) size;
  return (gssize) size;
}

static void
rp_handle_stream_class_init (RpHandleStreamClass *klass)
{
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = rp_handle_stream_write;
}

static void
rp_handle_stream_init (RpHandleStream *self)
{
}

GOutputStream *
rp_handle_new_stream (RpHandle self)
{
  RpHandleStream *stream = g_object_new (rp_handle_stream_get_type (), NULL);

  stream->handle = self;
  return G_OUTPUT_STREAM (stream);
}
