#pragma once

#include "model/analysis/rp-doubt.h"
#include "model/analysis/rp-score.h"
#include "model/analysis/rp-stats.h"
#include "model/chart/rp-chart.h"
#include "model/replay/rp-run.h"

/* What follows from a run and its chart: each hit's time, judgement and key. Immutable; may be
 * shared between threads. Unknown numbers are NaN. docs/analysis.md has the rules. */

#define RP_NO_KEY_EVENT (-1)

typedef struct
{
  double error_degrees;
  double error_ms;
  /* Chart seconds. Without a confirmed chart, this and the key are estimates. */
  double song_time;
  RpJudgementWindows windows;
  gint32 key_event; /* an index into the run's keys */
  guint8 judgement;
  guint8 advanced : 1;
  guint8 counted : 1;         /* in the statistics */
  guint8 landed : 1;          /* `counted` and `advanced`, and not a miss in no-fail mode */
  guint8 grid_move : 1;       /* in a free roam; it has no error, time or judgement */
  guint8 first_tap : 1;       /* a tap before the last on a multi-tap floor; not judged */
  guint8 off_rhythm : 1;      /* its estimated key broke the rhythm, or followed a stray press */
  guint8 key_is_doubtful : 1; /* its key may be typed text that was paired by chance */
} RpHitInfo;

typedef enum
{
  RP_OUTCOME_UNKNOWN,
  RP_OUTCOME_PARTIAL,
  RP_OUTCOME_CLEAR, /* from the first floor to the last */
} RpOutcome;

typedef struct
{
  RpKeyEvent event;
  gboolean is_played;
} RpListedKey;

/* The statistics of some consecutive hits. */
typedef struct
{
  RpStats timing; /* ms */
  RpStats landed; /* ms */
  RpStats degrees;
  RpScore score; /* from the judgements that we derive; needs the chart */
} RpSummary;

typedef struct
{
  RpRun *run;
  RpChart *fitted; /* the chart whose path the run took; may be NULL */
  RpChart *chart;  /* the same, but NULL unless its timing is confirmed */
  RpDoubt doubt;   /* why it is not */
  RpHitInfo *hits; /* one for each of the run's */
  RpScore score;   /* as the game recorded it */
  RpSummary summary;
  double rate;      /* the chart's own if the run lacks one */
  double key_shift; /* from the keys' clock to the chart's */
  gboolean has_ms;  /* errors are known in ms, from the chart or from the replay */
  RpOutcome outcome;
  double start_progress; /* fractions of the chart */
  double progress;
} RpAnalysis;

/* `chart` may be NULL; one that does not fit the run is refused. */
RpAnalysis *rp_analysis_new (RpRun *run, RpChart *chart, GError **error);

/* Checks nothing: the caller knows that the chart fits, and passes what rp_doubt_find() says. */
RpAnalysis *rp_analysis_new_full (RpRun *run, RpChart *chart, RpDoubt doubt);

/* For the index: the same without the summary, keys and estimated times. */
RpAnalysis *rp_analysis_new_with_doubt (RpRun *run, RpChart *chart, RpDoubt doubt);

static inline RpAnalysis *
rp_analysis_new_brief (RpRun *run, RpChart *chart)
{
  return rp_analysis_new_with_doubt (run, chart, RP_DOUBT_NONE);
}

/* Finds each hit's key in an analysis from the two functions above, before it is shared. Returns
 * the presses, as rp_presses_collect() does. */
GArray *rp_analysis_pair_keys (RpAnalysis *self);

RpAnalysis *rp_analysis_ref (RpAnalysis *self);
void rp_analysis_unref (RpAnalysis *self);

RpSummary rp_analysis_summarize (const RpAnalysis *self, guint first_hit, guint n_hits);

/* How many of the derived judgements the game's totals contradict; 0 without totals or a chart. */
guint rp_analysis_count_disagreements (const RpAnalysis *self);

/* The rate, or NaN if the replay does not store its pitch. */
double rp_analysis_get_known_rate (const RpAnalysis *self);

/* The virtual-key code of the key that made a hit, or 0. */
guint rp_analysis_get_key (const RpAnalysis *self, guint hit);

/* The same, but 0 for a doubtful one. */
guint rp_analysis_get_played_key (const RpAnalysis *self, guint hit);

/* A flag for each key event: whether its press surely made a hit. No other key may leave
 * Reprise, since it could be something that the player typed. */
guint8 *rp_analysis_find_played_keys (const RpAnalysis *self);
/* The key events in time order with that flag, as a GArray of RpListedKey. */
GArray *rp_analysis_list_keys (const RpAnalysis *self);

/* Whether a hit cost accuracy. Without a chart, only what the record itself proves. */
gboolean rp_analysis_is_mistake (const RpAnalysis *self, guint hit);

/* The name that the mod would give the run's file, without an extension. It needs the chart. */
char *rp_analysis_dup_file_name (const RpAnalysis *self);

/* Its last part, such as "98.77" or "49-100". */
char *rp_analysis_dup_result_name (const RpAnalysis *self);

/* Sentences on what is missing or doubtful in this analysis. */
GStrv rp_analysis_dup_notes (const RpAnalysis *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpAnalysis, rp_analysis_unref)
