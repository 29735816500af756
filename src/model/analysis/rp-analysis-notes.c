#include "model/analysis/rp-analysis.h"

#include <glib/gi18n.h>

static char *
explain_chart (const RpAnalysis *self)
{
  if (self->chart != NULL)
    return NULL;
  if (self->fitted != NULL)
    return g_strjoin (
      " ", rp_doubt_describe (self->doubt),
      self->has_ms ? _ ("Hit times and keys are estimated.")
                   : _ ("Errors are in degrees, and hit times and keys are estimated."),
      self->has_ms ? NULL : _ ("Milliseconds need the version of the chart that was played."),
      NULL);
  if (self->has_ms)
    return g_strdup (_ ("The chart was not found, so hit times and keys are estimated."));
  if (self->run->meta.is_official)
    return g_strdup (_ (
      "Official levels have no chart file, so errors are in degrees and milliseconds are unavailable until you play this one with Reprise’s hook. Hit times and keys are estimated."));

  return g_strdup (_ (
    "The chart was not found, so errors are in degrees and milliseconds are unavailable. Hit times and keys are estimated."));
}

static char *
explain_pitch (const RpAnalysis *self)
{
  if (!rp_run_lacks_pitch (self->run))
    return NULL;

  return g_strdup (
    self->chart != NULL ? _ (
      "This replay does not store its pitch, so its speed is unknown. The milliseconds hold if it was played at the chart’s own pitch.")
                        : _ ("This replay does not store its pitch, so its speed is unknown."));
}

static char *
explain_totals (const RpAnalysis *self)
{
  guint count = rp_analysis_count_disagreements (self);

  if (self->run->n_hits == 0 && self->run->import.origin == RP_ORIGIN_TUFREPLAY)
    return g_strdup (_ ("TUFReplay kept only the totals of this run, and none of its hits."));
  if (count == 0)
    return NULL;

  return g_strdup_printf (
    ngettext (
      "%u judgement derived from the hits differs from the game’s totals, which the score follows.",
      "%u judgements derived from the hits differ from the game’s totals, which the score follows.",
      count),
    count);
}

GStrv
rp_analysis_dup_notes (const RpAnalysis *self)
{
  char *const notes[] = { explain_chart (self), explain_pitch (self), explain_totals (self),
                          self->fitted != NULL ? g_strdup (rp_chart_explain_text (self->fitted))
                                               : NULL };
  GStrv kept = g_new0 (char *, G_N_ELEMENTS (notes) + 1);

  for (guint i = 0, n_kept = 0; i < G_N_ELEMENTS (notes); i++)
    if (notes[i] != NULL)
      kept[n_kept++] = notes[i];

  return kept;
}
