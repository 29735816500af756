#include "trace/rp-publish.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "trace/rp-scratch.h"

/* A rename changes one name. So each name first becomes a link through PENDING_FOLDER/current to
 * its old file, which changes nothing that a reader sees; one rename turns `current` to the new
 * files; and then these take the links' places.
 *
 * On a drive without links the commit is only a mark, and the next publication finishes the renames
 * of one that was killed. */

#define PENDING_FOLDER ".reprise-stage"
#define OLD PENDING_FOLDER "/old"
#define NEW PENDING_FOLDER "/new"
#define CURRENT PENDING_FOLDER "/current"
#define NEXT PENDING_FOLDER "/next"
#define MARK PENDING_FOLDER "/committed"

struct _RpPublication
{
  char *folder;
  int fd; /* of the folder, locked */
};

static GStrv
list_new_files (const RpPublication *self)
{
  g_autofree char *path = g_build_filename (self->folder, NEW, NULL);
  g_autoptr (GDir) listing = g_dir_open (path, 0, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (!g_pattern_match_simple (".reprise-*.part", name))
      g_strv_builder_add (names, name);

  return g_strv_builder_end (names);
}

static gboolean
links_to (const RpPublication *self, const char *name, const char *start)
{
  char target[sizeof CURRENT + 1] = "";

  return readlinkat (self->fd, name, target, sizeof target - 1) > 0
         && g_str_has_prefix (target, start);
}

static gboolean
move (const RpPublication *self, const char *from, const char *to)
{
  return renameat (self->fd, from, self->fd, to) == 0;
}

/* Finishes what was committed, and undoes what was not. */
static gboolean
settle (const RpPublication *self, GError **error)
{
  gboolean is_committed =
    links_to (self, CURRENT, "new") || faccessat (self->fd, MARK, F_OK, 0) == 0;
  g_autofree char *stage = g_build_filename (self->folder, PENDING_FOLDER, NULL);
  g_auto (GStrv) names = list_new_files (self);

  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *staged = g_build_filename (is_committed ? NEW : OLD, *name, NULL);

      if ((is_committed || links_to (self, *name, CURRENT "/")) && !move (self, staged, *name)
          && (is_committed || errno != ENOENT || unlinkat (self->fd, *name, 0) != 0))
        return rp_file_fail_with_errno (self->folder, error);
    }

  fsync (self->fd);
  return rp_file_remove_tree (stage, error);
}

RpPublication *
rp_publication_new (const char *folder, GError **error)
{
  g_autoptr (RpPublication) self = g_new (RpPublication, 1);
  g_autofree char *stage = g_build_filename (folder, PENDING_FOLDER, NULL);

  *self = (RpPublication){ g_canonicalize_filename (folder, NULL), -1 };
  if (!rp_file_make_parent (stage, error))
    return NULL;

  self->fd = g_open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
  flock (self->fd, LOCK_EX);
  if (self->fd >= 0 && !settle (self, error))
    return NULL;

  if (self->fd >= 0 && mkdirat (self->fd, PENDING_FOLDER, 0777) == 0
      && mkdirat (self->fd, OLD, 0777) == 0 && mkdirat (self->fd, NEW, 0777) == 0)
    return g_steal_pointer (&self);

  rp_file_fail_with_errno (folder, error);
  return NULL;
}

void
rp_publication_free (RpPublication *self)
{
  if (self->fd >= 0)
    {
      settle (self, NULL);
      close (self->fd);
    }

  g_free (self->folder);
  g_free (self);
}

char *
rp_publication_dup_path (RpPublication *self, const char *name)
{
  return g_build_filename (self->folder, NEW, name, NULL);
}

gboolean
rp_publication_add_copy (RpPublication *self, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *target = rp_publication_dup_path (self, name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GInputStream) input = G_INPUT_STREAM (g_file_read (file, NULL, error));
  g_auto (RpScratch) copy = { 0 };

  return input != NULL && rp_scratch_open (&copy, target, error)
         && g_output_stream_splice (copy.output, input, G_OUTPUT_STREAM_SPLICE_NONE, NULL, error)
              >= 0
         && rp_scratch_publish (&copy, target, FALSE, error);
}

static gboolean
point (const RpPublication *self, const char *name, const char *target)
{
  return symlinkat (target, self->fd, NEXT) == 0 && move (self, NEXT, name);
}

static gboolean
redirect (const RpPublication *self, const char *name)
{
  g_autofree char *kept = g_build_filename (OLD, name, NULL);
  g_autofree char *target = g_build_filename (CURRENT, name, NULL);

  return (linkat (self->fd, name, self->fd, kept, 0) == 0 || errno == ENOENT)
         && point (self, name, target);
}

gboolean
rp_publication_commit (RpPublication *self, GError **error)
{
  g_auto (GStrv) names = list_new_files (self);
  gboolean has_links;

  for (char **name = names; *name != NULL; name++)
    {
      struct stat status;

      if (fstatat (self->fd, *name, &status, AT_SYMLINK_NOFOLLOW) == 0 && !S_ISREG (status.st_mode))
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                               _ ("Something that is not a file has this name"));
          rp_file_prefix_error (error, *name);
          return FALSE;
        }
    }

  has_links = point (self, CURRENT, "old");
  for (char **name = names; has_links && *name != NULL; name++)
    has_links = redirect (self, *name);

  if (has_links ? !point (self, CURRENT, "new") : mkdirat (self->fd, MARK, 0777) != 0)
    return rp_file_fail_with_errno (self->folder, error);

  return settle (self, error);
}
