#include "model/analysis/rp-describe.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-edit-mark.h"
#include "model/replay/rp-keys.h"
#include "util/rp-date.h"
#include "util/rp-text.h"

#define DESCRIBE(format, value)                                                                    \
  (isfinite (value) ? g_strdup_printf (format, value) : g_strdup (RP_UNKNOWN_MARK))

char *
rp_describe_percent (double fraction)
{
  return DESCRIBE (_ ("%.2f%%"), rp_percent_to_show (fraction, 2));
}

const char *
rp_describe_formula (RpEra era)
{
  return era == RP_ERA_OLD ? _ ("Scored as in game builds up to r148")
                           : _ ("Scored as in game builds from r149");
}

char *
rp_describe_whole (double value)
{
  /* Printing an integer is several times as quick. */
  if (value >= 1 && value <= G_MAXINT && value == floor (value))
    return g_strdup_printf ("%d", (int) value);

  return DESCRIBE ("%.0f", value);
}

char *
rp_describe_ms (double ms)
{
  return DESCRIBE (_ ("%.1f ms"), ms);
}

char *
rp_describe_signed_ms (double ms)
{
  return DESCRIBE (_ ("%+.1f ms"), ms);
}

char *
rp_describe_degrees (double degrees)
{
  return DESCRIBE ("%.1f°", degrees);
}

char *
rp_describe_signed_degrees (double degrees)
{
  return DESCRIBE ("%+.1f°", degrees);
}

char *
rp_describe_rate (double rate)
{
  return DESCRIBE ("%.3g×", rate);
}

char *
rp_describe_progress (RpOutcome outcome, double start_progress, double progress)
{
  double percent = rp_percent_to_show (progress, 0);

  if (outcome == RP_OUTCOME_UNKNOWN)
    return g_strdup (RP_UNKNOWN_MARK);
  if (outcome == RP_OUTCOME_CLEAR)
    return g_strdup (C_ ("a run that reached the end", "Clear"));
  if (start_progress > 0)
    return g_strdup_printf (_ ("%.0f–%.0f%%"), rp_percent_to_show (start_progress, 0), percent);

  return g_strdup_printf (_ ("%.0f%%"), percent);
}

char *
rp_describe_conditions (const char *judge_mode, double rate, gboolean no_fail, gboolean autoplay,
                        gboolean edited)
{
  GString *text = g_string_new (rp_judge_mode_get_label (judge_mode));
  g_autofree char *rate_text = rp_describe_rate (rate);

  if (isnan (rate))
    g_string_append_printf (text, " · %s", _ ("Unknown speed"));
  else if (rate != 1)
    g_string_append_printf (text, " · %s", rate_text);
  if (no_fail)
    g_string_append_printf (text, " · %s", _ ("No-fail"));
  if (autoplay)
    g_string_append_printf (text, " · %s", _ ("Autoplay"));
  if (edited)
    g_string_append_printf (text, " · %s", _ ("Edited"));

  return g_string_free (text, FALSE);
}

char *
rp_describe_run_conditions (const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;

  return rp_describe_conditions (run->meta.judge_mode, rp_analysis_get_known_rate (analysis),
                                 run->meta.no_fail, rp_run_is_autoplay (run),
                                 rp_run_is_edited (run));
}

char *
rp_describe_tiles (int first_floor, int last_floor)
{
  return first_floor == last_floor
           ? g_strdup_printf (_ ("Tile %.0f"), (double) first_floor)
           : g_strdup_printf (_ ("Tiles %.0f–%.0f"), (double) first_floor, (double) last_floor);
}

char *
rp_describe_tile (const RpAnalysis *analysis, guint hit)
{
  return rp_describe_tiles (analysis->run->hits[hit].floor, analysis->run->hits[hit].floor);
}

static char *
mark_if_estimated (const RpAnalysis *analysis, char *owned_text)
{
  g_autofree char *text = owned_text;

  return analysis->chart == NULL && !g_str_equal (text, RP_UNKNOWN_MARK)
           ? g_strconcat ("≈ ", text, NULL)
           : g_steal_pointer (&text);
}

char *
rp_describe_hit_time (const RpAnalysis *analysis, guint hit)
{
  return mark_if_estimated (analysis, rp_describe_time (analysis->hits[hit].song_time, 3));
}

char *
rp_describe_hit_key (const RpAnalysis *analysis, guint hit)
{
  guint key = rp_analysis_get_key (analysis, hit);

  return key != 0 ? mark_if_estimated (analysis, rp_key_dup_name (key))
                  : g_strdup (RP_UNKNOWN_MARK);
}

char *
rp_describe_hit_judgement (const RpAnalysis *analysis, guint hit)
{
  const RpHitInfo *info = &analysis->hits[hit];

  if (info->judgement != RP_JUDGEMENT_UNKNOWN)
    return g_strdup (rp_judgement_get_label (info->judgement));

  if (info->grid_move)
    return g_strdup (_ ("Free roam move"));

  return g_strdup (info->advanced ? RP_UNKNOWN_MARK : _ ("Did not advance"));
}

char *
rp_describe_time (double seconds, guint decimals)
{
  double unit = pow (10, decimals);
  double rounded = round (fabs (seconds) * unit) / unit;

  if (!isfinite (rounded))
    return g_strdup (RP_UNKNOWN_MARK);

  return g_strdup_printf ("%s%.0f:%0*.*f", seconds < 0 && rounded > 0 ? "-" : "",
                          floor (rounded / 60), decimals > 0 ? (int) decimals + 3 : 2,
                          (int) decimals, fmod (rounded, 60));
}

char *
rp_describe_date (gint64 date)
{
  g_autoptr (GDateTime) local = date != RP_TIME_UNKNOWN ? rp_date_new_local (date) : NULL;

  return local != NULL ? g_date_time_format (local, "%Y-%m-%d %H:%M") : g_strdup (RP_UNKNOWN_MARK);
}

char *
rp_describe_song (const char *rich_title)
{
  g_autofree char *title = rp_text_strip_rich (rich_title);

  return g_strdup (*title != '\0' ? title : _ ("Untitled"));
}

char *
rp_describe_artist (const char *rich_artist)
{
  g_autofree char *artist = rp_text_strip_rich (rich_artist);

  if (g_str_equal (artist, "OfficialLevel"))
    return g_strdup (_ ("Official level"));

  return g_strdup (*artist != '\0' ? artist : _ ("Unknown artist"));
}

char *
rp_describe_recent_date (gint64 date)
{
  g_autoptr (GDateTime) then = date != RP_TIME_UNKNOWN ? rp_date_new_local (date) : NULL;
  g_autoptr (GDateTime) now = rp_date_new_local (g_get_real_time () / G_TIME_SPAN_SECOND);
  int days_ago;

  if (then == NULL)
    return g_strdup (RP_UNKNOWN_MARK);

  /* Translators: these four are formats for g_date_time_format(). */
  if (g_date_time_get_year (then) != g_date_time_get_year (now))
    return g_date_time_format (then, _ ("%-d %b %Y"));

  days_ago = g_date_time_get_day_of_year (now) - g_date_time_get_day_of_year (then);
  return g_date_time_format (then, days_ago == 0   ? _ ("Today %H:%M")
                                   : days_ago == 1 ? _ ("Yesterday %H:%M")
                                                   : _ ("%-d %b %H:%M"));
}

char *
rp_describe_time_left (double fraction, GTimeSpan elapsed)
{
  guint seconds;

  /* Any sooner, a guess would mostly measure the start-up. */
  if (elapsed < 2 * G_TIME_SPAN_SECOND || fraction < 0.0001)
    return NULL;

  seconds = (guint) ceil ((double) elapsed / G_TIME_SPAN_SECOND * MAX (1 - fraction, 0) / fraction);
  return g_strdup_printf (_ ("%.0f%%, about %u:%02u left"), rp_percent_to_show (fraction, 0),
                          seconds / 60, seconds % 60);
}
