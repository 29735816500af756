#include "model/insight/rp-survival.h"

#include <math.h>

/* The normal distribution's limit for 95%. */
#define CONFIDENCE_LIMIT 1.96

void
rp_lives_settle (GArray *lives)
{
  g_autoptr (GHashTable) furthest = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < lives->len; i++)
    {
      const RpLife *life = &g_array_index (lives, RpLife, i);
      gpointer start = GUINT_TO_POINTER (life->start_floor);

      if (life->end_floor > GPOINTER_TO_UINT (g_hash_table_lookup (furthest, start)))
        g_hash_table_insert (furthest, start, GUINT_TO_POINTER (life->end_floor));
    }

  for (guint i = 0; i < lives->len; i++)
    {
      RpLife *life = &g_array_index (lives, RpLife, i);
      gpointer end = g_hash_table_lookup (furthest, GUINT_TO_POINTER (life->start_floor));

      if (life->may_stop && life->end_floor == GPOINTER_TO_UINT (end))
        life->died = FALSE;
    }
}

RpRisk *
rp_lives_count_risks (const GArray *lives, guint n_floors, guint most_tries)
{
  RpRisk *risks = g_new0 (RpRisk, n_floors + 1);

  for (guint i = lives->len; i-- > 0;)
    {
      const RpLife *life = &g_array_index (lives, RpLife, i);
      guint reach = MIN (rp_life_get_reach (life), n_floors);

      if (life->died && life->end_floor < n_floors && risks[life->end_floor].tries < most_tries)
        risks[life->end_floor].deaths++;
      for (guint floor = life->start_floor; floor < reach; floor++)
        risks[floor].tries += risks[floor].tries < most_tries;
    }

  return risks;
}

/* Of the gamma distribution with this mean and variance, after Wilson and Hilferty. */
static double
get_gamma_limit (double mean, double variance, double normal_limit)
{
  double spread = mean > 0 ? sqrt (variance) / mean / 3 : 0;

  return mean * pow (fmax (1 - spread * spread + normal_limit * spread, 0), 3);
}

/* The estimate is Kaplan and Meier's. The interval is the beta product of Fay, Brittain and
 * Proschan, which holds with few attempts too. Its negative logarithm is a sum of exponential
 * variables: one for each death, and for the low end one more, as if the next try had died. */
RpChance
rp_risks_get_survival (const RpRisk *risks, guint n_floors)
{
  double estimate = 1, mean = 0, variance = 0, fewest = INFINITY;

  for (guint i = 0; i < n_floors; i++)
    {
      guint alive = risks[i].tries;

      for (guint death = 0; death < risks[i].deaths; death++, alive--)
        {
          estimate *= 1 - 1.0 / alive;
          mean += 1.0 / alive;
          variance += 1.0 / alive / alive;
        }

      fewest = fmin (fewest, alive);
    }

  return (RpChance){
    .estimate = estimate,
    .low = fewest > 0 ? exp (
             -get_gamma_limit (mean + 1 / fewest, variance + 1 / fewest / fewest, CONFIDENCE_LIMIT))
                      : 0,
    .high = exp (-get_gamma_limit (mean, variance, -CONFIDENCE_LIMIT)),
  };
}
