#pragma once

#include <adwaita.h>

#include "model/strip/rp-strip.h"

/* The switches that remove effects, and their presets. It emits "changed". */

#define RP_TYPE_EFFECTS_PAGE (rp_effects_page_get_type ())
G_DECLARE_FINAL_TYPE (RpEffectsPage, rp_effects_page, RP, EFFECTS_PAGE, AdwPreferencesPage)

RpStripOptions rp_effects_page_get_options (RpEffectsPage *self);
void rp_effects_page_set_options (RpEffectsPage *self, const RpStripOptions *options);
/* Names the chart, and shows how many of its events each switch would remove. */
void rp_effects_page_use_for_chart (RpEffectsPage *self, const RpStrip *strip);
/* Says that the switches are for the game, and adds one for "settings.save-stripped". */
void rp_effects_page_use_for_game (RpEffectsPage *self);
