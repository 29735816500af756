#pragma once

#include "app/video/rp-job.h"
#include "app/work/rp-work-progress.h"

typedef struct
{
  const char *input;
  const char *output;
  json_object *options; /* as they are stored */
  RpWorkProgress *progress;
  GCancellable *cancellable;
  RpGame *game;
} RpJobParams;

typedef struct
{
  const char *name;
  const char *activity; /* untranslated */
  /* Runs on a thread. Returns notes about the result, or NULL on failure. */
  GStrv (*run) (const RpJobParams *params, GError **error);
} RpJobKind;

/* NULL if there is none of this name. */
const RpJobKind *rp_job_kind_find (const char *name);
