#pragma once

#include "library/core/rp-library.h"

/* A trace as the library lists it. Its id takes tags as a run's does. */
typedef struct
{
  char *id;
  char *path;
  char *title;
  char *kind; /* its source's */
  GStrv tags;
  gint64 date;
  gint64 n_ticks;
} RpTraceRow;

void rp_trace_row_clear (RpTraceRow *self);

/* Of RpTraceRow, the newest first. The search may have words and `tag:` terms. */
GPtrArray *rp_library_search_traces (RpLibrary *self, const char *query, GError **error);
