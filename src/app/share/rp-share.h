#pragma once

#include "library/browse/rp-opened-run.h"

/* Writes one file with a run, anonymised, and its floor table. Whoever opens it sees the same
 * milliseconds without the chart. */

typedef struct
{
  RpOpenedRun *run;
  const char *output;  /* ends in .zip */
  gboolean with_level; /* the chart, and the song and pictures that it names */
  gboolean overwrite;
} RpShareOrder;

/* Returns sentences on what the receiver will lack, which may be none. */
GStrv rp_share (const RpShareOrder *order, GError **error);
void rp_share_async (const RpShareOrder *order, GAsyncReadyCallback callback, gpointer user_data);
GStrv rp_share_finish (GAsyncResult *result, GError **error);

/* Whether the run has a chart file at all. */
gboolean rp_share_has_level (const RpOpenedRun *run);
/* A file's name that does not tell when the run was played, and that a desktop opens with Reprise.
 */
char *rp_share_suggest_name (const RpOpenedRun *run);
