/* Finds where deaths bunch up. Each range of floors is tested against the floors around it, and the
 * ranges that pass by the widest margin in all are kept. */

#include "model/insight/rp-insight-private.h"

#include <math.h>

#define MOST_FLOORS 256
#define FEWEST_DEATHS 5
/* A range's surroundings reach three times its length to each side. They also reach at least so
 * many floors, and so large a part of a long level, where deaths lie thinly. */
#define LEAST_SURROUNDINGS 64
#define LEAST_SURROUNDING_SHARE 0.125
/* How many times deadlier than its surroundings a range must be. A long one needs more, since weak
 * attempts die first and so make the start of any level look somewhat harder. */
#define SHORT_FLOORS 32
#define LEAST_SHORT_RATIO 2
#define LEAST_LONG_RATIO 3
/* A player practises two ranges as one if their gap is so short, or so small a part of the whole.
 */
#define WIDEST_GAP 8
#define LONG_GAP_DIVISOR 8
/* A passage hides a lesser one nearby, until a later round leaves it out of the surroundings. */
#define N_ROUNDS 3

typedef struct
{
  double deaths;
  double tries;
  double floors; /* that anyone tried */
} Total;

typedef struct
{
  guint n_floors;
  guint least_reach;
  double log_limit;
  /* For each floor, the total of those before it. `usual` leaves out the known passages. */
  Total *all;
  Total *usual;
  GArray *deadly; /* of guint: the floors with a death, on which a range begins and ends */
} Scan;

static Total
get_total (const Total *totals, guint first, guint end)
{
  return (Total){ totals[end].deaths - totals[first].deaths,
                  totals[end].tries - totals[first].tries,
                  totals[end].floors - totals[first].floors };
}

static Total
add_totals (Total a, Total b)
{
  return (Total){ a.deaths + b.deaths, a.tries + b.tries, a.floors + b.floors };
}

/* `passages` are left out. */
static void
accumulate (Total *totals, const RpRisk *risks, guint n_floors, const GArray *passages)
{
  guint next = 0;

  for (guint i = 0; i < n_floors; i++)
    {
      const RpPassage *passage =
        next < passages->len ? &g_array_index (passages, RpPassage, next) : NULL;
      Total own = { risks[i].deaths, risks[i].tries, risks[i].tries > 0 };

      totals[i + 1] =
        passage != NULL && i >= passage->first_floor ? totals[i] : add_totals (totals[i], own);
      next += passage != NULL && i == passage->last_floor;
    }
}

/* By how much the range passes the test, as a logarithm; 0 or less if it does not. */
static double
get_margin (const Scan *self, guint first, guint end)
{
  guint length = end - first, reach = MAX (3 * length, self->least_reach);
  Total inside = get_total (self->all, first, end);
  Total around = add_totals (get_total (self->usual, first - MIN (reach, first), first),
                             get_total (self->usual, end, MIN (end + reach, self->n_floors)));
  double least_ratio = length <= SHORT_FLOORS ? LEAST_SHORT_RATIO : LEAST_LONG_RATIO;
  /* Its fair share of the deaths, by tries or by floors. By tries alone, deaths that are spread
   * evenly would condemn the last floors reached, where the last attempts must end. */
  double share = MAX (inside.tries / (inside.tries + around.tries),
                      inside.floors / (inside.floors + around.floors));

  if (inside.deaths < FEWEST_DEATHS || around.floors == 0
      || inside.deaths * (1 - share) < least_ratio * share * around.deaths)
    return 0;

  return self->log_limit - log (length)
         - rp_binomial_log_tail (inside.deaths, inside.deaths + around.deaths, share);
}

static void
prepend_range (GArray *passages, guint first, guint last)
{
  RpPassage *next = passages->len > 0 ? &g_array_index (passages, RpPassage, 0) : NULL;

  if (next != NULL
      && next->first_floor - last - 1
           <= MAX (WIDEST_GAP, (next->last_floor - first) / LONG_GAP_DIVISOR))
    next->first_floor = first;
  else
    g_array_prepend_vals (passages, &(RpPassage){ .first_floor = first, .last_floor = last }, 1);
}

/* For each count of deadly floors, it finds the best choice of ranges among those. */
static void
choose_ranges (const Scan *self, GArray *passages)
{
  const guint *deadly = (const guint *) (gconstpointer) self->deadly->data;
  guint count = self->deadly->len;
  g_autofree double *margins = g_new0 (double, count + 1);
  g_autofree guint *last_lengths = g_new0 (guint, count + 1); /* in deadly floors; 0 for no range */

  for (guint end = 1; end <= count; end++)
    {
      margins[end] = margins[end - 1];
      for (guint first = end; first-- > 0 && deadly[end - 1] - deadly[first] < MOST_FLOORS;)
        {
          double margin = margins[first] + get_margin (self, deadly[first], deadly[end - 1] + 1);

          if (margin > margins[end])
            {
              margins[end] = margin;
              last_lengths[end] = end - first;
            }
        }
    }

  g_array_set_size (passages, 0);
  for (guint end = count; end > 0; end -= MAX (last_lengths[end], 1))
    if (last_lengths[end] > 0)
      prepend_range (passages, deadly[end - last_lengths[end]], deadly[end - 1]);
}

GArray *
rp_scan_for_passages (const RpRisk *risks, guint n_floors)
{
  GArray *passages = g_array_new (FALSE, FALSE, sizeof (RpPassage));
  g_autofree Total *all = g_new0 (Total, n_floors + 1), *usual = g_new0 (Total, n_floors + 1);
  g_autoptr (GArray) deadly = g_array_new (FALSE, FALSE, sizeof (guint));
  Scan self = { .n_floors = n_floors, .all = all, .usual = usual, .deadly = deadly };

  for (guint i = 0; i < n_floors; i++)
    if (risks[i].deaths > 0)
      g_array_append_val (deadly, i);

  accumulate (all, risks, n_floors, passages);
  self.least_reach =
    (guint) fmax (LEAST_SURROUNDING_SHARE * all[n_floors].floors, LEAST_SURROUNDINGS);
  /* A range's part of the chance of a false alarm falls with its length, and all parts add up to
   * less than the whole. */
  self.log_limit =
    log (FALSE_ALARM_CHANCE / fmax (all[n_floors].floors, 1) / (1 + log (MOST_FLOORS)));

  for (guint round = 0; round == 0 || (round < N_ROUNDS && passages->len > 0); round++)
    {
      accumulate (usual, risks, n_floors, passages);
      choose_ranges (&self, passages);
    }

  return passages;
}
