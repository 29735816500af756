#pragma once

#include "app/video/rp-job.h"

G_BEGIN_DECLS

typedef struct
{
  const char *input;
  const char *output;
  json_object *options; /* as they are stored */
  RpProgressFunc progress;
  gpointer progress_data;
  GCancellable *cancellable;
  RpGame *game;
} RpJobParams;

typedef struct
{
  const char *name;
  const char *activity; /* untranslated */
  /* On a thread. Returns sentences on the result; NULL on failure. */
  GStrv (*run) (const RpJobParams *order, GError **error);
} RpJobKind;

/* NULL if there is none of this name. */
const RpJobKind *rp_job_kind_find (const char *name);

G_END_DECLS
