#include "app/library/rp-run-follower.h"

#include <glib/gi18n.h>

#include "app/work/rp-work.h"
#include "library/core/rp-tufreplay-db.h"
#include "util/rp-text.h"

struct _RpRunFollower
{
  RpChangedFunc changed;
  gpointer data;
  RpLibraryService *library;
  RpFileFollower *files;
  RpOpenedRun *latest; /* that could be read */
  RpRunPageData *newer;
  char *problem;
  gboolean is_missing;
  char *tried_chart; /* the last one that the library offered */
  GCancellable *loading;
  GCancellable *finding;
};

/* A row of TUFReplay's never changes, though its database does with each attempt. */
static void
follow_replay (RpRunFollower *self, const RpOpenedRun *run)
{
  if (run != NULL && !rp_tufreplay_is_row (run->path))
    rp_file_follower_add (self->files, run->path);
}

static gboolean
replay_exists (const char *path)
{
  g_autofree char *file = rp_run_path_dup_file (path);

  return g_file_test (file, G_FILE_TEST_EXISTS);
}

/* A chart that no longer fits stays among the files, since it may be changed back. */
static void
follow (RpRunFollower *self, RpOpenedRun *run)
{
  g_clear_pointer (&self->latest, rp_opened_run_unref);
  self->latest = rp_opened_run_ref (run);

  follow_replay (self, run);
  rp_file_follower_add (self->files, run->chart_path);
  follow_replay (self, run->rival);
}

static void ask_library (RpRunFollower *self);

static void
loaded_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  RpRunPageData *loaded = rp_library_service_load_run_finish (result, &error);
  RpRunFollower *self = data;

  if (rp_error_is_cancelled (error))
    return;

  g_clear_pointer (&self->newer, rp_run_page_data_free);
  g_clear_pointer (&self->problem, g_free);
  self->newer = loaded;
  self->is_missing =
    loaded == NULL && !self->latest->is_chart && !replay_exists (self->latest->path);

  if (loaded != NULL)
    follow (self, loaded->opened);
  else if (self->is_missing)
    self->problem =
      g_strdup (_ ("The replay has been moved or deleted. This page shows the run as it was."));
  else
    self->problem =
      g_strconcat (_ ("A file has changed and cannot be used. This page shows the run as it was."),
                   "\n", error->message, NULL);

  ask_library (self);
  self->changed (self->data);
}

static void
load (RpRunFollower *self, const char *path)
{
  const RpOpenedRun *rival = self->latest->rival;

  rp_library_service_load_run_async (self->library, path, NULL, rival != NULL ? rival->path : NULL,
                                     rp_cancellable_renew (&self->loading), loaded_cb, self);
}

static void
files_changed_cb (gpointer data)
{
  RpRunFollower *self = data;

  load (self, self->latest->path);
}

static void
found_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpRunRow) row = rp_library_service_find_run_finish (result, NULL);
  RpRunFollower *self = data;

  if (row == NULL)
    return;

  if (self->is_missing)
    {
      if (replay_exists (row->path))
        load (self, row->path);
    }
  else if (!rp_text_is_empty (row->chart_path)
           && g_strcmp0 (row->chart_path, self->tried_chart) != 0)
    {
      g_free (self->tried_chart);
      self->tried_chart = g_strdup (row->chart_path);
      load (self, self->latest->path);
    }
}

static void
ask_library (RpRunFollower *self)
{
  GCancellable *cancellable = rp_cancellable_renew (&self->finding);

  if (self->is_missing || self->latest->analysis->chart == NULL)
    rp_library_service_find_run_async (self->library, self->latest->id, cancellable, found_cb,
                                       self);
}

gboolean
rp_run_follower_has_newer (RpRunFollower *self)
{
  return self->newer != NULL;
}

RpRunPageData *
rp_run_follower_take_newer (RpRunFollower *self)
{
  return g_steal_pointer (&self->newer);
}

const char *
rp_run_follower_get_notice (RpRunFollower *self)
{
  return self->newer != NULL ? _ ("The replay or its chart has changed on disk.") : self->problem;
}

RpRunFollower *
rp_run_follower_new (RpLibraryService *library, RpOpenedRun *run, RpChangedFunc changed,
                     gpointer data)
{
  RpRunFollower *self = g_new0 (RpRunFollower, 1);

  self->changed = changed;
  self->data = data;
  self->library = g_object_ref (library);
  self->files = rp_file_follower_new (files_changed_cb, self);
  g_signal_connect_swapped (library, "changed", G_CALLBACK (ask_library), self);
  follow (self, run);
  return self;
}

void
rp_run_follower_free (RpRunFollower *self)
{
  rp_cancellable_clear (&self->loading);
  rp_cancellable_clear (&self->finding);
  g_clear_pointer (&self->newer, rp_run_page_data_free);
  rp_file_follower_free (self->files);
  g_signal_handlers_disconnect_by_data (self->library, self);
  g_object_unref (self->library);
  rp_opened_run_unref (self->latest);
  g_free (self->problem);
  g_free (self->tried_chart);
  g_free (self);
}
