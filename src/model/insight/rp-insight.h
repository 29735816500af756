#pragma once

#include "model/analysis/rp-analysis.h"

/* Sums up the attempts at one chart that have the same speed, judge mode and no-fail setting.
 * Immutable once it is finished. Errors are those of landed hits, in ms. docs/analysis.md has the
 * rules. */

/* Drift is looked for in stretches of this many floors. */
#define RP_STRETCH_FLOORS 8

typedef struct
{
  gint64 date;
  gint32 start_floor;
  gint32 end_floor;
  double x_accuracy;
  double unstable_rate;
  double progress;
  guint n_landed;
  double median_ms;
  double sigma_ms;
  gboolean is_clear;
  gboolean was_best; /* when it was played */
} RpAttempt;

typedef struct
{
  guint attempts; /* that stood on it */
  guint stops;
  guint mistakes; /* attempts with at least one here */
  float window;   /* Pure's, or 0 */
  double loss;    /* in all, counted in hits */
  RpMoments errors;
} RpFloorInsight;

typedef struct
{
  guint code;
  guint presses;
  guint chatters;
  RpMoments errors;
  RpMoments holds; /* real ms */
  RpMoments lags;  /* a value for each run: this key's mean error minus the other keys' */
} RpKeyInsight;

typedef enum
{
  RP_FINDING_STOPS, /* `amount` is a share of the attempts */
  RP_FINDING_MISTAKES,
  RP_FINDING_DRIFT, /* ms against the rest of each run */
  RP_FINDING_KEY,   /* ms against the other keys */
  RP_FINDING_COST,  /* X-accuracy for each attempt */
} RpFindingKind;

typedef struct
{
  RpFindingKind kind;
  guint first; /* a floor being left, or a key's code */
  guint last;
  double amount;
  double strength; /* ranks those of a list */
} RpFinding;

typedef struct
{
  guint n_runs;
  guint n_hits;
  double median_ms;
  double low_ms; /* NaN under two runs */
  double high_ms;
  gboolean is_advised;
} RpOffset;

typedef struct
{
  RpChart *chart;    /* may be NULL */
  GArray *attempts;  /* of RpAttempt, the oldest first */
  int best;          /* an index into those, or -1 */
  GArray *floors;    /* of RpFloorInsight */
  GArray *stretches; /* of RpMoments: each run adds its mean error there minus its overall mean */
  GArray *keys;      /* of RpKeyInsight, the most used first */
  guint n_pressed;   /* hits that needed a key */
  guint n_matched;

  /* Of RpFinding, the strongest first. The first three hold only what chance does not explain. */
  GArray *hard_floors;
  GArray *drifts;
  GArray *odd_keys;
  GArray *costly_sections;
  RpOffset offset;
} RpInsight;

/* It covers the chart's floors, or `n_floors` floors if `chart` is NULL. */
RpInsight *rp_insight_new (RpChart *chart, guint n_floors);
RpInsight *rp_insight_ref (RpInsight *self);
void rp_insight_unref (RpInsight *self);

/* `presses` are from rp_analysis_pair_keys(). */
void rp_insight_add (RpInsight *self, const RpAnalysis *analysis, const GArray *presses);
/* Adds another of the same size, whose attempts are all later. */
void rp_insight_merge (RpInsight *self, const RpInsight *later);
void rp_insight_finish (RpInsight *self);

/* Whether every attempt is a clear, which suggests that the mod saves no failed runs. */
gboolean rp_insight_has_only_clears (const RpInsight *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpInsight, rp_insight_unref)
