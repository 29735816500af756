#pragma once

#include "render/draw/rp-canvas.h"

/* Draws the keys, the error meter, the title and the score over what the canvas shows.
 * `is_separate` is for footage that Reprise did not draw, such as the game's. There is then no
 * track to show the judgements on, so the meter names them. And it gets no countdown, ending or
 * result, as it has its own. */
void rp_overlay_draw (const RpCanvas *canvas, gboolean is_separate);
