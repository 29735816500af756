#pragma once

#include "model/insight/rp-survival.h"

/* Sums up the attempts at one chart that have the same speed, judge mode and no-fail setting.
 * Immutable once it is finished. Errors are those of landed hits, in ms. docs/analysis.md has the
 * rules. */

/* Drift is looked for in stretches of this many floors. */
#define RP_STRETCH_FLOORS 8
/* The chance of a clear judges each floor by so many of the latest attempts that tried it. */
#define RP_CLEAR_CHANCE_TRIES 100

/* A day is a local date, counted from 1 January 1970. */
#define RP_DAY_UNKNOWN G_MININT32

gint32 rp_day_from_date (gint64 date);
/* As g_date_time_format() does. */
char *rp_day_format (gint32 day, const char *format);

typedef struct
{
  gint64 date;
  gint32 day;
  double seconds; /* real ones; NaN if unknown */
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
  guint deaths;   /* lives lost on it */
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
  RP_FINDING_MISTAKES, /* `amount` is a share of the attempts */
  RP_FINDING_DRIFT,    /* ms against the rest of each run */
  RP_FINDING_KEY,      /* ms against the other keys */
  RP_FINDING_COST,     /* X-accuracy for each attempt */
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
  gint32 day;
  guint attempts;
  guint deaths;
} RpPassageDay;

/* Some floors on which attempts die far more often than on those around them. */
typedef struct
{
  guint first_floor; /* both are floors being left */
  guint last_floor;
  guint attempts; /* that died in it or got through */
  guint stops;
  guint deaths; /* without attempts that were quit, and with the lives lost in no-fail mode */
  guint causes[RP_N_END_CAUSES];
  RpChance chance; /* of dying in it, once there */

  GArray *days;   /* of RpPassageDay, the oldest first */
  double earlier; /* the share of deaths in each half of its attempts */
  double lately;
  int trend; /* -1 if they have surely got fewer, 1 if more, or 0 */

  guint n_early; /* mistakes */
  guint n_late;
  int leaning; /* -1 if most are surely early, 1 if late, or 0 */
  double mean_ms;
  guint key; /* that surely makes most of them, or 0 */
  double key_share;
} RpPassage;

typedef struct
{
  gint32 day;
  /* These two include `other_attempts`, which had another speed or mode. */
  guint attempts;
  double seconds;
  guint other_attempts;
  guint clears;
  guint new_bests;
  double furthest; /* the most progress from the start, or NaN */
} RpDay;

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
  GArray *lives; /* of RpLife, the oldest first */
  GArray *slips; /* private */

  GArray *days;     /* of RpDay, the oldest first */
  GArray *passages; /* of RpPassage, the worst first */
  guint n_deaths;
  RpChance clear_chance; /* of one attempt from the start */
  int first_unpassed; /* a floor that no recent attempt left, so that it has no estimate; or -1 */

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
/* A run of the level at another speed or in another mode, which counts only as practice on its day.
 * It is not passed on by a merge. */
void rp_insight_add_other_run (RpInsight *self, const RpRun *run);
/* Adds another of the same size, whose attempts are all later. */
void rp_insight_merge (RpInsight *self, const RpInsight *later);
void rp_insight_finish (RpInsight *self);

/* Whether every attempt is a clear, which suggests that the mod saves no failed runs. */
gboolean rp_insight_has_only_clears (const RpInsight *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpInsight, rp_insight_unref)
