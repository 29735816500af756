#pragma once

#include "model/chart/rp-effects.h"

G_BEGIN_DECLS

/* These take the object that was read last. */

/* Returns FALSE if the event, on `effect->floor`, is not one of our effects. */
gboolean rp_effect_read_event (RpDialect *reader, const RpChart *chart, RpEffect *effect);
void rp_effects_read_settings (RpDialect *reader, const RpChart *chart, GArray *effects);

G_END_DECLS
