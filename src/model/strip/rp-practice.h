#pragma once

#include "model/chart/rp-chart.h"

/* A passage of a level that the player wants to practise, and at what speed. It never changes once
 * it is filled in, so threads share it freely. */

#define RP_PRACTICE_MIN_SPEED 0.1
#define RP_PRACTICE_MAX_SPEED 10

typedef struct
{
  const char *chart_path;  /* NULL if the level's file is not known */
  const char *official_id; /* NULL for a custom level */
  guint n_floors;          /* of the level in which the passage was chosen; 0 if any will do */
  guint first_floor;       /* the player starts on this one */
  guint last_floor;        /* and has to land on this one */
  double speed;            /* on top of the chart's own pitch */
} RpPractice;

/* Copies `wanted`. An empty path or id becomes NULL. */
RpPractice *rp_practice_new (const RpPractice *wanted);
RpPractice *rp_practice_ref (RpPractice *self);
void rp_practice_unref (RpPractice *self);

/* Fails unless the chart has the passage. */
gboolean rp_practice_check (const RpPractice *self, const RpChart *chart, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpPractice, rp_practice_unref)
