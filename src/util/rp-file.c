#include "util/rp-file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "util/rp-text.h"

/* Leaves room for the rest within the 255 bytes of a file name. */
#define MAX_STEM_SIZE 180

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

GBytes *
rp_file_read (const char *path, gsize limit, GError **error)
{
  g_autoptr (GInputStream) stream = NULL;
  g_autofree char *contents = NULL;
  struct stat status;
  gsize size;
  int fd;

  /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
  fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (fd >= 0)
    stream = g_unix_input_stream_new (fd, TRUE);

  if (fd < 0 || fstat (fd, &status) != 0)
    {
      fail_with_errno (error);
      return NULL;
    }

  if (!S_ISREG (status.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                           _ ("Not a regular file"));
      return NULL;
    }

  if ((guint64) status.st_size > limit)
    {
      g_autofree char *limit_text = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                   _ ("The file is larger than the limit of %s"), limit_text);
      return NULL;
    }

  contents = g_malloc (status.st_size + 1);
  if (!g_input_stream_read_all (stream, contents, status.st_size, &size, NULL, error))
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&contents), size);
}

/* NFS and FUSE lack RENAME_NOREPLACE. A hard link refuses a taken name just the same; on a drive
 * without those either, only looking first is left. */
static gboolean
rename_without_flag (const char *from, const char *to)
{
  struct stat status;

  if (link (from, to) == 0)
    {
      g_unlink (from);
      return TRUE;
    }

  if (errno != EPERM && errno != ENOTSUP && errno != ENOSYS)
    return FALSE;
  if (lstat (to, &status) != 0)
    return g_rename (from, to) == 0;

  errno = EEXIST;
  return FALSE;
}

/* Until then, a power cut could undo a rename. Some drives cannot, and the rename stands anyway. */
static void
flush_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int fd = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

  if (fd < 0)
    return;

  fsync (fd);
  close (fd);
}

gboolean
rp_file_rename (const char *from, const char *to, gboolean overwrite, GError **error)
{
  if (renameat2 (AT_FDCWD, from, AT_FDCWD, to, overwrite ? 0 : RENAME_NOREPLACE) != 0
      && (errno != EINVAL || overwrite || !rename_without_flag (from, to)))
    return fail_with_errno (error);

  flush_folder_of (to);
  return TRUE;
}

/* A live draft is locked as soon as it is made, and before its first byte is written. One that is
 * read-only is a finished file that could not be given a name. */
static void
sweep_drafts (const char *directory)
{
  g_autoptr (GDir) dir = g_dir_open (directory, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_pattern_match_simple (".reprise-??????.part", name))
      {
        g_autofree char *path = g_build_filename (directory, name, NULL);
        int fd = g_open (path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0);
        struct stat status;

        if (fd < 0)
          continue;
        if (fstat (fd, &status) == 0 && (status.st_mode & S_IWUSR)
            && (status.st_size > 0 || status.st_mtime + 60 < time (NULL))
            && flock (fd, LOCK_EX | LOCK_NB) == 0)
          g_unlink (path);
        close (fd);
      }
}

static gboolean
open_draft (RpDraft *self, const char *path, GError **error)
{
  /* A batch would otherwise list its growing folder again for every file. */
  static GPrivate swept = G_PRIVATE_INIT (g_free);
  g_autofree char *directory = g_path_get_dirname (path);
  g_autofree char *draft = g_build_filename (directory, ".reprise-XXXXXX.part", NULL);
  struct stat old;
  /* What replaces a private file is private from its first byte. */
  int mode = stat (path, &old) == 0 ? (int) (old.st_mode & 0666) | 0600 : 0666;

  if (g_strcmp0 (g_private_get (&swept), directory) != 0)
    sweep_drafts (directory);
  g_private_replace (&swept, g_strdup (directory));

  *self = (RpDraft){ .lock = g_mkstemp_full (draft, O_RDWR | O_CLOEXEC, mode) };
  if (self->lock < 0)
    return fail_with_errno (error);

  /* Shared, since a network drive would keep our own writer out of an exclusive lock. */
  flock (self->lock, LOCK_SH);
  self->path = g_steal_pointer (&draft);
  return TRUE;
}

gboolean
rp_draft_open (RpDraft *self, const char *path, GError **error)
{
  g_autofree char *directory = g_path_get_dirname (path);

  if (open_draft (self, path, error))
    return TRUE;

  rp_file_prefix_error (error, directory);
  return FALSE;
}

static gboolean
flush_draft (RpDraft *self, GError **error)
{
  self->is_flushed = fsync (self->lock) == 0;
  return self->is_flushed || fail_with_errno (error);
}

gboolean
rp_draft_write (RpDraft *self, GBytes *contents, GError **error)
{
  g_autoptr (GOutputStream) stream = g_unix_output_stream_new (self->lock, FALSE);
  gsize size;
  gconstpointer data = g_bytes_get_data (contents, &size);

  return (size == 0 || g_output_stream_write_all (stream, data, size, NULL, NULL, error))
         && flush_draft (self, error);
}

/* As far as the drive and the user's rights allow. */
static void
take_over_access (RpDraft *self, const char *path)
{
  struct stat old;

  if (stat (path, &old) != 0 || !S_ISREG (old.st_mode))
    return;

  if (fchown (self->lock, old.st_uid, old.st_gid) != 0
      && fchown (self->lock, (uid_t) -1, old.st_gid) != 0)
    old.st_mode &= ~S_IRWXG | (old.st_mode & S_IRWXO) << 3; /* the new group is anybody */
  fchmod (self->lock, old.st_mode & 0777);
}

gboolean
rp_draft_rename (RpDraft *self, const char *path, gboolean overwrite, GError **error)
{
  if (overwrite)
    take_over_access (self, path);

  return (self->is_flushed || flush_draft (self, error))
         && rp_file_rename (self->path, path, overwrite, error);
}

/* Returns where it now is. */
static char *
keep_draft (RpDraft *self, const char *wanted_path)
{
  g_autofree char *path = rp_file_dup_sibling_path (wanted_path, C_ ("file name", "kept"));
  struct stat status;

  if (rp_file_rename (self->path, path, FALSE, NULL))
    return g_steal_pointer (&path);
  if (stat (self->path, &status) != 0)
    return NULL;

  fchmod (self->lock, status.st_mode & 0444);
  close (self->lock);
  return g_steal_pointer (&self->path);
}

gboolean
rp_draft_publish (RpDraft *self, const char *path, gboolean overwrite, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *kept = NULL, *shown = NULL;

  if (rp_draft_rename (self, path, overwrite, &failure))
    return TRUE;

  kept = self->is_flushed ? keep_draft (self, path) : NULL;
  shown = kept != NULL ? g_filename_display_name (kept) : NULL;
  if (shown == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    g_set_error (error, failure->domain, failure->code,
                 _ ("The result could not be given its name (%s). It is kept as “%s”."),
                 failure->message, shown);

  return FALSE;
}

void
rp_draft_clear (RpDraft *self)
{
  if (self->path == NULL)
    return;

  g_unlink (self->path);
  close (self->lock);
  g_clear_pointer (&self->path, g_free);
}

/* By name, so that a missing one counts, and by identity, for one that is a link to elsewhere. */
static gboolean
is_own_file (const char *path)
{
  const struct
  {
    const char *base;
    const char *folder;
    const char *pattern;
  } files[] = {
    { g_get_user_data_dir (), "", "library.db" },
    { g_get_user_data_dir (), "", "library.db-*" },
    { g_get_user_data_dir (), "", "queue.json" },
    { g_get_user_data_dir (), "backups", "*" },
    { g_get_user_cache_dir (), "", "index.db*" },
    { g_get_user_config_dir (), "", "settings.ini" },
    { g_get_user_config_dir (), "", "presets.json" },
    { g_get_user_config_dir (), "", "video.json" },
  };
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *own_folder =
        g_build_filename (files[i].base, "reprise", files[i].folder, NULL);
      g_autofree char *own = g_build_filename (own_folder, files[i].pattern, NULL);

      if ((g_pattern_match_simple (files[i].pattern, name) && rp_file_is_same (folder, own_folder))
          || rp_file_is_same (path, own))
        return TRUE;
    }

  return FALSE;
}

gboolean
rp_file_check_free (const char *path, gboolean overwrite, GError **error)
{
  struct stat status;

  if (is_own_file (path))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                           _ ("Reprise keeps its own data under that name. Choose another."));
      return FALSE;
    }

  if (lstat (path, &status) != 0)
    return errno == ENOENT || fail_with_errno (error);

  if (!overwrite || S_ISDIR (status.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("A file with the result’s name exists"));

  return overwrite && !S_ISDIR (status.st_mode);
}

char *
rp_file_name_from_text (const char *text)
{
  char *name = g_strdelimit (rp_text_printable (text), "/\\:?*<>|\"", '_');

  if (strlen (name) > MAX_STEM_SIZE)
    *g_utf8_prev_char (name + MAX_STEM_SIZE + 1) = '\0';
  if (g_strstrip (name)[0] == '.' || name[0] == '-')
    name[0] = '_';

  return name;
}

char *
rp_file_dup_free_path (const char *folder, const char *stem, const char *extension,
                       GHashTable *taken)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name = number == 1 ? g_strconcat (stem, ".", extension, NULL)
                                          : g_strdup_printf ("%s (%u).%s", stem, number, extension);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS)
          && (taken == NULL || !g_hash_table_contains (taken, path)))
        return g_steal_pointer (&path);
    }
}

char *
rp_file_dup_sibling_path (const char *path, const char *remark)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  const char *dot = strrchr (name, '.');
  gsize length = dot != NULL ? (gsize) (dot - name) : strlen (name);
  g_autofree char *stem = NULL;

  if (length > MAX_STEM_SIZE)
    for (length = MAX_STEM_SIZE; length > 0 && (name[length] & 0xc0) == 0x80;)
      length--;

  stem = g_strdup_printf ("%.*s (%s)", (int) length, name, remark);
  return rp_file_dup_free_path (folder, stem, dot != NULL ? dot + 1 : "bak", NULL);
}

gboolean
rp_file_publish (const char *path, GBytes *contents, gboolean overwrite, GError **error)
{
  g_auto (RpDraft) draft = { 0 };

  return open_draft (&draft, path, error) && rp_draft_write (&draft, contents, error)
         && rp_draft_rename (&draft, path, overwrite, error);
}

gboolean
rp_file_export (const char *path, GBytes *contents, gboolean overwrite, GError **error)
{
  return rp_file_check_free (path, overwrite, error)
         && rp_file_publish (path, contents, overwrite, error);
}

gboolean
rp_file_fail_with_errno (const char *path, GError **error)
{
  fail_with_errno (error);
  rp_file_prefix_error (error, path);
  return FALSE;
}

gboolean
rp_file_make_directory (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0700) == 0 || rp_file_fail_with_errno (path, error);
}

gboolean
rp_file_make_parent (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_mkdir_with_parents (folder, 0777) == 0 || rp_file_fail_with_errno (folder, error);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return g_remove (path);
}

gboolean
rp_file_remove_tree (const char *path, GError **error)
{
  return nftw (path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT
         || fail_with_errno (error);
}

char *
rp_file_resolve (const char *path)
{
  char *resolved = realpath (path, NULL);

  return resolved != NULL ? resolved : g_canonicalize_filename (path, NULL);
}

gboolean
rp_file_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

gboolean
rp_file_is_within (const char *path, const char *root)
{
  gsize length = g_str_equal (root, "/") ? 0 : strlen (root);

  return strncmp (path, root, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

gint64
rp_file_stamp (const struct stat *status)
{
  /* The change time catches a rewrite that restores the modification time. */
  const gint64 parts[] = { status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                           status->st_ctim.tv_sec, status->st_ctim.tv_nsec };
  guint64 stamp = 0;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    stamp = (stamp + parts[i]) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  return (gint64) stamp;
}

void
rp_file_prefix_error (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
}

gboolean
rp_file_is_same (const char *path, const char *other)
{
  struct stat first, second;

  return stat (path, &first) == 0 && stat (other, &second) == 0 && first.st_dev == second.st_dev
         && first.st_ino == second.st_ino;
}

char *
rp_file_dup_relative (const char *path, const char *folder)
{
  g_autofree char *target = rp_file_resolve (path);
  g_autofree char *common = rp_file_resolve (folder);
  GString *way = g_string_new (NULL);

  while (common[1] != '\0' && !rp_file_is_within (target, common))
    {
      g_autofree char *child = g_steal_pointer (&common);

      common = g_path_get_dirname (child);
      g_string_append (way, "../");
    }

  g_string_append (way, target + strlen (common) + (common[1] != '\0'));
  return g_string_free (way, FALSE);
}
