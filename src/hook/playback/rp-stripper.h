#pragma once

#include "hook/mono/rp-patcher.h"

/* Removes effects from each chart that the game decodes, and meanwhile keeps its editor from saving
 * any. It works on what the game has parsed from the file, so the rules and their result are those
 * of `chart strip`. */

/* NULL, or no switches, turns it off. */
void rp_stripper_switch (const RpStripRequest *request);
