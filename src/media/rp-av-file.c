#include "media/rp-av-file-private.h"

#include <libavutil/error.h>
#include <libavutil/mem.h>

#include "platform/rp-handle.h"

/* As FFmpeg's own. */
#define BUFFER_SIZE 32768

typedef struct
{
  RpHandle handle;
  goffset offset;
} Cursor;

static int
read_cb (void *data, guint8 *buffer, int size)
{
  Cursor *cursor = data;
  gssize count = rp_handle_read (cursor->handle, cursor->offset, buffer, size, NULL);

  if (count <= 0)
    return count == 0 ? AVERROR_EOF : AVERROR (EIO);

  cursor->offset += count;
  return (int) count;
}

/* FFmpeg asks only for the size, or for a place from the start. */
static int64_t
seek_cb (void *data, int64_t offset, int whence)
{
  Cursor *cursor = data;
  RpFileStatus status;

  if (whence == AVSEEK_SIZE)
    return rp_handle_query (cursor->handle, &status, NULL) ? (int64_t) status.size : AVERROR (EIO);

  return whence == SEEK_SET && offset >= 0 ? cursor->offset = offset : AVERROR (EINVAL);
}

AVIOContext *
rp_av_file_open (const char *path, GError **error)
{
  Cursor cursor = { rp_handle_open (path, RP_OPEN_READ, error), 0 };

  if (cursor.handle < 0)
    return NULL;

  return avio_alloc_context (av_malloc (BUFFER_SIZE), BUFFER_SIZE, FALSE,
                             g_memdup2 (&cursor, sizeof cursor), read_cb, NULL, seek_cb);
}

void
rp_av_file_close (AVIOContext *file)
{
  rp_handle_close (((Cursor *) file->opaque)->handle);
  g_free (file->opaque);
  av_free (file->buffer);
  avio_context_free (&file);
}
