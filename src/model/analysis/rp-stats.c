#include "model/analysis/rp-stats.h"

#include <math.h>

/* Moves the values of [low, high) that are below `limit` to the front; returns where they end. */
static guint
partition (double *values, guint low, guint high, double limit)
{
  for (guint i = low; i < high; i++)
    {
      double value = values[i];

      /* Always swapping avoids a branch that would be mispredicted half the time. */
      values[i] = values[low];
      values[low] = value;
      low += value < limit;
    }

  return low;
}

/* Quickselect, so that a long selection's median can follow a drag. */
static double
select_nth (double *values, guint n_values, guint nth)
{
  guint low = 0, high = n_values;

  for (;;)
    {
      double pivot = values[g_random_int_range ((gint32) low, (gint32) high)];
      guint below = partition (values, low, high, pivot);

      if (nth < below)
        {
          high = below;
          continue;
        }

      low = partition (values, below, high, nextafter (pivot, INFINITY));
      if (nth < low)
        return pivot;
    }
}

RpStats
rp_stats_compute_moments (const double *values, guint n_values)
{
  RpStats stats = { n_values, 0, NAN, NAN, NAN, NAN, NAN };
  double sum = 0, squares = 0;

  if (n_values == 0)
    return stats;

  stats.min = stats.max = values[0];
  for (guint i = 0; i < n_values; i++)
    {
      sum += values[i];
      stats.n_early += values[i] < 0;
      stats.min = MIN (stats.min, values[i]);
      stats.max = MAX (stats.max, values[i]);
    }

  stats.mean = sum / n_values;
  for (guint i = 0; i < n_values; i++)
    squares += (values[i] - stats.mean) * (values[i] - stats.mean);
  stats.sigma = sqrt (squares / n_values);

  return stats;
}

RpStats
rp_stats_compute (double *values, guint n_values)
{
  RpStats stats = rp_stats_compute_moments (values, n_values);

  if (n_values == 0)
    return stats;

  stats.median = select_nth (values, n_values, n_values / 2);
  if (n_values % 2 == 0)
    stats.median = (stats.median + select_nth (values, n_values, n_values / 2 - 1)) / 2;

  return stats;
}

void
rp_moments_merge (RpMoments *self, const RpMoments *other)
{
  self->n += other->n;
  self->sum += other->sum;
  self->squares += other->squares;
}

double
rp_moments_get_mean (const RpMoments *self)
{
  return self->n > 0 ? self->sum / self->n : NAN;
}

double
rp_moments_get_sigma (const RpMoments *self)
{
  return self->n > 1
           ? sqrt (fmax (self->squares - self->sum * self->sum / self->n, 0) / (self->n - 1))
           : NAN;
}

double
rp_moments_get_standard_error (const RpMoments *self)
{
  return rp_moments_get_sigma (self) / sqrt (self->n);
}

/* Abramowitz and Stegun, 26.7.3 and 26.7.4. */
double
rp_student_tail (double t, guint freedom)
{
  double angle = atan (fabs (t) / sqrt (freedom)), cosine = cos (angle);
  gboolean is_odd = freedom % 2 == 1;
  double term = is_odd ? cosine : 1, sum = freedom > 1 ? term : 0;

  for (guint i = is_odd ? 3 : 2; i < freedom; i += 2)
    sum += term *= cosine * cosine * (i - 1) / i;

  return fmax (1 - (is_odd ? (angle + sin (angle) * sum) / G_PI_2 : sin (angle) * sum), 0);
}

double
rp_student_limit (double chance, guint freedom)
{
  double low = 0, high = 1e4;

  while (high - low > 1e-6)
    if (rp_student_tail ((low + high) / 2, freedom) > chance)
      low = (low + high) / 2;
    else
      high = (low + high) / 2;

  return high;
}

/* Each term is at most `ratio` times the one before, so a geometric series bounds them. */
double
rp_binomial_log_tail (double k, double n, double chance)
{
  double ratio = (n - k) * chance / ((k + 1) * (1 - chance));

  if (k <= n * chance)
    return 0;

  return lgamma (n + 1) - lgamma (k + 1) - lgamma (n - k + 1) + k * log (chance)
         + (n - k) * log1p (-chance) - log1p (-ratio);
}
