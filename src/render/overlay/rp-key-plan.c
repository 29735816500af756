#include "render/overlay/rp-key-plan.h"

#include "model/replay/rp-keys.h"

/* Pedals and second keyboards are mostly bound to F1 to F24, which no hand rests on. */
#define FIRST_FUNCTION_KEY 112
#define LAST_FUNCTION_KEY 135

typedef struct
{
  const RpKeyLane *lane;
  int order; /* within its row */
} Candidate;

typedef struct
{
  Candidate keys[RP_KEY_PLAN_MAX_KEYS];
  guint n_keys;
} Group;

/* -1 for a hand's key. */
static int
find_foot (const guint16 *foot_keys, guint code)
{
  if (*foot_keys == 0)
    return code >= FIRST_FUNCTION_KEY && code <= LAST_FUNCTION_KEY ? (int) code : -1;

  for (int i = 0; foot_keys[i] != 0; i++)
    if (foot_keys[i] == code)
      return i;

  return -1;
}

static int
compare_order (const void *a, const void *b)
{
  return ((const Candidate *) a)->order - ((const Candidate *) b)->order;
}

static void
add_row (RpKeyPlan *self, Candidate *keys, guint n_keys, gboolean is_foot)
{
  qsort (keys, n_keys, sizeof *keys, compare_order);
  for (guint i = 0; i < n_keys; i++)
    self->keys[self->n_keys++] = (RpPlannedKey){ keys[i].lane, self->n_hand_rows,
                                                 i + (self->n_columns - n_keys) / 2.0, is_foot };
}

RpKeyPlan
rp_key_plan_find (const RpSeries *series, const guint16 *foot_keys)
{
  GArray *lanes = series->played_lanes;
  Group hands = { 0 }, feet = { 0 };
  RpKeyPlan self = { 0 };

  /* The lanes come by use, so the busiest keys get the top row. */
  for (guint i = 0; i < MIN (lanes->len, RP_KEY_PLAN_MAX_KEYS); i++)
    {
      const RpKeyLane *lane = &g_array_index (lanes, RpKeyLane, i);
      int foot = feet.n_keys < RP_KEY_PLAN_COLUMNS ? find_foot (foot_keys, lane->code) : -1;

      if (foot >= 0)
        feet.keys[feet.n_keys++] = (Candidate){ lane, foot };
      else
        hands.keys[hands.n_keys++] = (Candidate){ lane, rp_key_get_position (lane->code) };
    }

  /* Nobody plays with their feet alone. */
  if (hands.n_keys == 0)
    {
      hands = feet;
      feet.n_keys = 0;
    }

  self.n_columns = MIN (MAX (hands.n_keys, feet.n_keys), RP_KEY_PLAN_COLUMNS);
  for (guint i = 0; i < hands.n_keys; i += RP_KEY_PLAN_COLUMNS, self.n_hand_rows++)
    add_row (&self, hands.keys + i, MIN (hands.n_keys - i, RP_KEY_PLAN_COLUMNS), FALSE);

  self.has_feet = feet.n_keys > 0;
  add_row (&self, feet.keys, feet.n_keys, TRUE);
  return self;
}
