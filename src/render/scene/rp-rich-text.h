#pragma once

#include <glib.h>

/* Pango's markup for a text with the game's rich-text tags, in one of the game's RP_N_FONTS fonts.
 * Whatever is no such tag stays text. */
char *rp_rich_text_to_markup (const char *text, guint font);
