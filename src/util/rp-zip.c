#include "util/rp-zip.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-libzip-private.h"

#define CHUNK_SIZE ((gsize) 256 * 1024)
/* The upper half of a Unix entry's attributes is its mode. */
#define UNIX_TYPE_MASK 0170000
#define UNIX_LINK 0120000
/* 1 January 1980, the first that the format has. */
#define DOS_FIRST_DAY (1 << 5 | 1)

struct _RpZip
{
  const RpLibzip *libzip;
  zip_t *archive;
  GArray *entries;
  guint64 size;
};

gboolean
rp_zip_has_extension (const char *path)
{
  return rp_file_has_extension (path, ".zip") || rp_file_has_extension (path, ".adozip");
}

static gboolean
refuse (const RpLibzip *libzip, zip_error_t *cause, GError **error)
{
  if (cause->zip_err == ZIP_ER_NOPASSWD)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _ ("The zip needs a password. Unpack it first."));

  return rp_fail (error, G_IO_ERROR,
                  cause->zip_err == ZIP_ER_OPEN || cause->zip_err == ZIP_ER_READ
                    ? G_IO_ERROR_FAILED
                    : G_IO_ERROR_INVALID_DATA,
                  _ ("The zip cannot be read: %s"), libzip->zip_error_strerror (cause));
}

static gboolean
is_link (const RpZip *self, guint64 index)
{
  zip_uint32_t attributes = 0;
  zip_uint8_t system = ZIP_OPSYS_DOS;

  self->libzip->zip_file_get_external_attributes (self->archive, index, 0, &system, &attributes);
  return system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_TYPE_MASK) == UNIX_LINK;
}

static void
list_entry (RpZip *self, guint64 index)
{
  RpZipEntry entry;
  zip_stat_t status;

  if (self->libzip->zip_stat_index (self->archive, index, ZIP_FL_ENC_RAW, &status) != 0
      || g_str_has_suffix (status.name, "/") || is_link (self, index))
    return;

  /* Read strictly, a name that is not marked as UTF-8 is converted from an old code page. */
  entry = (RpZipEntry){ status.name,
                        g_strcmp0 (status.name, self->libzip->zip_get_name (self->archive, index,
                                                                            ZIP_FL_ENC_STRICT))
                          == 0,
                        status.size, index };
  g_array_append_val (self->entries, entry);
  self->size += MIN (entry.size, RP_ZIP_MAX_SIZE + 1);
}

/* On Windows, libzip's own way of opening would keep the user from renaming or deleting the file.
 */
static zip_t *
open_archive (const RpLibzip *libzip, RpHandle file, GError **error)
{
  zip_error_t cause;
  zip_source_t *source;
  zip_t *archive;

  libzip->zip_error_init (&cause);
  source = libzip->zip_source_filep_create (rp_handle_to_stdio (file), 0, 0, &cause);
  archive = source != NULL ? libzip->zip_open_from_source (source, ZIP_RDONLY, &cause) : NULL;
  if (archive == NULL)
    {
      refuse (libzip, &cause, error);
      libzip->zip_source_free (source);
    }

  libzip->zip_error_fini (&cause);
  return archive;
}

RpZip *
rp_zip_open (const char *path, GError **error)
{
  g_autoptr (RpZip) self = g_new0 (RpZip, 1);
  RpFileStatus status;
  RpHandle file;

  self->libzip = rp_libzip_get (error);
  if (self->libzip == NULL)
    return NULL;

  file = rp_file_open_regular (path, &status, error);
  if (file < 0 || (self->archive = open_archive (self->libzip, file, error)) == NULL)
    return NULL;

  self->entries = g_array_new (FALSE, FALSE, sizeof (RpZipEntry));
  for (gint64 i = 0; i < self->libzip->zip_get_num_entries (self->archive, 0)
                     && self->entries->len <= RP_ZIP_MAX_ENTRIES;
       i++)
    list_entry (self, i);

  return g_steal_pointer (&self);
}

void
rp_zip_close (RpZip *self)
{
  if (self->archive != NULL)
    self->libzip->zip_discard (self->archive);
  g_clear_pointer (&self->entries, g_array_unref);
  g_free (self);
}

const GArray *
rp_zip_get_entries (const RpZip *self)
{
  return self->entries;
}

const RpZipEntry *
rp_zip_find (const RpZip *self, const char *name)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_str_equal (g_array_index (self->entries, RpZipEntry, i).name, name))
      return &g_array_index (self->entries, RpZipEntry, i);

  return NULL;
}

guint64
rp_zip_get_size (const RpZip *self)
{
  return self->size;
}

static gboolean
check_size (guint64 size, guint64 limit, GError **error)
{
  g_autofree char *text = size > limit ? g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS) : NULL;

  return text == NULL
         || rp_fail (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                     _ ("The zip unpacks to more than the limit of %s"), text);
}

static gboolean
check_limits (guint n_entries, guint64 size, GError **error)
{
  if (n_entries > RP_ZIP_MAX_ENTRIES)
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                    _ ("The zip has more files than the limit of %d"), RP_ZIP_MAX_ENTRIES);

  return check_size (size, RP_ZIP_MAX_SIZE, error);
}

gboolean
rp_zip_check_limits (const RpZip *self, GError **error)
{
  return check_limits (self->entries->len, self->size, error);
}

typedef gboolean (*Sink) (gpointer target, goffset offset, gconstpointer data, gsize size,
                          GError **error);

/* It reads on to the entry's end, since only there does libzip check the checksum. */
static gboolean
drain (RpZip *self, const RpZipEntry *entry, Sink sink, gpointer target, GError **error)
{
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  zip_file_t *file = self->libzip->zip_fopen_index (self->archive, entry->index, 0);
  gboolean success = TRUE;
  guint64 done = 0;
  gint64 size = 1;

  if (file == NULL)
    return refuse (self->libzip, self->libzip->zip_get_error (self->archive), error);

  for (; success && size > 0; done += size)
    {
      size = self->libzip->zip_fread (file, chunk, CHUNK_SIZE);
      if (size < 0)
        success = refuse (self->libzip, self->libzip->zip_file_get_error (file), error);
      else if (size > 0 ? done + size > entry->size : done < entry->size)
        success = rp_fail (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           _ ("The zip is damaged: a file in it has another size than it states"));
      else
        success = sink (target, (goffset) done, chunk, size, error);
    }

  self->libzip->zip_fclose (file);
  return success;
}

static gboolean
write_to_memory (gpointer target, goffset offset, gconstpointer data, gsize size, GError **error)
{
  memcpy ((char *) target + offset, data, size);
  return TRUE;
}

GBytes *
rp_zip_read (RpZip *self, const RpZipEntry *entry, gsize limit, GError **error)
{
  g_autofree char *contents = NULL;

  if (!rp_zip_check_limits (self, error) || !check_size (entry->size, limit, error))
    return NULL;

  contents = g_malloc (entry->size + 1);
  return drain (self, entry, write_to_memory, contents, error)
           ? g_bytes_new_take (g_steal_pointer (&contents), entry->size)
           : NULL;
}

static gboolean
write_to_file (gpointer target, goffset offset, gconstpointer data, gsize size, GError **error)
{
  return rp_handle_write (*(RpHandle *) target, offset, data, size, error);
}

gboolean
rp_zip_unpack (RpZip *self, const RpZipEntry *entry, RpHandle file, GError **error)
{
  return rp_zip_check_limits (self, error) && drain (self, entry, write_to_file, &file, error);
}

static gboolean
add_item (const RpLibzip *libzip, zip_t *archive, const RpZipItem *item)
{
  zip_source_t *source = libzip->zip_source_buffer_create (
    g_bytes_get_data (item->contents, NULL), g_bytes_get_size (item->contents), FALSE, NULL);
  gint64 index = libzip->zip_file_add (archive, item->name, source, ZIP_FL_ENC_UTF_8);

  if (index < 0)
    libzip->zip_source_free (source);

  return index >= 0 && libzip->zip_file_set_dostime (archive, index, 0, DOS_FIRST_DAY, 0) == 0
         && libzip->zip_set_file_compression (archive, index,
                                              item->compress ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 6)
              == 0;
}

static GBytes *
read_buffer (const RpLibzip *libzip, zip_source_t *buffer)
{
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);
  GString *contents = g_string_new (NULL);
  gint64 size;

  libzip->zip_source_open (buffer);
  while ((size = libzip->zip_source_read (buffer, chunk, CHUNK_SIZE)) > 0)
    g_string_append_len (contents, chunk, size);
  libzip->zip_source_close (buffer);

  return g_string_free_to_bytes (contents);
}

GBytes *
rp_zip_pack (const RpZipItem *items, guint n_items, GError **error)
{
  const RpLibzip *libzip = rp_libzip_get (error);
  GBytes *packed = NULL;
  zip_source_t *buffer;
  zip_t *archive;
  guint64 size = 0;
  guint n_added = 0;

  for (guint i = 0; i < n_items; i++)
    size += g_bytes_get_size (items[i].contents);
  if (libzip == NULL || !check_limits (n_items, size, error))
    return NULL;

  /* Only a lack of memory fails these. */
  buffer = libzip->zip_source_buffer_create (NULL, 0, FALSE, NULL);
  archive = libzip->zip_open_from_source (buffer, ZIP_TRUNCATE, NULL);
  g_return_val_if_fail (archive != NULL, NULL);
  libzip->zip_source_keep (buffer);

  while (n_added < n_items && add_item (libzip, archive, &items[n_added]))
    n_added++;

  if (n_added == n_items && libzip->zip_close (archive) == 0)
    packed = read_buffer (libzip, buffer);
  else
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                           libzip->zip_error_strerror (libzip->zip_get_error (archive)));
      libzip->zip_discard (archive);
    }

  libzip->zip_source_free (buffer);
  return packed;
}
