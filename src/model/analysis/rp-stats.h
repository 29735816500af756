#pragma once

#include <glib.h>

/* A summary of hit errors. With no values, everything but the counts is NaN. */
typedef struct
{
  guint n;
  guint n_early; /* below zero */
  double mean;
  double median;
  double sigma; /* of the population */
  double min;
  double max;
} RpStats;

/* Reorders `values`, which must be finite. */
RpStats rp_stats_compute (double *values, guint n_values);
/* Leaves out the median, which is most of the work. */
RpStats rp_stats_compute_moments (const double *values, guint n_values);

/* Running sums of values that are added one at a time, for their mean and spread. */
typedef struct
{
  double n;
  double sum;
  double squares;
} RpMoments;

static inline void
rp_moments_add (RpMoments *self, double value)
{
  self->n++;
  self->sum += value;
  self->squares += value * value;
}

void rp_moments_merge (RpMoments *self, const RpMoments *other);
/* The mean is NaN without values. The sample deviation and the standard error need two values. */
double rp_moments_get_mean (const RpMoments *self);
double rp_moments_get_sigma (const RpMoments *self);
double rp_moments_get_standard_error (const RpMoments *self);

/* The chance that Student's t lies further from 0 than `t`, and the `t` for such a chance. */
double rp_student_tail (double t, guint freedom);
double rp_student_limit (double chance, guint freedom);
/* The natural logarithm of the chance of at least `k` successes in `n` trials. It may be slightly
 * too large. */
double rp_binomial_log_tail (double k, double n, double chance);

static inline double
rp_stats_get_unstable_rate (const RpStats *self)
{
  return 10 * self->sigma;
}
