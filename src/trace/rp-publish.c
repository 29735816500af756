#include "trace/rp-publish.h"

#include <glib/gi18n.h>

#include "trace/rp-scratch.h"

/* A rename changes one name. So each name first becomes a link through PENDING_FOLDER/current to
 * its old file, which changes nothing that a reader sees; one rename turns `current` to the new
 * files; and then these take the links' places.
 *
 * Where there are no links, as on Windows, the commit is only a mark, and the next publication
 * finishes the renames of one that was killed. */

#define PENDING_FOLDER ".reprise-stage"
#define OLD PENDING_FOLDER "/old"
#define NEW PENDING_FOLDER "/new"
#define CURRENT PENDING_FOLDER "/current"
#define NEXT PENDING_FOLDER "/next"
#define MARK PENDING_FOLDER "/committed"

struct _RpPublication
{
  char *folder;
  RpHandle reservation;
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

/* The helpers below take names that are relative to the folder. */

static gboolean
exists (const RpPublication *self, const char *name, RpFileStatus *status)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);

  return rp_file_query_link (path, status, NULL);
}

static gboolean
links_to (const RpPublication *self, const char *name, const char *start)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  g_autofree char *target = g_file_read_link (path, NULL);

  return target != NULL && g_str_has_prefix (target, start);
}

static gboolean
move (const RpPublication *self, const char *from, const char *to, GError **error)
{
  g_autofree char *from_path = g_build_filename (self->folder, from, NULL);
  g_autofree char *to_path = g_build_filename (self->folder, to, NULL);

  return rp_file_move (from_path, to_path, TRUE, error);
}

static gboolean
make_folder (const RpPublication *self, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);

  return rp_file_make_result_folder (path, error);
}

/* Finishes what was committed, and undoes what was not. */
static gboolean
settle (const RpPublication *self, GError **error)
{
  RpFileStatus status;
  gboolean is_committed = links_to (self, CURRENT, "new") || exists (self, MARK, &status);
  g_autofree char *stage = g_build_filename (self->folder, PENDING_FOLDER, NULL);
  g_auto (GStrv) names = list_new_files (self);

  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *staged = g_build_filename (is_committed ? NEW : OLD, *name, NULL);
      g_autofree char *path = g_build_filename (self->folder, *name, NULL);

      if (!is_committed && !links_to (self, *name, CURRENT "/"))
        continue;
      if (is_committed || exists (self, staged, &status) ? !move (self, staged, *name, error)
                                                         : !rp_file_unlink (path, error))
        return rp_file_prefix_error (error, self->folder);
    }

  rp_folder_flush (self->folder);
  return rp_file_remove_tree (stage, error);
}

RpPublication *
rp_publication_new (const char *folder, GError **error)
{
  g_autoptr (RpPublication) self = g_new (RpPublication, 1);

  *self = (RpPublication){ g_canonicalize_filename (folder, NULL), -1 };
  if (!rp_file_make_result_folder (folder, error))
    return NULL;

  self->reservation = rp_handle_reserve_folder (folder, error);
  if (self->reservation < 0)
    rp_file_prefix_error (error, folder);
  else if (settle (self, error) && make_folder (self, OLD, error) && make_folder (self, NEW, error))
    return g_steal_pointer (&self);

  return NULL;
}

void
rp_publication_free (RpPublication *self)
{
  if (self->reservation >= 0)
    settle (self, NULL);

  rp_handle_close (self->reservation);
  g_free (self->folder);
  g_free (self);
}

char *
rp_publication_dup_path (RpPublication *self, const char *name)
{
  return g_build_filename (self->folder, NEW, name, NULL);
}

gboolean
rp_publication_add_copy (RpPublication *self, const char *path, gboolean overwrite, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *target = rp_publication_dup_path (self, name);
  g_autofree char *place = g_build_filename (self->folder, name, NULL);
  g_autoptr (GInputStream) input =
    rp_file_check_free (place, overwrite, error) ? rp_file_open_stream (path, error) : NULL;
  g_auto (RpScratch) copy = { 0 };

  return input != NULL && rp_scratch_open (&copy, target, error)
         && g_output_stream_splice (copy.output, input, G_OUTPUT_STREAM_SPLICE_NONE, NULL, error)
              >= 0
         && rp_scratch_publish (&copy, target, FALSE, error);
}

static gboolean
point (const RpPublication *self, const char *name, const char *target, GError **error)
{
  g_autofree char *next = g_build_filename (self->folder, NEXT, NULL);

  return rp_file_make_symbolic_link (next, target, error) && move (self, NEXT, name, error);
}

static gboolean
redirect (const RpPublication *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  g_autofree char *kept = g_build_filename (self->folder, OLD, name, NULL);
  g_autofree char *target = g_build_filename (CURRENT, name, NULL);
  RpFileStatus status;

  return (!exists (self, name, &status) || rp_file_make_hard_link (kept, path, NULL))
         && point (self, name, target, NULL);
}

gboolean
rp_publication_commit (RpPublication *self, GError **error)
{
  g_auto (GStrv) names = list_new_files (self);
  RpFileStatus status;
  gboolean has_links;

  for (char **name = names; *name != NULL; name++)
    if (exists (self, *name, &status) && status.type != G_FILE_TYPE_REGULAR)
      {
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                             _ ("Something that is not a file has this name"));
        return rp_file_prefix_error (error, *name);
      }

  has_links = point (self, CURRENT, "old", NULL);
  for (char **name = names; has_links && *name != NULL; name++)
    has_links = redirect (self, *name);

  if (has_links && !point (self, CURRENT, "new", error))
    return rp_file_prefix_error (error, self->folder);

  return (has_links || make_folder (self, MARK, error)) && settle (self, error);
}
