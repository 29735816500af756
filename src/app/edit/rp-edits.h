#pragma once

#include "app/library/rp-library-service.h"
#include "library/scan/rp-replace-run.h"

/* Editing a run and saving the result. */

/* Makes the edits in order, except that anonymising comes last, so that no edit puts personal data
 * back. Adds the edits' remarks to `notes`. */
RpRevision *rp_edits_apply (RpRevision *revision, const RpEdit *edits, guint n_edits,
                            GStrvBuilder *notes, GError **error);
void rp_edits_apply_async (RpRevision *revision, const RpEdit *edit, GAsyncReadyCallback callback,
                           gpointer user_data);
RpRevision *rp_edits_apply_finish (GAsyncResult *result, GError **error);

/* What a run's page needs to show `revision`, or `unedited` if that is not NULL. */
RpRunPageData *rp_edits_open (RpRevision *revision, RpOpenedRun *unedited);
void rp_edits_open_async (RpRevision *revision, RpOpenedRun *unedited, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
RpRunPageData *rp_edits_open_finish (GAsyncResult *result, GError **error);

/* Saves a copy at `path` or, if that is NULL, replaces the file that held `original`. The library
 * remembers the saved run's chart. The asynchronous form always overwrites, as a file chooser has
 * asked already. */
RpSavedRun *rp_edits_save (RpLibraryKind kind, const RpRun *original, const RpRevision *revision,
                           const char *path, gboolean overwrite, GError **error);
void rp_edits_save_async (RpLibraryKind kind, RpRun *original, RpRevision *revision,
                          const char *path, GAsyncReadyCallback callback, gpointer user_data);
RpSavedRun *rp_edits_save_finish (GAsyncResult *result, GError **error);

/* Overwrites, too. */
void rp_edits_export_audio_async (RpRevision *revision, const char *path,
                                  GAsyncReadyCallback callback, gpointer user_data);
gboolean rp_edits_export_audio_finish (GAsyncResult *result, GError **error);
