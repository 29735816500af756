#pragma once

#include "model/chart/rp-dialect.h"

/* Writes values of the game's dialect as strict JSON that the game reads alike: in the same order,
 * with numbers as they were typed where that is valid, and without exponents. */

/* Takes the reader's next value. */
void rp_strict_json_copy (GString *out, RpDialect *reader);
/* From a key, or from the inside of a string. */
void rp_strict_json_copy_text (GString *out, RpSpan inside);
void rp_strict_json_add_string (GString *out, const char *text);
