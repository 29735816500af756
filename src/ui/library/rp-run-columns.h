#pragma once

#include "ui/library/rp-run-list.h"

/* The columns of the list of runs. The library does the sorting; the view only says which. */

void rp_run_columns_add (GtkColumnView *view);
void rp_run_columns_get_sort (GtkSorter *sorter, RpSort *sort, gboolean *descending);

/* Hides the columns that matter least while the view is narrow. */
void rp_run_columns_fit (GtkColumnView *view, int width);

/* The position of the row at a point of the view, or GTK_INVALID_LIST_POSITION. */
guint rp_run_columns_pick (GtkColumnView *view, double x, double y);
