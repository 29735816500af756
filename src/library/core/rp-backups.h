#pragma once

#include "library/core/rp-library.h"

/* Checked copies of the user's data. The library makes them itself as it changes. */

typedef struct
{
  char *backup_path; /* NULL if the library was sound, and so was left alone */
  char *kept_path;   /* of the damaged file; NULL if there was none */
  gint64 date;       /* of the backup, in Unix seconds */
} RpRestoration;

/* Puts the newest intact backup in the place of a damaged or lost library, which nobody may have
 * open. Without one it fails, and changes nothing. */
RpRestoration *rp_library_restore (GError **error);
/* In sentences for people. */
char *rp_restoration_describe (const RpRestoration *self);
void rp_restoration_free (RpRestoration *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRestoration, rp_restoration_free)
