#include "trace/rp-scratch.h"

gboolean
rp_scratch_open (RpScratch *self, const char *path, GError **error)
{
  g_autoptr (GOutputStream) file = NULL;

  if (!rp_draft_open (&self->draft, path, error))
    return FALSE;

  file = rp_handle_new_stream (self->draft.handle);
  self->output = g_buffered_output_stream_new (file);
  return TRUE;
}

gboolean
rp_scratch_add (RpScratch *self, gconstpointer data, gsize size, GError **error)
{
  self->size += (goffset) size;
  return g_output_stream_write_all (self->output, data, size, NULL, NULL, error);
}

GInputStream *
rp_scratch_read (RpScratch *self, GError **error)
{
  return g_output_stream_flush (self->output, NULL, error)
           ? rp_file_open_stream (self->draft.path, error)
           : NULL;
}

gboolean
rp_scratch_publish (RpScratch *self, const char *path, gboolean overwrite, GError **error)
{
  return g_output_stream_flush (self->output, NULL, error)
         && rp_draft_publish (&self->draft, path, overwrite, error);
}

void
rp_scratch_clear (RpScratch *self)
{
  g_clear_object (&self->output);
  rp_draft_clear (&self->draft);
}
