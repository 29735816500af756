#pragma once

#include "library/core/rp-library.h"

typedef struct
{
  char *name;   /* a tag, a search's name or a path */
  char *detail; /* a search's query or a problem's reason */
  guint count;  /* of runs with a tag */
} RpOverviewItem;

/* What the library holds, in outline. The lists are GArrays of RpOverviewItem. */
typedef struct
{
  guint n_runs;
  guint n_bests;
  guint n_favourites;

  guint n_traces;
  GArray *tags;
  GArray *searches;
  GArray *sources;
  GArray *problems;
  GStrv offers; /* replay mods' folders that are not in the library yet */
} RpOverview;

RpOverview *rp_library_get_overview (RpLibrary *self, GError **error);
void rp_overview_free (RpOverview *overview);

/* Every tag in use, each with the number of these runs that have it. */
GArray *rp_library_count_tags (RpLibrary *self, const char *const *run_ids, GError **error);
/* The same with the number of all that have it, whether or not they are in the index. */
GArray *rp_library_list_tags (RpLibrary *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpOverview, rp_overview_free)
