#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

/* One report on a chart: its best run on a track that is coloured by every attempt. */

#define RP_TYPE_CHART_VIEW (rp_chart_view_get_type ())

G_DECLARE_FINAL_TYPE (RpChartView, rp_chart_view, RP, CHART_VIEW, AdwBin)

/* It goes on from where `previous` was. If that is NULL, it begins at the worst passage. */
GtkWidget *rp_chart_view_new (const RpLoadedLevel *level, RpChartView *previous);

/* Plays the hits that leave these floors, over and over. */
void rp_chart_view_loop (RpChartView *self, guint first, guint last);
