#pragma once

#include "model/timeline/rp-tally.h"
#include "render/overlay/rp-brush.h"
#include "render/overlay/rp-key-plan.h"
#include "render/overlay/rp-overlay.h"

/* What the parts show. */
typedef struct
{
  RpScene *scene;
  gboolean is_separate;
  RpTally *tally;
  RpKeyPlan keys;
  char *cause_of_death; /* may be NULL */

  double time;
  guint n_hits; /* how many of the series' points have passed */
} RpMoment;

/* Real seconds since a chart time. */
static inline double
rp_moment_get_age (const RpMoment *self, double time)
{
  return (self->time - time) / self->scene->rate;
}

/* In autoplay, no hit has an error or a score that means anything. */
static inline gboolean
rp_moment_is_played (const RpMoment *self)
{
  const RpSeries *series = self->scene->series;

  return series->totals[series->n_points].n_counted > 0;
}

typedef struct
{
  RpSceneParts switches; /* any of which hides it */
  /* Its size in the layout's lengths, which is the same all through a run. It is nothing if the run
   * gives it nothing to show. `stretch` multiplies the width. */
  RpVector (*measure) (const RpMoment *moment, const RpBrush *brush, double stretch);
  void (*draw) (const RpMoment *moment, RpBrush *brush);
} RpPartKind;

/* rp-key-viewer.c */
extern const RpPartKind rp_key_viewer_part;
/* rp-meter.c */
extern const RpPartKind rp_meter_part;
/* rp-readouts.c */
extern const RpPartKind rp_kps_part, rp_judgements_part, rp_combo_part, rp_accuracy_part,
  rp_progress_part, rp_bpm_part, rp_title_part;

/* rp-cards.c: the countdown, the ending and the result. `words` has a bare panel. Both brushes are
 * for the whole picture. */
double rp_cards_find_unit (const RpCanvas *canvas);
/* In pixels, with the words above it. It is empty while the ending is not shown. */
cairo_rectangle_t rp_cards_find_result (const RpMoment *moment, const RpBrush *card);
void rp_cards_draw (const RpMoment *moment, const RpDrawList *list, RpBrush *words, RpBrush *card);

/* rp-result-card.c */
RpStamp rp_result_card_get_stamp (const RpAnalysis *analysis);
#define RP_RESULT_CARD_WIDTH 840
