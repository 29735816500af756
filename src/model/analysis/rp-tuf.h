#pragma once

#include "model/analysis/rp-analysis.h"

/* A clear as the community ranking TUF scores it. The base score is on its site. */

/* In the order of its form. */
typedef enum
{
  RP_TUF_TOO_EARLY,
  RP_TUF_VERY_EARLY,
  RP_TUF_EARLY_PERFECT,
  RP_TUF_PERFECT,
  RP_TUF_LATE_PERFECT,
  RP_TUF_VERY_LATE,
  RP_TUF_TOO_LATE,
  RP_N_TUF_COUNTS,
} RpTufCount;

typedef struct
{
  guint counts[RP_N_TUF_COUNTS];
  guint n_unpressed; /* auto floors and midspins that are known to be among the Perfects */
  double speed;      /* on top of the chart's own pitch */
  gboolean no_hold_tap;
} RpTufPass;

/* Fails, saying why, if the run is no clear. */
gboolean rp_tuf_pass_read (RpTufPass *self, const RpAnalysis *analysis, GError **error);

/* A fraction. Unlike X-accuracy, it is the same in every build of the game. */
double rp_tuf_pass_get_accuracy (const RpTufPass *self);
double rp_tuf_pass_get_score (const RpTufPass *self, double base);

/* As rp_number_parse(), for a number that can be a base score. */
gboolean rp_tuf_parse_base (const char *text, char decimal_mark, double *base);

/* Sentences on what the score assumes. */
GStrv rp_tuf_pass_dup_notes (const RpTufPass *self);

/* The judgement that a count is named after. */
RpJudgement rp_tuf_count_get_judgement (RpTufCount count);
