#pragma once

#include "library/browse/rp-opened-run.h"
#include "model/insight/rp-insight.h"

/* Groups the library's runs by their chart or official level. No replay is read. */

/* The number that stands for a level, from a chart's id or an official level's. Never 0. */
gint64 rp_level_key (const char *id);

typedef struct
{
  gint64 key;
  char *song;
  char *artist;
  char *charter;  /* empty if it is unknown */
  char *path;     /* NULL unless its chart is in the library's folders */
  guint n_floors; /* 0 without a path */
  guint n_runs;
  guint n_clears;
  double best_x_accuracy; /* of the clears */
  gint64 date;            /* of the latest */
} RpLevelRow;

/* Of RpLevelRow: the latest played first, and then the charts without runs, by title. Words match
 * the charter too. With a term on runs, such as a tag, it lists the levels of the runs that match.
 */
GArray *rp_library_search_levels (RpLibrary *self, const char *query, GError **error);

/* A file of the level's chart in the library's folders, or NULL. */
char *rp_library_dup_chart_path (RpLibrary *self, gint64 level);

/* The runs of a level that have the same speed, judge mode and no-fail setting. */
typedef struct
{
  gint64 key;
  char *conditions; /* in words */
  char *judge_mode;
  double rate;
  gboolean no_fail;
  RpDoubt doubt; /* against the chart's timing, for each of its runs */
  guint n_runs;
} RpRunGroup;

typedef struct
{
  GArray *groups; /* of RpRunGroup, the largest first; may be empty */
  guint group;
  RpInsight *insight; /* of that one */
  /* Its best run, or else its furthest, as the index has it; without runs, autoplay or NULL. */
  RpOpenedRun *shown;
  /* For each passage, the path of the latest attempt that ended with a death in it, or NULL. */
  GPtrArray *last_deaths;
  gint64 stamp; /* differs whenever anything above would */
} RpLevelReport;

/* If the level has no such `group`, its largest is used. Returns NULL without an error if nothing
 * has changed since the report whose stamp is `known_stamp`. */
RpLevelReport *rp_library_report_level (RpLibrary *self, gint64 level, gint64 group,
                                        gint64 known_stamp, GError **error);
/* Sentences on what the figures cannot show. */
GStrv rp_level_report_dup_notes (const RpLevelReport *self);
void rp_level_report_free (RpLevelReport *self);

/* The level and the group that a run would be counted in. */
void rp_analysis_identify (const RpAnalysis *analysis, gint64 *level, gint64 *group);

/* The chart's level. If that has no runs, the level of the earlier version that was last played
 * from the same file. */
gint64 rp_library_find_level (RpLibrary *self, const RpChart *chart, const char *path);

/* The path of the best run that was played like this one, other than itself. */
char *rp_library_find_rival (RpLibrary *self, const RpOpenedRun *run, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpLevelReport, rp_level_report_free)
