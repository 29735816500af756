#pragma once

#include "library/core/rp-library.h"
#include "model/analysis/rp-comparison.h"
#include "model/formats/rp-replay-file.h"

typedef struct _RpOpenedRun RpOpenedRun;

/* A replay file, read in full and joined with its chart. Immutable. */
struct _RpOpenedRun
{
  char *path;
  char *id;
  char *chart_path;    /* NULL unless a chart fits; the file itself may be gone */
  char *source_path;   /* of the run that this one was edited from, if the library has it */
  gboolean is_unsaved; /* edited, so that `path` is only its source */
  gboolean is_chart;   /* there is no replay: `path` is a chart, which plays by itself */
  RpPackaging packaging;
  RpAnalysis *analysis;
  GStrv notes;        /* sentences that the user should read */
  RpOpenedRun *rival; /* these two are NULL unless it is compared */
  RpComparison *comparison;
};

/* Finds the chart unless `chart_path` names it, in which case it must fit. `library` may be NULL.
 * Errors name the file at fault. */
RpOpenedRun *rp_opened_run_new (RpLibrary *library, const char *path, const char *chart_path,
                                GError **error);
/* The same with the player's library, if there is one: looking at a run creates none. */
RpOpenedRun *rp_opened_run_load (const char *path, const char *chart_path, GError **error);
/* The run that autoplay makes of a chart. The error names the file. */
RpOpenedRun *rp_opened_run_new_autoplay (const char *chart_path, GError **error);
/* Gives the run a rival, so call it before the run is shared. An empty path means the personal
 * best. Only that needs `library`. */
gboolean rp_opened_run_compare (RpOpenedRun *self, RpLibrary *library, const char *path,
                                GError **error);
/* `note` may be NULL. */
RpOpenedRun *rp_opened_run_new_unsaved (RpAnalysis *analysis, const char *path,
                                        const char *chart_path, const char *note);
RpOpenedRun *rp_opened_run_ref (RpOpenedRun *self);
void rp_opened_run_unref (RpOpenedRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpOpenedRun, rp_opened_run_unref)
