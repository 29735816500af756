#pragma once

#include "library/core/rp-library.h"

typedef enum
{
  RP_SORT_DATE,
  RP_SORT_SONG,
  RP_SORT_X_ACCURACY,
  RP_SORT_UNSTABLE_RATE,
  RP_SORT_PROGRESS,
  RP_SORT_MEAN_ERROR,
  RP_SORT_TAGS,
  RP_SORT_FAVOURITE,
  RP_N_SORTS,
} RpSort;

/* "date", "song", "xacc" and so on, as the command line takes them. */
const char *rp_sort_get_name (RpSort sort);

/* The keys of the matching runs, as a GArray of guint32. Runs that lack the sorted value come
 * last in either direction, the newest first. */
GArray *rp_library_search (RpLibrary *self, const char *query, RpSort sort, gboolean descending,
                           GError **error);
