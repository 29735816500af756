#pragma once

#include <gio/gio.h>

#include "platform/rp-handle.h"

/* Zip files, through libzip. Error messages leave the zip's path out. */

#define RP_ZIP_MAX_ENTRIES 50000
#define RP_ZIP_MAX_SIZE ((guint64) 2 * 1024 * 1024 * 1024) /* of all entries, unpacked */

/* For one thread at a time. */
typedef struct _RpZip RpZip;

/* A regular file. Folders and links are left out. */
typedef struct
{
  const char *name; /* its bytes, as stored */
  gboolean is_utf8; /* FALSE if the zip does not say how the name is encoded */
  guint64 size;     /* as stated. Reading fails rather than give more or less. */
  guint64 index;
} RpZipEntry;

/* .zip or .adozip */
gboolean rp_zip_has_extension (const char *path);

/* Reads only the list of entries. */
RpZip *rp_zip_open (const char *path, GError **error);
void rp_zip_close (RpZip *self);

/* Of RpZipEntry. */
const GArray *rp_zip_get_entries (const RpZip *self);
const RpZipEntry *rp_zip_find (const RpZip *self, const char *name);
guint64 rp_zip_get_size (const RpZip *self);

/* Reading an entry checks this too. The error is G_IO_ERROR_MESSAGE_TOO_LARGE. */
gboolean rp_zip_check_limits (const RpZip *self, GError **error);

/* An entry above `limit` fails, unread. */
GBytes *rp_zip_read (RpZip *self, const RpZipEntry *entry, gsize limit, GError **error);
gboolean rp_zip_unpack (RpZip *self, const RpZipEntry *entry, RpHandle file, GError **error);

typedef struct
{
  const char *name; /* UTF-8 */
  GBytes *contents;
  gboolean compress;
} RpZipItem;

/* The entries get no date, owner or permissions of the user's. */
GBytes *rp_zip_pack (const RpZipItem *items, guint n_items, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpZip, rp_zip_close)
