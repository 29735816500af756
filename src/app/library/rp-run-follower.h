#pragma once

#include "app/library/rp-file-follower.h"
#include "app/library/rp-library-service.h"

/* Reads an open run again when its replay, its chart or its rival changes on disk, when its replay
 * moves within the library, or when the library finds its chart. Afterwards it has either a newer
 * run or a problem, and calls `changed`. */
typedef struct _RpRunFollower RpRunFollower;

RpRunFollower *rp_run_follower_new (RpLibraryService *library, RpOpenedRun *run,
                                    RpChangedFunc changed, gpointer data);
void rp_run_follower_free (RpRunFollower *self);

gboolean rp_run_follower_has_newer (RpRunFollower *self);
/* NULL if there is none. */
RpRunPageData *rp_run_follower_take_newer (RpRunFollower *self);
/* What the user should know while the older run is shown, or NULL. */
const char *rp_run_follower_get_notice (RpRunFollower *self);
