#pragma once

#include <gio/gio.h>

#include "util/rp-file.h"

/* A temporary file for the body of an output whose header is not known until the end. */
typedef struct
{
  RpDraft draft;
  GOutputStream *output;
  goffset size;
} RpScratch;

/* It is a draft beside `path`, and may be published as one. */
gboolean rp_scratch_open (RpScratch *self, const char *path, GError **error);
gboolean rp_scratch_add (RpScratch *self, gconstpointer data, gsize size, GError **error);
GInputStream *rp_scratch_read (RpScratch *self, GError **error);
gboolean rp_scratch_publish (RpScratch *self, const char *path, gboolean overwrite, GError **error);
void rp_scratch_clear (RpScratch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpScratch, rp_scratch_clear)
