#pragma once

#include <adwaita.h>

/* A value over the name of its term, which it explains on hover. Its property "term" takes a name
 * from rp-terms.c. The style class "large" makes the value larger. */

#define RP_TYPE_FIGURE (rp_figure_get_type ())
G_DECLARE_FINAL_TYPE (RpFigure, rp_figure, RP, FIGURE, AdwBin)

/* Frees the text. */
void rp_figure_take_value (RpFigure *self, char *text);
