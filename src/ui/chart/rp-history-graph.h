#pragma once

#include <adwaita.h>

#include "model/insight/rp-insight.h"

/* Makes the area show the attempts in their order, by X-accuracy, unstable rate and progress. */
void rp_history_graph_attach (GtkDrawingArea *area, RpInsight *insight);
