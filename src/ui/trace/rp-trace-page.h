#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

/* One trace: its health, its channels, and how it differs from another. */

#define RP_TYPE_TRACE_PAGE (rp_trace_page_get_type ())

G_DECLARE_FINAL_TYPE (RpTracePage, rp_trace_page, RP, TRACE_PAGE, AdwBin)

/* `expected_path`, and a verification's `problem`, may be empty. */
GtkWidget *rp_trace_page_new (RpLibraryService *library, const char *path,
                              const char *expected_path, const char *problem);

/* A page activates "win.reload-trace" when one of its traces has changed on disk. This makes the
 * page to put in its place. */
GtkWidget *rp_trace_page_new_successor (RpTracePage *previous);
