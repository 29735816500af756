#pragma once

#include <gtk/gtk.h>

#include "app/library/rp-library-service.h"

/* One row of the list. It reads its run when first asked, and emits "changed" when it should be
 * asked again. */

#define RP_TYPE_RUN_ITEM (rp_run_item_get_type ())

G_DECLARE_FINAL_TYPE (RpRunItem, rp_run_item, RP, RUN_ITEM, GObject)

/* NULL if the run has gone. */
const RpRunRow *rp_run_item_get_row (RpRunItem *self);

/* A search's result as a GtkSelectionModel of RpRunItem. It holds only keys, and its selection
 * follows the runs as they move. */

#define RP_TYPE_RUN_LIST (rp_run_list_get_type ())

G_DECLARE_FINAL_TYPE (RpRunList, rp_run_list, RP, RUN_LIST, GObject)

RpRunList *rp_run_list_new (RpLibraryService *library);

/* An update of the same search keeps the selection and lets the view follow its rows. */
void rp_run_list_set_keys (RpRunList *self, GArray *keys, gboolean is_update);
GArray *rp_run_list_dup_selected_keys (RpRunList *self);
guint rp_run_list_get_n_selected (RpRunList *self);
