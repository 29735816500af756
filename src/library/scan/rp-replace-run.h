#pragma once

#include "library/core/rp-library.h"
#include "model/edit/rp-edit.h"

typedef struct
{
  char *path; /* it changes if the edit removed the time that the old name shows */
  char *note; /* a sentence on what could not be tidied up, or NULL */
} RpSavedRun;

/* Puts an edited run in the place of its file, which held `original` and goes to the trash. The
 * run gets the original's tags, notes and chart link first, so it is never without them. Keyboard
 * audio beside the file goes to the trash too once no replay there needs it. */
RpSavedRun *rp_replace_run (RpLibraryKind kind, const RpRun *original, const RpRevision *revision,
                            GError **error);
void rp_saved_run_free (RpSavedRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpSavedRun, rp_saved_run_free)
