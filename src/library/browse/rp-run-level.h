#pragma once

#include "library/browse/rp-opened-run.h"
#include "model/strip/rp-practice.h"

/* Has `practice` name the level that the run was played on. It borrows the run's texts. */
static inline void
rp_opened_run_name_level (const RpOpenedRun *self, RpPractice *practice)
{
  const RpMetadata *meta = &self->analysis->run->meta;
  const RpChart *chart = self->analysis->fitted;

  practice->n_floors = chart != NULL ? chart->n_floors : 0;
  if (!meta->is_official)
    practice->chart_path = self->chart_path;
  else
    practice->official_id =
      *meta->internal_level_name != '\0' ? meta->internal_level_name : meta->song_name;
}
