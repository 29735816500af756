#pragma once

#include <gtk/gtk.h>

#include "library/browse/rp-run-row.h"

/* A row's error histogram, small enough for a list. */

#define RP_TYPE_SPARKLINE (rp_sparkline_get_type ())

G_DECLARE_FINAL_TYPE (RpSparkline, rp_sparkline, RP, SPARKLINE, GtkWidget)

GtkWidget *rp_sparkline_new (void);
void rp_sparkline_set_row (RpSparkline *self, const RpRunRow *row);
