#pragma once

#include "model/analysis/rp-run-end.h"

/* The chance of getting through some floors, from attempts that begin and end anywhere. */

/* With its 95% confidence interval. */
typedef struct
{
  double estimate;
  double low;
  double high;
} RpChance;

/* An attempt from its start to its end. A no-fail attempt loses a life wherever it would have died,
 * and begins another some floors later. */
typedef struct
{
  gint32 day;
  guint start_floor;
  guint end_floor; /* that it stood on */
  RpRunEndCause cause;
  gboolean died;     /* also if the cause is unknown */
  gboolean may_stop; /* nothing shows a death, and the game may have ended it there by design */
} RpLife;

/* Of the lives that tried to leave a floor, how many died of it. */
typedef struct
{
  guint tries;
  guint deaths;
} RpRisk;

/* The floor after the last that it tried to leave. */
static inline guint
rp_life_get_reach (const RpLife *self)
{
  return self->end_floor + (self->died != FALSE);
}

/* Revives those that `may_stop` and ended on the furthest floor that any life from their start
 * reached. That is where a practice run is over. */
void rp_lives_settle (GArray *lives);

/* A risk for each floor, from the last `most_tries` lives that tried to leave it. */
RpRisk *rp_lives_count_risks (const GArray *lives, guint n_floors, guint most_tries);

/* The chance of leaving all these floors alive. One that nobody tried only takes `low` to 0. */
RpChance rp_risks_get_survival (const RpRisk *risks, guint n_floors);
