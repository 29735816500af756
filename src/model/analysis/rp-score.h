#pragma once

#include "model/analysis/rp-judgement.h"
#include "model/replay/rp-run.h"

/* Judgement totals and the accuracies that follow from them. */
typedef struct
{
  RpEra era;
  gboolean has_counts;
  guint counts[RP_N_JUDGEMENTS];
  double accuracy; /* fractions; NaN if unknown */
  double x_accuracy;
} RpScore;

/* From the totals that the game recorded, which are the authority. */
RpScore rp_score_for_run (const RpRun *run);

/* Computes both accuracies from `era` and `counts`. */
void rp_score_compute (RpScore *self, guint checkpoints_used);

/* How much of one hit's worth of X-accuracy a judgement loses. */
double rp_judgement_get_loss (RpJudgement judgement);

/* The percentage to print with that many decimals. A value just under 100 is not rounded up. */
double rp_percent_to_show (double fraction, int decimals);

/* The totals as a replay stores them. */
char *rp_score_to_list (const RpScore *self);

RpEra rp_era_for_build (gint64 build);

/* The build whose formulas the era has: "r148" or "r149". */
const char *rp_era_get_name (RpEra era);

/* The era's judgements, in the game's order. */
const RpJudgement *rp_era_get_judgements (RpEra era, guint *n_judgements);
