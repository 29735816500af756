#include "model/insight/rp-describe-progress.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/replay/rp-keys.h"

#define LEAST_SHOWN_CHANCE 0.001
/* With fewer, even a passage that has a third of them would seldom be found. */
#define ENOUGH_DEATHS 30
#define DAYS_WITHOUT_YEAR 300

char *
rp_describe_chance (double chance)
{
  g_autofree char *text = NULL;

  if (isnan (chance))
    return g_strdup (RP_UNKNOWN_MARK);
  if (chance >= 0.095 || chance <= 0)
    return g_strdup_printf (_ ("%.0f%%"), rp_percent_to_show (chance, 0));

  text = g_strdup_printf (_ ("%.1f%%"), fmax (chance, LEAST_SHOWN_CHANCE) * 100);
  return g_strconcat (chance < LEAST_SHOWN_CHANCE ? "< " : "", text, NULL);
}

char *
rp_describe_chance_range (const RpChance *chance)
{
  g_autofree char *low = rp_describe_chance (chance->low < LEAST_SHOWN_CHANCE ? 0 : chance->low),
                  *high = rp_describe_chance (fmax (chance->high, LEAST_SHOWN_CHANCE));

  /* Translators: a confidence interval, between two percentages. */
  return g_strdup_printf (_ ("Likely %s to %s"), low, high);
}

char *
rp_describe_clear_chance_basis (const RpInsight *insight)
{
  const RpChance *chance = &insight->clear_chance;
  g_autofree char *range = rp_describe_chance_range (chance), *meaning = NULL;

  if (isnan (chance->high))
    return g_strdup (_ ("The estimate needs failed runs too"));

  if (insight->first_unpassed >= 0)
    meaning =
      g_strdup_printf (_ ("no recent attempt has got past tile %d"), insight->first_unpassed);
  else if (chance->estimate < 0.5 && chance->estimate >= LEAST_SHOWN_CHANCE)
    {
      guint attempts = (guint) lround (1 / chance->estimate);

      meaning = g_strdup_printf (
        ngettext ("about one clear in %u attempt", "about one clear in %u attempts", attempts),
        attempts);
    }

  return g_strjoin (" · ", range, meaning, NULL);
}

char *
rp_describe_deaths (guint deaths, guint attempts)
{
  return g_strdup_printf (
    ngettext ("%'u of %'u attempt died here", "%'u of %'u attempts died here", attempts), deaths,
    attempts);
}

/* The most frequent first. */
char *
rp_describe_passage_causes (const RpPassage *passage)
{
  GString *text = g_string_new (NULL);
  RpPassage rest = *passage;

  rest.causes[RP_END_UNKNOWN] = 0;
  for (;;)
    {
      RpRunEndCause most = RP_END_UNKNOWN;

      for (RpRunEndCause cause = 0; cause < RP_N_END_CAUSES; cause++)
        if (rest.causes[cause] > rest.causes[most])
          most = cause;
      if (most == RP_END_UNKNOWN)
        return g_string_free (text, text->len == 0);

      g_string_append_printf (text, "%s%s\u00a0×%u", text->len > 0 ? " · " : "",
                              rp_end_cause_get_label (most), rest.causes[most]);
      rest.causes[most] = 0;
    }
}

char *
rp_describe_passage_leaning (const RpPassage *passage)
{
  double share =
    MAX (passage->n_early, passage->n_late) / fmax (passage->n_early + passage->n_late, 1);

  if (passage->leaning == 0)
    return NULL;

  return g_strdup_printf (passage->leaning < 0 ? _ ("You rush here: %.0f%% of mistakes are early")
                                               : _ ("You drag here: %.0f%% of mistakes are late"),
                          rp_percent_to_show (share, 0));
}

char *
rp_describe_passage_key (const RpPassage *passage)
{
  g_autofree char *key = passage->key != 0 ? rp_key_dup_name (passage->key) : NULL;

  return key != NULL ? g_strdup_printf (_ ("Key %s makes %.0f%% of the mistakes"), key,
                                        rp_percent_to_show (passage->key_share, 0))
                     : NULL;
}

char *
rp_describe_passage_trend (const RpPassage *passage)
{
  g_autofree char *earlier = rp_describe_chance (passage->earlier),
                  *lately = rp_describe_chance (passage->lately);

  if (passage->trend == 0)
    return g_strdup (_ ("No sure change yet"));

  /* Translators: how often attempts died in a passage at first, and how often they do now. */
  return g_strdup_printf (passage->trend < 0 ? _ ("Getting better: from %s to %s")
                                             : _ ("Getting worse: from %s to %s"),
                          earlier, lately);
}

char *
rp_describe_no_passages (const RpInsight *insight)
{
  guint deaths = insight->n_deaths;

  if (deaths == 0)
    return g_strdup (_ ("None of these attempts died."));

  return g_strdup_printf (
    deaths < ENOUGH_DEATHS
      ? ngettext ("%u death is too few to tell a hard passage from bad luck.",
                  "%u deaths are too few to tell a hard passage from bad luck.", deaths)
      : ngettext ("The %'u death does not bunch up anywhere.",
                  "The %'u deaths do not bunch up anywhere.", deaths),
    deaths);
}

char *
rp_describe_day (gint32 day)
{
  gint32 age = rp_day_from_date (g_get_real_time () / G_USEC_PER_SEC) - day;
  char *text = age == 0   ? g_strdup (_ ("Today"))
               : age == 1 ? g_strdup (_ ("Yesterday"))
               /* Translators: a format for g_date_time_format(). */
               : age > 0 && age < DAYS_WITHOUT_YEAR ? rp_day_format (day, _ ("%-d %b"))
                                                    : rp_day_format (day, _ ("%-d %b %Y"));

  return text != NULL ? text : g_strdup (RP_UNKNOWN_MARK);
}

char *
rp_describe_playing_time (double seconds)
{
  double minutes = round (seconds / 60);

  return isnan (seconds)  ? g_strdup (RP_UNKNOWN_MARK)
         : seconds < 59.5 ? g_strdup_printf (_ ("%.0f s"), seconds)
         : minutes < 60
           ? g_strdup_printf (_ ("%.0f min"), minutes)
           : g_strdup_printf (_ ("%.0f h %.0f min"), floor (minutes / 60), fmod (minutes, 60));
}

char *
rp_describe_practice (const RpDay *day)
{
  g_autofree char *attempts =
    g_strdup_printf (ngettext ("%u attempt", "%u attempts", day->attempts), day->attempts);
  g_autofree char *time = rp_describe_playing_time (day->seconds);
  g_autofree char *bests =
    day->new_bests > 0
      ? g_strdup_printf (ngettext ("%u new best", "%u new bests", day->new_bests), day->new_bests)
      : NULL;

  return g_strjoin (" · ", attempts, time, bests, NULL);
}

char *
rp_describe_day_result (const RpDay *day)
{
  if (day->clears > 0)
    return g_strdup_printf (ngettext ("%u clear", "%u clears", day->clears), day->clears);
  if (isnan (day->furthest))
    return g_strdup ("");

  /* Translators: how far into the level the day's best attempt got. */
  return g_strdup_printf (_ ("Up to %.0f%%"), rp_percent_to_show (day->furthest, 0));
}
