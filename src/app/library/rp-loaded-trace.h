#pragma once

#include "model/timeline/rp-series.h"
#include "trace/rp-trace.h"

G_BEGIN_DECLS

/* A trace with all that its page shows. */
typedef struct
{
  json_object *health;
  RpTrace *trace;    /* NULL if its container is damaged */
  RpSeries *series;  /* NULL unless all its ticks are valid */
  RpTrace *expected; /* these two are NULL unless it is compared */
  json_object *diff;
} RpLoadedTrace;

/* `expected_path` may be NULL. */
RpLoadedTrace *rp_loaded_trace_new (const char *path, const char *expected_path,
                                    GCancellable *cancellable, GError **error);
void rp_loaded_trace_free (RpLoadedTrace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLoadedTrace, rp_loaded_trace_free)

G_END_DECLS
