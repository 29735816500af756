#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"
#include "app/video/rp-queue.h"

/* The list of runs, with what can be done to a selection of them. */

#define RP_TYPE_RUN_TABLE (rp_run_table_get_type ())

G_DECLARE_FINAL_TYPE (RpRunTable, rp_run_table, RP, RUN_TABLE, AdwBin)

void rp_run_table_set_library (RpRunTable *self, RpLibraryService *library, RpQueue *queue);
void rp_run_table_set_keys (RpRunTable *self, GArray *keys, gboolean is_update);

/* For rp_run_columns_get_sort(). It changes when the user clicks a heading. */
GtkSorter *rp_run_table_get_sorter (RpRunTable *self);

/* Selects the first run and gives it the keyboard. */
void rp_run_table_focus_first (RpRunTable *self);
