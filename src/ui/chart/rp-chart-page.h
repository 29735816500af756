#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

/* All attempts at one chart. It follows the library. */

#define RP_TYPE_CHART_PAGE (rp_chart_page_get_type ())

G_DECLARE_FINAL_TYPE (RpChartPage, rp_chart_page, RP, CHART_PAGE, AdwBin)

GtkWidget *rp_chart_page_new (RpLibraryService *library, gint64 level, gint64 group);
