#pragma once

#include "library/core/rp-library.h"
#include "model/analysis/rp-run-end.h"

#define RP_ROW_HISTOGRAM_BINS 15

typedef enum
{
  RP_RUN_HAS_CHART = 1 << 0, /* whose timing is confirmed */
  RP_RUN_OFFICIAL = 1 << 1,
  RP_RUN_NO_FAIL = 1 << 2,
  RP_RUN_AUTOPLAY = 1 << 3,
  RP_RUN_EDITED = 1 << 4,
  RP_RUN_HAS_TOTALS = 1 << 5,
  RP_RUN_NEW_ERA = 1 << 6,
  RP_RUN_DOUBT_UNIT = 1 << 7,   /* times its RpDoubt */
  RP_RUN_END_UNIT = 1 << 10,    /* times its RpRunEndCause */
  RP_RUN_ORIGIN_UNIT = 1 << 13, /* times its RpOrigin */
} RpRunFlags;

G_STATIC_ASSERT (RP_N_DOUBTS *RP_RUN_DOUBT_UNIT <= RP_RUN_END_UNIT);
G_STATIC_ASSERT (RP_N_END_CAUSES *RP_RUN_END_UNIT <= RP_RUN_ORIGIN_UNIT);

static inline RpDoubt
rp_run_flags_get_doubt (RpRunFlags flags)
{
  return (guint) flags % RP_RUN_END_UNIT / RP_RUN_DOUBT_UNIT % RP_N_DOUBTS;
}

static inline RpRunEndCause
rp_run_flags_get_end (RpRunFlags flags)
{
  return (guint) flags % RP_RUN_ORIGIN_UNIT / RP_RUN_END_UNIT % RP_N_END_CAUSES;
}

static inline RpEra
rp_run_flags_get_era (RpRunFlags flags)
{
  return flags & RP_RUN_NEW_ERA ? RP_ERA_NEW : RP_ERA_OLD;
}

/* A run as the library lists it. Unknown numbers are NaN. */
typedef struct
{
  char *id;
  char *path; /* of the main copy */
  char *song; /* plain text */
  char *artist;
  char *judge_mode;
  char *chart_path;
  GStrv tags;
  gint64 date;
  double x_accuracy;
  double accuracy;
  double unstable_rate;
  double mean_ms;
  double start_progress;
  double progress;
  double rate;
  RpOutcome outcome;
  RpRunFlags flags;
  gboolean is_best;
  gboolean is_favourite;
  gboolean has_note;
  guint8 histogram[RP_ROW_HISTOGRAM_BINS]; /* of the errors, early to late; the tallest is 255 */
} RpRunRow;

/* Keys come from a search and mean nothing outside this index. NULL if the run is gone. */
RpRunRow *rp_library_get_row (RpLibrary *self, guint32 key);
/* The rows of those of `n_keys` runs that are not gone, read at one moment. */
GPtrArray *rp_library_get_rows (RpLibrary *self, const guint32 *keys, guint n_keys);
RpRunRow *rp_library_find_row (RpLibrary *self, const char *run_id);
void rp_run_row_free (RpRunRow *row);

GStrv rp_library_dup_run_ids (RpLibrary *self, GArray *keys, GError **error);
/* NULL unless the index knows the file as it is now. */
char *rp_library_dup_file_run_id (RpLibrary *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpRunRow, rp_run_row_free)
