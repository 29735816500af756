#pragma once

#include <adwaita.h>

#include "model/insight/rp-insight.h"

G_BEGIN_DECLS

/* Attempts in their order, by X-accuracy, unstable rate and progress. */

#define RP_TYPE_HISTORY_GRAPH (rp_history_graph_get_type ())

G_DECLARE_FINAL_TYPE (RpHistoryGraph, rp_history_graph, RP, HISTORY_GRAPH, GtkWidget)

void rp_history_graph_set_insight (RpHistoryGraph *self, RpInsight *insight);

G_END_DECLS
