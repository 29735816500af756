#include "model/analysis/rp-comparison.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "util/rp-error.h"
#include "util/rp-macros.h"

#define MAX_LOSSES 50

/* How far one run has been read. */
typedef struct
{
  const RpAnalysis *analysis;
  guint next;
  RpScore score;
} Side;

static gboolean
share_chart (const RpAnalysis *first, const RpAnalysis *second)
{
  const RpMetadata *one = &first->run->meta, *other = &second->run->meta;

  if (first->chart != NULL && second->chart != NULL)
    return g_str_equal (first->chart->id, second->chart->id);
  if (one->legacy_hashes.floor != 0 && other->legacy_hashes.floor != 0)
    return one->legacy_hashes.floor == other->legacy_hashes.floor;

  return g_str_equal (one->song_name, other->song_name);
}

/* The next hit that advanced, or the number of hits. */
static guint
find_advance (const Side *side)
{
  guint hit = side->next;

  while (hit < side->analysis->run->n_hits && !side->analysis->hits[hit].advanced)
    hit++;
  return hit;
}

/* Counts the hits up to that one, and returns what they lost. */
static double
count_through (Side *side, guint last)
{
  double loss = 0;

  for (; side->next <= last; side->next++)
    {
      RpJudgement judgement = side->analysis->hits[side->next].judgement;

      loss += rp_judgement_get_loss (judgement);
      if (judgement != RP_JUDGEMENT_UNKNOWN)
        side->score.counts[judgement]++;
    }

  rp_score_compute (&side->score, 0);
  return loss;
}

RP_DEFINE_COMPARE (compare_losses, RpSharedFloor, loss, -1)

/* Both are scored by the first's rules, or another era alone would make a gap. */
static void
walk (RpComparison *self)
{
  Side sides[2] = { { self->runs[0], 0, { .era = self->runs[0]->score.era } },
                    { self->runs[1], 0, { .era = self->runs[0]->score.era } } };
  gboolean is_judged =
    self->runs[0]->summary.score.has_counts && self->runs[1]->summary.score.has_counts;
  RpSharedFloor shared;

  while ((shared.hits[0] = find_advance (&sides[0])) < self->runs[0]->run->n_hits
         && (shared.hits[1] = find_advance (&sides[1])) < self->runs[1]->run->n_hits)
    {
      gint32 other = self->runs[1]->run->hits[shared.hits[1]].floor;

      shared.floor = self->runs[0]->run->hits[shared.hits[0]].floor;
      if (shared.floor != other)
        {
          sides[other < shared.floor].next = shared.hits[other < shared.floor] + 1;
          continue;
        }

      shared.loss =
        count_through (&sides[0], shared.hits[0]) - count_through (&sides[1], shared.hits[1]);
      shared.gap = is_judged ? sides[0].score.x_accuracy - sides[1].score.x_accuracy : NAN;
      g_array_append_val (self->floors, shared);
      if (is_judged && shared.loss > 1e-9)
        g_array_append_val (self->losses, shared);
    }

  g_array_sort (self->losses, compare_losses);
  g_array_set_size (self->losses, MIN (self->losses->len, MAX_LOSSES));
}

RpComparison *
rp_comparison_new (RpAnalysis *first, RpAnalysis *second, GError **error)
{
  RpComparison *self;

  if (!share_chart (first, second))
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                         _ ("These runs are of different charts"));

  self = g_atomic_rc_box_new (RpComparison);
  *self = (RpComparison){ { rp_analysis_ref (first), rp_analysis_ref (second) },
                          g_array_new (FALSE, FALSE, sizeof (RpSharedFloor)),
                          g_array_new (FALSE, FALSE, sizeof (RpSharedFloor)) };
  walk (self);
  return self;
}

static void
comparison_clear (RpComparison *self)
{
  rp_analysis_unref (self->runs[0]);
  rp_analysis_unref (self->runs[1]);
  g_array_unref (self->floors);
  g_array_unref (self->losses);
}

RP_DEFINE_REF_COUNTING (RpComparison, rp_comparison, comparison_clear)

static char *
describe_side (const RpAnalysis *analysis, guint hit)
{
  g_autofree char *error = rp_describe_signed_ms (analysis->hits[hit].error_ms);
  guint worst = hit;

  for (guint i = hit; i-- > 0 && !analysis->hits[i].advanced;)
    if (rp_judgement_get_loss (analysis->hits[i].judgement)
        > rp_judgement_get_loss (analysis->hits[worst].judgement))
      worst = i;

  return worst != hit ? g_strdup (rp_judgement_get_label (analysis->hits[worst].judgement))
                      : g_strdup_printf (
                        "%s (%s)", rp_judgement_get_label (analysis->hits[hit].judgement), error);
}

char *
rp_comparison_describe_floor (const RpComparison *self, const RpSharedFloor *floor)
{
  g_autofree char *own = describe_side (self->runs[0], floor->hits[0]),
                  *other = describe_side (self->runs[1], floor->hits[1]);

  /* Translators: this run's judgement, then the other run's. */
  return g_strdup_printf (_ ("%s against %s"), own, other);
}

char *
rp_comparison_describe_gap (const RpComparison *self)
{
  guint count = self->floors->len;
  double gap = count > 0 ? g_array_index (self->floors, RpSharedFloor, count - 1).gap : NAN;

  if (isnan (gap))
    return g_strdup (count > 0 ? _ ("The gap in X-accuracy is unknown without the chart")
                               : _ ("The runs share no tile"));

  return g_strdup_printf (ngettext ("%+.2f points of X-accuracy over %u shared tile",
                                    "%+.2f points of X-accuracy over %u shared tiles", count),
                          gap * 100, count);
}
