#pragma once

#include <adwaita.h>

#include "library/browse/rp-opened-run.h"

/* Starts practice of a passage with one click, at the speed that the user chose last. Its menu has
 * the speeds, and saves the passage as a chart. It is insensitive until it has a passage. */

#define RP_TYPE_PRACTISE_BUTTON (rp_practise_button_get_type ())
G_DECLARE_FINAL_TYPE (RpPractiseButton, rp_practise_button, RP, PRACTISE_BUTTON, AdwBin)

/* The passage leads from `first_floor` to `last_floor` of the level that `run` was played on. A
 * NULL run takes the passage away. */
void rp_practise_button_set_passage (RpPractiseButton *self, const RpOpenedRun *run,
                                     guint first_floor, guint last_floor);

/* What a click does, for a shortcut or a menu. */
void rp_practise (GtkWidget *asker, const RpOpenedRun *run, guint first_floor, guint last_floor);

/* The parameter of "win.practise" and "win.save-practice-chart": the chart's path or else an
 * official level's id, the level's number of floors or 0, the two floors, and the speed. */
#define RP_PRACTISE_TARGET "(aysuuud)"
