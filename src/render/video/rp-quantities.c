#include "render/video/rp-quantities.h"

#include <math.h>
#include <string.h>

/* A number below this lacks its unit, more likely than not. */
#define LEAST_BYTES 1000
#define MOST_BYTES 1e15
#define MEBIBYTE (1 << 20)

typedef struct
{
  const char *names; /* in lower case, each between two "|" */
  double factor;
} Unit;

/* `units` end with an empty one. */
static gboolean
parse (const char *text, const Unit *units, double min, double max, double *value)
{
  g_autofree char *plain = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autofree char *dotted = g_strdelimit (g_utf8_strdown (plain, -1), ",", '.');
  char *end;
  double number = g_ascii_strtod (dotted, &end);
  g_autofree char *name = g_strdup_printf ("|%s|", end + strspn (end, " "));

  for (const Unit *unit = units; end != dotted && unit->names != NULL; unit++)
    if (strstr (unit->names, name) != NULL)
      {
        *value = number * unit->factor;
        return *value >= min && *value <= max;
      }

  return FALSE;
}

gboolean
rp_quantity_parse_decimal (const char *text, double min, double max, double *value)
{
  return parse (text, (const Unit[]){ { "||", 1 }, { 0 } }, min, max, value);
}

gboolean
rp_quantity_parse_seconds (const char *text, double min, double max, double *seconds)
{
  return parse (text, (const Unit[]){ { "||s|", 1 }, { "|ms|", 0.001 }, { 0 } }, min, max, seconds);
}

gboolean
rp_quantity_parse_factor (const char *text, double min, double max, double *factor)
{
  return parse (text, (const Unit[]){ { "||x|×|", 1 }, { "|%|", 0.01 }, { 0 } }, min, max, factor);
}

gboolean
rp_quantity_parse_bytes (const char *text, guint64 *bytes)
{
  static const Unit units[] = {
    { "||b|", 1 },           { "|k|kb|ko|кб|", 1e3 },
    { "|m|mb|mo|мб|", 1e6 }, { "|g|gb|go|гб|", 1e9 },
    { "|ki|kib|", 1 << 10 }, { "|mi|mib|", MEBIBYTE },
    { "|gi|gib|", 1 << 30 }, { 0 },
  };
  double value;

  if (!parse (text, units, LEAST_BYTES, MOST_BYTES, &value))
    return FALSE;

  *bytes = (guint64) round (value);
  return TRUE;
}

char *
rp_quantity_format_bytes (guint64 bytes)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (bytes % MEBIBYTE == 0)
    return g_strdup_printf ("%" G_GUINT64_FORMAT " MiB", bytes / MEBIBYTE);

  return g_strconcat (g_ascii_formatd (number, sizeof number, "%.15g", (double) bytes / 1e6), " MB",
                      NULL);
}
