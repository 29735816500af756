#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

G_BEGIN_DECLS

/* The library's traces. */

#define RP_TYPE_TRACE_LIST (rp_trace_list_get_type ())

G_DECLARE_FINAL_TYPE (RpTraceList, rp_trace_list, RP, TRACE_LIST, AdwBin)

void rp_trace_list_search (RpTraceList *self, RpLibraryService *library, const char *query);

G_END_DECLS
