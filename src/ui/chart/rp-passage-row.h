#pragma once

#include <adwaita.h>

#include "library/browse/rp-levels.h"

/* One passage: its track, its risk and trend, what goes wrong, and the buttons that practise and
 * clip it. A click elsewhere activates "chart.loop". */

#define RP_TYPE_PASSAGE_ROW (rp_passage_row_get_type ())

G_DECLARE_FINAL_TYPE (RpPassageRow, rp_passage_row, RP, PASSAGE_ROW, GtkListBoxRow)

/* `shown` is the run in the preview. `last_death` is a run's path, or NULL. */
GtkWidget *rp_passage_row_new (RpInsight *insight, guint rank, const RpOpenedRun *shown,
                               const char *last_death);
