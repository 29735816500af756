#pragma once

#include <adwaita.h>

/* Lists charts, traces or problems. Each entry has three lines of text, and opens on a click. */

#define RP_TYPE_ENTRY_LIST (rp_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (RpEntryList, rp_entry_list, RP, ENTRY_LIST, AdwBin)

/* Of RpLevelRow. */
void rp_entry_list_show_charts (RpEntryList *self, GArray *charts);
/* Of RpTraceRow; NULL if there is an error instead. */
void rp_entry_list_show_traces (RpEntryList *self, GPtrArray *traces, const GError *error);
/* Of RpOverviewItem. */
void rp_entry_list_show_problems (RpEntryList *self, GArray *problems);
