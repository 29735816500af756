#pragma once

#include "model/analysis/rp-analysis.h"

G_BEGIN_DECLS

/* What a replay can tell about its player, none of which its score depends on. */
typedef enum
{
  RP_PRIVATE_DEVICE,
  RP_PRIVATE_PATH,
  RP_PRIVATE_MODS,
  RP_PRIVATE_MICROPHONE,
  RP_PRIVATE_CURSOR,
  RP_PRIVATE_KEYS,
  RP_PRIVATE_TIMES,
  RP_PRIVATE_EXTRA,
  RP_N_PRIVATES,
} RpPrivate;

/* In that order, and then NULL. */
extern const char *const rp_private_names[];

const char *rp_private_get_label (RpPrivate what);
/* What this run holds of it, in words; NULL if nothing. */
char *rp_private_describe (RpPrivate what, const RpAnalysis *analysis);

G_END_DECLS
