#pragma once

#include "library/core/rp-library.h"
#include "model/analysis/rp-analysis.h"

/* Finds the chart of a run: among indexed files, saved floor tables and the user's picks, and at
 * the recorded path. It remembers what it has looked up, so use one finder for one piece of work.
 * Threads may share a finder, as long as nothing else uses its library meanwhile. */

typedef struct _RpChartFinder RpChartFinder;

/* What a run says about its chart. */
typedef struct
{
  const char *level_path;
  gint32 floor_hash; /* 0 if the run has none; for YCH and TUFReplay, of its title and length */
  gint32 legacy_floor_hash;
} RpChartClue;

typedef struct
{
  RpChart *chart; /* NULL if none fits */
  RpDoubt doubt;  /* against its timing */
  char *path;     /* where it is, or was; NULL for the table of a shared run */
  char *digest;   /* of its floor table */
  char *refusal;  /* with no chart: why the likeliest file was no use, if there was one */
  gboolean is_new_link;
  gint64 search_stamp;
} RpChartMatch;

/* Without a library, only the recorded path is tried. */
RpChartFinder *rp_chart_finder_new (RpLibrary *library);
void rp_chart_finder_free (RpChartFinder *self);

RpChartClue rp_chart_clue_for_run (const RpRun *run);

gint32 rp_chart_clue_hash_title (const char *plain_song, guint n_floors);
/* The same for charts that any run fits, times and judges alike. Never 0. */
gint64 rp_chart_clue_hash_play (const RpChart *chart);

void rp_chart_finder_find (RpChartFinder *self, RpRun *run, const char *run_id,
                           RpChartMatch *match);

/* A number that changes when the candidates for this clue do. While it equals a match's
 * `search_stamp`, a new search would give that match again. */
gint64 rp_chart_finder_get_stamp (RpChartFinder *self, RpChartClue clue, gboolean linked);

/* A saved floor table. */
RpChart *rp_library_load_table (RpLibrary *self, const char *digest, GError **error);

/* Keeps the chart's floors with the user's data. Call it inside a transaction. */
void rp_chart_match_save (const RpChartMatch *match, RpLibrary *library, const char *run_id);
void rp_chart_match_clear (RpChartMatch *match);

/* Makes the file the chart of this run and of every run like it, if it fits. */
gboolean rp_library_pick_chart (RpLibrary *self, RpRun *run, const char *chart_path,
                                GError **error);

/* Links the analysis's chart to its run, and to no other run. */
gboolean rp_library_link_chart (RpLibrary *self, const RpAnalysis *analysis, const char *chart_path,
                                GError **error);

/* An official level has no file, so its floors, as the game gave them, become its runs' chart. */
gboolean rp_library_keep_official_chart (RpLibrary *self, const char *level_path, RpChart *chart,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpChartFinder, rp_chart_finder_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpChartMatch, rp_chart_match_clear)
