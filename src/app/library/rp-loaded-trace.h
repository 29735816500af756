#pragma once

#include "model/timeline/rp-series.h"
#include "trace/rp-trace.h"

/* A trace with all that its page shows. Immutable; may be shared between threads. */
typedef struct
{
  json_object *health;
  RpTrace *trace;    /* NULL if its container is damaged */
  RpSeries *series;  /* NULL unless all its ticks are valid */
  RpTrace *expected; /* these two are NULL unless it is compared */
  json_object *diff;
} RpLoadedTrace;

/* `expected_path` may be NULL. A damaged trace still loads, and its health says what is wrong. */
void rp_loaded_trace_new_async (const char *path, const char *expected_path,
                                GCancellable *cancellable, GAsyncReadyCallback callback,
                                gpointer user_data);
RpLoadedTrace *rp_loaded_trace_new_finish (GAsyncResult *result, GError **error);
RpLoadedTrace *rp_loaded_trace_ref (RpLoadedTrace *self);
void rp_loaded_trace_unref (RpLoadedTrace *self);

/* The report of rp_trace_query(), with at most RP_QUERY_DEFAULT_LIMIT rows. */
void rp_trace_query_async (RpTrace *trace, const char *text, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
json_object *rp_trace_query_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLoadedTrace, rp_loaded_trace_unref)
