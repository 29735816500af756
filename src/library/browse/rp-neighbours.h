#pragma once

#include "library/core/rp-library.h"

/* A run's place among the attempts at its level, in the order in which they were played. */
typedef struct
{
  guint number; /* from 1; 0 if the run is none of them, as an edited one is not */
  guint n_attempts;
  char *previous; /* paths, or NULL */
  char *next;
} RpNeighbours;

/* `date` is the run's, as rp_run_get_date() has it. */
RpNeighbours *rp_library_find_neighbours (RpLibrary *self, gint64 level, const char *run_id,
                                          gint64 date, GError **error);
void rp_neighbours_free (RpNeighbours *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpNeighbours, rp_neighbours_free)
