#include "util/rp-file.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-text.h"

RpHandle
rp_file_open_regular (const char *path, RpFileStatus *status, GError **error)
{
  RpHandle file = rp_handle_open (path, RP_OPEN_READ, error);

  if (file < 0)
    return -1;

  if (rp_handle_query (file, status, error)
      && (status->type == G_FILE_TYPE_REGULAR
          || rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("Not a regular file"))))
    return file;

  rp_handle_close (file);
  return -1;
}

GBytes *
rp_file_read (const char *path, gsize limit, GError **error)
{
  RpFileStatus status;
  g_auto (RpHandle) file = rp_file_open_regular (path, &status, error);
  g_autofree char *contents = NULL;
  gssize size;

  if (file < 0)
    return NULL;

  if ((guint64) status.size > limit)
    {
      g_autofree char *limit_text = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);

      return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                           _ ("The file is larger than the limit of %s"), limit_text);
    }

  contents = g_malloc (status.size + 1);
  size = rp_handle_read (file, 0, contents, status.size, error);
  return size >= 0 ? g_bytes_new_take (g_steal_pointer (&contents), size) : NULL;
}

GInputStream *
rp_file_open_stream (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return G_INPUT_STREAM (g_file_read (file, NULL, error));
}

gboolean
rp_file_rename (const char *from, const char *to, gboolean overwrite, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (to);

  if (!rp_file_move (from, to, overwrite, error))
    return FALSE;

  rp_folder_flush (folder);
  return TRUE;
}

static gboolean
make_folders (const char *path, int mode, GError **error)
{
  int code;

  if (g_mkdir_with_parents (path, mode) == 0)
    return TRUE;

  code = errno;
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return rp_file_prefix_error (error, path);
}

gboolean
rp_file_make_directory (const char *path, GError **error)
{
  return make_folders (path, 0700, error);
}

gboolean
rp_file_make_result_folder (const char *path, GError **error)
{
  return make_folders (path, 0777, error);
}

gboolean
rp_file_make_parent (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return rp_file_make_result_folder (folder, error);
}

GStrv
rp_folder_list (const char *path, const char *pattern, GError **error)
{
  g_autoptr (GDir) listing = g_dir_open (path, 0, error);
  GPtrArray *children;
  const char *name;

  if (listing == NULL)
    return NULL;

  children = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  while ((name = g_dir_read_name (listing)) != NULL)
    if (pattern == NULL || g_pattern_match_simple (pattern, name))
      g_ptr_array_add (children, g_build_filename (path, name, NULL));

  g_ptr_array_sort (children, rp_text_compare_items);
  return (GStrv) g_ptr_array_free (children, FALSE);
}

gboolean
rp_file_remove_tree (const char *path, GError **error)
{
  g_auto (GStrv) children = NULL;
  RpFileStatus status;

  if (!rp_file_query_link (path, &status, NULL) || status.type != G_FILE_TYPE_DIRECTORY)
    return rp_file_unlink (path, error);

  children = rp_folder_list (path, NULL, NULL);
  for (guint i = 0; children != NULL && children[i] != NULL; i++)
    if (!rp_file_remove_tree (children[i], error))
      return FALSE;

  return rp_folder_remove_empty (path, error);
}

gboolean
rp_file_delete (const char *path, GError **error)
{
  return rp_file_unlink (path, error) || rp_file_prefix_error (error, path);
}

gboolean
rp_file_is_same (const char *path, const char *other)
{
  RpFileStatus first, second;

  return rp_file_query (path, &first, NULL) && rp_file_query (other, &second, NULL)
         && first.id.volume == second.id.volume && first.id.index == second.id.index;
}

gint64
rp_file_get_stamp (const char *path)
{
  RpFileStatus status;

  return rp_file_query (path, &status, NULL) ? status.stamp : 0;
}

gboolean
rp_file_prefix_error (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}
