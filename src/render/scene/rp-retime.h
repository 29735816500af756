#pragma once

#include "model/timeline/rp-series.h"

G_BEGIN_DECLS

/* A copy of the chart whose floors come when the series' hits do. It is for drawing a run whose
 * chart has the right track but an unconfirmed timing. */
RpChart *rp_retime_chart (const RpChart *chart, const RpSeries *series);

G_END_DECLS
