#include "model/chart/rp-level-cache.h"

#include "util/rp-digest.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

#define FOLDER_NAME_LENGTH 24
#define MAX_EXTENSION_LENGTH 8
/* What a small file or a folder takes on a drive. */
#define BLOCK_SIZE 4096

typedef struct
{
  const char *folder;
  gint64 used;
} Level;

char *
rp_level_cache_dup_folder (const char *zip_path)
{
  g_autofree char *root = rp_folder_dup_path (RP_FOLDER_CACHE, "levels");
  g_autofree char *version =
    g_strdup_printf ("%" G_GINT64_FORMAT " %s", rp_file_get_stamp (zip_path), zip_path);
  g_autofree char *name = rp_digest_hex (version, strlen (version));

  name[FOLDER_NAME_LENGTH] = '\0';
  return g_build_filename (root, name, NULL);
}

static gboolean
wants_any (const char *name)
{
  return TRUE;
}

static void
add_size (const char *path, const RpFileStatus *status, gpointer total)
{
  *(guint64 *) total += MAX (status->size, BLOCK_SIZE);
}

RP_DEFINE_COMPARE (compare_latest_first, Level, used, -1)

gboolean
rp_level_cache_make_room (const char *folder, guint64 size, GError **error)
{
  g_autofree char *root = g_path_get_dirname (folder);
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (Level));
  g_auto (GStrv) folders = NULL;

  if (!rp_file_make_directory (folder, error)
      || (folders = rp_folder_list (root, NULL, error)) == NULL)
    return FALSE;

  for (guint i = 0; folders[i] != NULL; i++)
    {
      RpFileStatus status;

      if (!g_str_equal (folders[i], folder) && rp_file_query_link (folders[i], &status, NULL))
        g_array_append_vals (others, &(Level){ folders[i], status.modified_ns }, 1);
    }

  g_array_sort (others, compare_latest_first);
  for (guint i = 0; i < others->len; i++)
    {
      const char *other = g_array_index (others, Level, i).folder;

      size += BLOCK_SIZE;
      rp_folder_visit (other, wants_any, add_size, &size, NULL);
      if (size > RP_LEVEL_CACHE_MAX_SIZE)
        rp_file_remove_tree (other, NULL);
    }

  return TRUE;
}

/* Decoders go by the extension. */
char *
rp_level_cache_dup_path (const char *folder, const RpZipEntry *entry)
{
  const char *dot = strrchr (entry->name, '.');
  const char *extension = dot != NULL ? dot + 1 : "";
  gsize length = strspn (extension, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
  g_autofree char *name = g_strdup_printf (
    "%" G_GUINT64_FORMAT ".%s", entry->index,
    length > 0 && length <= MAX_EXTENSION_LENGTH && extension[length] == '\0' ? extension : "bin");

  return g_build_filename (folder, name, NULL);
}

gboolean
rp_level_cache_has (const char *folder, const RpZipEntry *entry)
{
  g_autofree char *path = rp_level_cache_dup_path (folder, entry);
  g_autoptr (GFile) file = g_file_new_for_path (folder);
  RpFileStatus status;

  if (!rp_file_query_link (path, &status, NULL) || status.type != G_FILE_TYPE_REGULAR
      || (guint64) status.size != entry->size)
    return FALSE;

  g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED,
                               g_get_real_time () / G_USEC_PER_SEC, G_FILE_QUERY_INFO_NONE, NULL,
                               NULL);
  return TRUE;
}

/* It is not flushed, which would take seconds for a level with a thousand pictures. */
gboolean
rp_level_cache_add (const char *folder, RpZip *zip, const RpZipEntry *entry, GError **error)
{
  g_autofree char *path = rp_level_cache_dup_path (folder, entry);
  g_autofree char *part = g_strconcat (path, ".XXXXXX", NULL);
  g_auto (RpHandle) file = rp_handle_create (part, path, error);
  gboolean success;

  if (file < 0)
    return rp_file_prefix_error (error, folder);

  /* Another process may have been quicker, and have its copy open. */
  success = rp_zip_unpack (zip, entry, file, error)
            && (rp_level_cache_has (folder, entry) || rp_file_move (part, path, TRUE, error));
  rp_file_unlink (part, NULL);
  return success;
}
