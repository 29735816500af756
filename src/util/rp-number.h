#pragma once

#include <glib.h>

/* Reads a number that is not negative, as people type it: in any script's digits, with a point or a
 * comma before its fraction, and with its thousands set apart or not. Only a text such as "1,500"
 * can mean two numbers. It is a fraction if its mark is `decimal_mark`. */
gboolean rp_number_parse (const char *text, char decimal_mark, double *number);
