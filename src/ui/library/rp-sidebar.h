#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"

/* The library's sections. "section-changed" is emitted when another is chosen. */

#define RP_TYPE_SIDEBAR (rp_sidebar_get_type ())

G_DECLARE_FINAL_TYPE (RpSidebar, rp_sidebar, RP, SIDEBAR, AdwBin)

void rp_sidebar_update (RpSidebar *self, const RpOverview *overview, gboolean is_demo);

/* The name of the chosen section's own view, or NULL if it is a search of the runs. */
const char *rp_sidebar_get_view (RpSidebar *self);
/* That search. */
const char *rp_sidebar_get_query (RpSidebar *self);
