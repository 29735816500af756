#pragma once

#include <glib.h>

/* Reads quantities as people type them, with a point or a comma before the decimals. */

gboolean rp_quantity_parse_decimal (const char *text, double min, double max, double *value);
/* Such as "1.5", "1.5 s" or "250ms". */
gboolean rp_quantity_parse_seconds (const char *text, double min, double max, double *seconds);
/* Such as "0.5", "0.5x" or "50%". */
gboolean rp_quantity_parse_factor (const char *text, double min, double max, double *factor);

/* Such as "10MB", "8m", "9,5 MB" or "25MiB". A megabyte is a million bytes, which is the reading
 * that passes no site's limit. */
gboolean rp_quantity_parse_bytes (const char *text, guint64 *bytes);
/* A text that is read as exactly these bytes. */
char *rp_quantity_format_bytes (guint64 bytes);
