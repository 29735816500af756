#include "model/analysis/rp-hits-csv.h"

#include <math.h>

/* Every cell is a number or one of our own names, so none needs quoting or can be a formula. */

static void
append_number (GString *csv, const char *format, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_c (csv, ',');
  if (isfinite (value))
    g_string_append (csv, g_ascii_formatd (text, sizeof text, format, value));
}

GBytes *
rp_hits_to_csv (const RpAnalysis *analysis)
{
  GString *csv = g_string_new (
    "floor,error_deg,error_ms,song_time,judgement,key,estimated_song_time,estimated_key\n");
  gboolean exact = analysis->chart != NULL;

  for (guint i = 0; i < analysis->run->n_hits; i++)
    {
      const RpHitInfo *info = &analysis->hits[i];
      const char *judgement = rp_judgement_get_name (info->judgement);
      guint code = rp_analysis_get_played_key (analysis, i);
      double key = code != 0 ? (double) code : NAN;

      g_string_append_printf (csv, "%d", analysis->run->hits[i].floor);
      append_number (csv, "%.4f", info->error_degrees);
      append_number (csv, "%.4f", info->error_ms);
      append_number (csv, "%.6f", exact ? info->song_time : NAN);
      g_string_append_printf (csv, ",%s", judgement != NULL ? judgement : "");
      append_number (csv, "%.0f", exact ? key : NAN);
      append_number (csv, "%.6f", exact ? NAN : info->song_time);
      append_number (csv, "%.0f", exact ? NAN : key);
      g_string_append_c (csv, '\n');
    }

  return g_string_free_to_bytes (csv);
}
