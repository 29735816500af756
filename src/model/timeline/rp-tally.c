#include "model/timeline/rp-tally.h"

#define NO_KIND RP_N_TALLIES

struct _RpTally
{
  const RpSeries *series;
  GArray *times[RP_N_TALLIES]; /* of double: each hit of that kind */
  guint totals[RP_N_TALLIES + 1];
  GArray *combo_times; /* of double: when the combo changes */
  GArray *combos;      /* of guint: to what */
};

static const RpJudgement judgement_of_kind[RP_N_TALLIES] = {
  RP_JUDGEMENT_FAIL_OVERLOAD, RP_JUDGEMENT_TOO_EARLY, RP_JUDGEMENT_VERY_EARLY,
  RP_JUDGEMENT_EARLY_PERFECT, RP_JUDGEMENT_PERFECT,   RP_JUDGEMENT_LATE_PERFECT,
  RP_JUDGEMENT_VERY_LATE,     RP_JUDGEMENT_TOO_LATE,  RP_JUDGEMENT_FAIL_MISS,
};

static RpTallyKind
find_kind (RpJudgement judgement)
{
  RpTallyKind kind = 0;

  if (rp_judgement_get_grade (judgement) == RP_GRADE_PURE)
    return RP_TALLY_PERFECT;
  if (judgement == RP_JUDGEMENT_FAILED_FLOOR)
    return RP_TALLY_MISS;

  while (kind < RP_N_TALLIES && judgement_of_kind[kind] != judgement)
    kind++;
  return kind;
}

RpGrade
rp_tally_kind_get_grade (RpTallyKind kind)
{
  return rp_judgement_get_grade (judgement_of_kind[kind]);
}

RpTally *
rp_tally_new (const RpSeries *series)
{
  const RpAnalysis *analysis = series->analysis;
  const RpScore *score = analysis->score.has_counts ? &analysis->score : &analysis->summary.score;
  RpTally *self = g_new0 (RpTally, 1);
  guint combo = 0;

  self->series = series;
  self->combo_times = g_array_new (FALSE, FALSE, sizeof (double));
  self->combos = g_array_new (FALSE, FALSE, sizeof (guint));
  for (RpTallyKind kind = 0; kind < RP_N_TALLIES; kind++)
    self->times[kind] = g_array_new (FALSE, FALSE, sizeof (double));
  for (RpJudgement judgement = 0; judgement < RP_N_JUDGEMENTS; judgement++)
    self->totals[find_kind (judgement)] += score->counts[judgement];

  for (guint i = 0; i < series->n_points; i++)
    {
      RpTallyKind kind = find_kind (analysis->hits[series->hit_of_point[i]].judgement);

      if (kind == NO_KIND)
        continue;

      g_array_append_val (self->times[kind], series->times[i]);
      if (kind != RP_TALLY_PERFECT && combo == 0)
        continue;

      combo = kind == RP_TALLY_PERFECT ? combo + 1 : 0;
      g_array_append_val (self->combo_times, series->times[i]);
      g_array_append_val (self->combos, combo);
    }

  return self;
}

void
rp_tally_free (RpTally *self)
{
  for (RpTallyKind kind = 0; kind < RP_N_TALLIES; kind++)
    g_array_unref (self->times[kind]);
  g_array_unref (self->combo_times);
  g_array_unref (self->combos);
  g_free (self);
}

static guint
count_until (GArray *times, double time)
{
  return rp_times_count_until ((const double *) (gpointer) times->data, times->len, time);
}

guint
rp_tally_get_combo (const RpTally *self, double time, double *since)
{
  guint n_changes = count_until (self->combo_times, time);

  *since = n_changes > 0 ? g_array_index (self->combo_times, double, n_changes - 1) : -INFINITY;
  return n_changes > 0 ? g_array_index (self->combos, guint, n_changes - 1) : 0;
}

guint
rp_tally_count_judged (const RpTally *self, RpTallyKind kind, double time)
{
  const RpSeries *series = self->series;

  return series->n_points > 0 && time >= series->times[series->n_points - 1]
           ? self->totals[kind]
           : count_until (self->times[kind], time);
}

guint
rp_series_count_played (const RpSeries *series, double time)
{
  guint n_presses = 0;

  for (guint i = 0; i < series->played_lanes->len; i++)
    n_presses += count_until (g_array_index (series->played_lanes, RpKeyLane, i).downs, time);
  return n_presses;
}

guint
rp_series_get_keys_a_second (const RpSeries *series, double time)
{
  return rp_series_count_played (series, time)
         - rp_series_count_played (series, time - rp_series_get_rate (series));
}
