#pragma once

#include "model/timeline/rp-series.h"

/* How the key viewer arranges the keys that played. */

#define RP_KEY_PLAN_COLUMNS 8
#define RP_KEY_PLAN_MAX_KEYS 24

typedef struct
{
  const RpKeyLane *lane; /* the series' */
  guint row;             /* from the top; the feet have the last */
  double column;         /* a short row is centred, so this may end in a half */
  gboolean is_foot;
} RpPlannedKey;

typedef struct
{
  RpPlannedKey keys[RP_KEY_PLAN_MAX_KEYS]; /* row by row, from the left */
  guint n_keys;
  guint n_columns;
  guint n_hand_rows;
  gboolean has_feet;
} RpKeyPlan;

/* `foot_keys` are a layout's. */
RpKeyPlan rp_key_plan_find (const RpSeries *series, const guint16 *foot_keys);
