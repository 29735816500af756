#pragma once

#include <adwaita.h>

#include "app/library/rp-library-service.h"
#include "app/video/rp-queue.h"

/* The search, the sidebar and the runs that they lead to. */

#define RP_TYPE_LIBRARY_PAGE (rp_library_page_get_type ())

G_DECLARE_FINAL_TYPE (RpLibraryPage, rp_library_page, RP, LIBRARY_PAGE, AdwBin)

RpLibraryPage *rp_library_page_new (RpLibraryService *library, RpQueue *queue);
void rp_library_page_focus_search (RpLibraryPage *self);
