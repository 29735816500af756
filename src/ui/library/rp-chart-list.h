#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

G_BEGIN_DECLS

/* The charts that the library's runs are of. */

#define RP_TYPE_CHART_LIST (rp_chart_list_get_type ())

G_DECLARE_FINAL_TYPE (RpChartList, rp_chart_list, RP, CHART_LIST, AdwBin)

void rp_chart_list_search (RpChartList *self, RpLibraryService *library, const char *query);

G_END_DECLS
