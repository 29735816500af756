#include "app/edit/rp-edits.h"

#include "app/work/rp-work.h"
#include "library/core/rp-chart-finder.h"
#include "model/edit/rp-replay-save.h"

typedef struct
{
  RpRevision *revision;
  char *text; /* the edit's, or the path to write */
  RpEdit edit;
  RpRun *original;
  RpLibraryKind kind;
} Params;

static Params *
params_new (RpRevision *revision, const char *text)
{
  return g_memdup2 (&(Params){ rp_revision_ref (revision), .text = g_strdup (text) },
                    sizeof (Params));
}

static void
params_free (gpointer data)
{
  Params *params = data;

  rp_revision_unref (params->revision);
  g_clear_pointer (&params->original, rp_run_unref);
  g_free (params->text);
  g_free (params);
}

RpRevision *
rp_edits_apply (RpRevision *revision, const RpEdit *edits, guint n_edits, GStrvBuilder *notes,
                GError **error)
{
  revision = rp_revision_ref (revision);

  for (int anonymizing = FALSE; anonymizing <= TRUE; anonymizing++)
    for (guint i = 0; revision != NULL && i < n_edits; i++)
      if ((edits[i].kind == RP_EDIT_ANONYMIZE) == anonymizing)
        {
          g_autoptr (RpRevision) before = revision;

          revision = rp_revision_apply (before, &edits[i], error);
          if (revision != NULL && revision->note != NULL)
            g_strv_builder_add (notes, revision->note);
        }

  return revision;
}

static gpointer
apply (gpointer data, GCancellable *cancellable, GError **error)
{
  const Params *params = data;

  return rp_revision_apply (params->revision, &params->edit, error);
}

void
rp_edits_apply_async (RpRevision *revision, const RpEdit *edit, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  static const RpWork work = { apply, params_free, (GDestroyNotify) rp_revision_unref };
  Params *params = params_new (revision, edit->text);

  params->edit = *edit;
  params->edit.text = params->text;
  rp_work_async (&work, params, NULL, callback, user_data);
}

RP_DEFINE_FINISH (RpRevision *, rp_edits_apply_finish)

/* The copy is a new run, which the original's link does not cover. A library is created only if the
 * copy has no other way to find its chart. Returns a note on failure. */
static char *
link_chart (RpLibraryKind kind, const RpRun *original, const RpRevision *revision)
{
  g_autoptr (RpLibrary) library = NULL;
  g_autoptr (GError) error = NULL;

  if (revision->analysis->fitted == NULL
      || !(rp_library_exists (kind) || rp_revision_needs_chart_link (revision, original)))
    return NULL;

  library = rp_library_open (kind, &error);
  if (library != NULL)
    rp_library_link_chart (library, revision->analysis, revision->chart_path, &error);
  return error != NULL ? g_strdup (error->message) : NULL;
}

RpSavedRun *
rp_edits_save (RpLibraryKind kind, const RpRun *original, const RpRevision *revision,
               const char *path, gboolean overwrite, GError **error)
{
  /* A run that is shown without its library still has its tags there. */
  if (kind == RP_LIBRARY_STAND_IN)
    kind = RP_LIBRARY_PLAYER;

  if (path == NULL)
    return rp_replace_run (kind, original, revision, error);
  if (!rp_revision_save (revision, path, overwrite, error))
    return NULL;

  return g_memdup2 (&(RpSavedRun){ g_strdup (path), link_chart (kind, original, revision) },
                    sizeof (RpSavedRun));
}

static gpointer
save (gpointer data, GCancellable *cancellable, GError **error)
{
  const Params *params = data;

  return rp_edits_save (params->kind, params->original, params->revision, params->text, TRUE,
                        error);
}

void
rp_edits_save_async (RpLibraryKind kind, RpRun *original, RpRevision *revision, const char *path,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { save, params_free, (GDestroyNotify) rp_saved_run_free };
  Params *params = params_new (revision, path);

  params->kind = kind;
  params->original = rp_run_ref (original);
  rp_work_async (&work, params, NULL, callback, user_data);
}

RP_DEFINE_FINISH (RpSavedRun *, rp_edits_save_finish)

static gpointer
export_audio (gpointer data, GCancellable *cancellable, GError **error)
{
  const Params *params = data;

  return GINT_TO_POINTER (rp_revision_export_audio (params->revision, params->text, TRUE, error));
}

void
rp_edits_export_audio_async (RpRevision *revision, const char *path, GAsyncReadyCallback callback,
                             gpointer user_data)
{
  static const RpWork work = { export_audio, params_free, NULL };

  rp_work_async (&work, params_new (revision, path), NULL, callback, user_data);
}

gboolean
rp_edits_export_audio_finish (GAsyncResult *result, GError **error)
{
  return rp_work_finish (result, error) != NULL;
}

RpRunPageData *
rp_edits_open (RpRevision *revision, RpOpenedRun *unedited)
{
  RpRunPageData *data = g_new (RpRunPageData, 1);

  data->opened = unedited != NULL
                   ? rp_opened_run_ref (unedited)
                   : rp_opened_run_new_unsaved (revision->analysis, revision->source_path,
                                                revision->chart_path, revision->note);
  data->series = rp_series_new (data->opened->analysis);
  return data;
}

typedef struct
{
  RpRevision *revision;
  RpOpenedRun *unedited;
} Opening;

static void
opening_free (gpointer data)
{
  g_autofree Opening *opening = data;

  rp_revision_unref (opening->revision);
  g_clear_pointer (&opening->unedited, rp_opened_run_unref);
}

static gpointer
open_in_thread (gpointer data, GCancellable *cancellable, GError **error)
{
  const Opening *opening = data;

  return rp_edits_open (opening->revision, opening->unedited);
}

void
rp_edits_open_async (RpRevision *revision, RpOpenedRun *unedited, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { open_in_thread, opening_free,
                               (GDestroyNotify) rp_run_page_data_free };
  Opening *opening = g_new (Opening, 1);

  *opening =
    (Opening){ rp_revision_ref (revision), unedited != NULL ? rp_opened_run_ref (unedited) : NULL };
  rp_work_async (&work, opening, cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpRunPageData *, rp_edits_open_finish)
