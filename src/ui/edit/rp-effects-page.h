#pragma once

#include <adwaita.h>

#include "model/strip/rp-strip.h"

/* The switches that remove effects, and their presets. It emits "changed". */

#define RP_TYPE_EFFECTS_PAGE (rp_effects_page_get_type ())
G_DECLARE_FINAL_TYPE (RpEffectsPage, rp_effects_page, RP, EFFECTS_PAGE, AdwPreferencesPage)

RpStripOptions rp_effects_page_get_options (RpEffectsPage *self);
void rp_effects_page_set_options (RpEffectsPage *self, const RpStripOptions *options);
/* Shows how many of this chart's events each switch would remove. */
void rp_effects_page_show_counts (RpEffectsPage *self, const RpStrip *strip);
/* The group of the presets, for a heading. */
AdwPreferencesGroup *rp_effects_page_get_top (RpEffectsPage *self);
/* Says that the switches are for the game, and returns the one that lets its editor save. */
GtkSwitch *rp_effects_page_use_for_game (RpEffectsPage *self);
