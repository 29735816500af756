#pragma once

#include "rp-test.h"

/* Writes zips by PKWARE's APPNOTE.TXT, without libzip, so that they can be as odd as real ones. */

typedef struct
{
  const char *name; /* its bytes */
  const char *text; /* its contents, unless `file` is set */
  const char *file;
  gboolean is_marked_utf8;
  gboolean is_link;
  guint32 stated_size; /* 0 for the true one */
} RpTestZipEntry;

void rp_test_write_zip (const char *path, const RpTestZipEntry *entries, guint n_entries);

#define write_zip(path, ...)                                                                       \
  rp_test_write_zip (path, (RpTestZipEntry[]){ __VA_ARGS__ },                                      \
                     G_N_ELEMENTS (((RpTestZipEntry[]){ __VA_ARGS__ })))
