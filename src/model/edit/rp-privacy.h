#pragma once

#include "model/analysis/rp-analysis.h"

/* What a replay can tell about its player, none of which its score depends on. */
typedef enum
{
  RP_PERSONAL_DATA_DEVICE,
  RP_PERSONAL_DATA_PATH,
  RP_PERSONAL_DATA_MODS,
  RP_PERSONAL_DATA_MICROPHONE,
  RP_PERSONAL_DATA_CURSOR,
  RP_PERSONAL_DATA_KEYS,
  RP_PERSONAL_DATA_TIMES,
  RP_PERSONAL_DATA_EXTRA,
  RP_N_PERSONAL_DATA,
} RpPersonalData;

/* In that order, and then NULL. */
extern const char *const rp_personal_data_names[];

const char *rp_personal_data_get_label (RpPersonalData what);
/* What this run holds of it, in words; NULL if nothing. */
char *rp_personal_data_describe (RpPersonalData what, const RpAnalysis *analysis);
