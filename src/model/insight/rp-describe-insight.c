#include "model/insight/rp-describe-insight.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/replay/rp-keys.h"

char *
rp_describe_finding_subject (const RpFinding *finding)
{
  g_autofree char *key = finding->kind == RP_FINDING_KEY ? rp_key_dup_name (finding->first) : NULL;

  return key != NULL ? g_strdup_printf (_ ("Key %s"), key)
                     : rp_describe_tiles ((int) finding->first, (int) finding->last);
}

char *
rp_describe_finding (const RpFinding *finding)
{
  double amount = finding->amount;

  switch (finding->kind)
    {
    case RP_FINDING_MISTAKES:
      return g_strdup_printf (_ ("%.0f%% of the attempts that get here make a mistake"),
                              rp_percent_to_show (amount, 0));
    case RP_FINDING_DRIFT:
      return g_strdup_printf (amount > 0 ? _ ("%.0f ms later than the rest of the run")
                                         : _ ("%.0f ms earlier than the rest of the run"),
                              fabs (amount));
    case RP_FINDING_KEY:
      return g_strdup_printf (amount > 0 ? _ ("%.0f ms later than the other keys")
                                         : _ ("%.0f ms earlier than the other keys"),
                              fabs (amount));
    case RP_FINDING_COST:
    default:
      return g_strdup_printf (_ ("Costs %.2f points of X-accuracy"), amount * 100);
    }
}

static char *
describe_mean (const RpMoments *errors, double spread)
{
  g_autofree char *mean = rp_describe_signed_ms (rp_moments_get_mean (errors));

  return isnan (spread) ? g_steal_pointer (&mean) : g_strdup_printf ("%s ± %.1f", mean, spread);
}

char *
rp_describe_floor_insight (const RpInsight *insight, guint index)
{
  const RpFloorInsight *floor = &g_array_index (insight->floors, RpFloorInsight, index);
  g_autofree char *tile = rp_describe_tiles ((int) index, (int) index);
  g_autofree char *attempts =
    g_strdup_printf (ngettext ("%u attempt", "%u attempts", floor->attempts), floor->attempts);
  g_autofree char *stops =
    g_strdup_printf (ngettext ("%u stop", "%u stops", floor->stops), floor->stops);
  g_autofree char *mistakes =
    g_strdup_printf (ngettext ("%u mistake", "%u mistakes", floor->mistakes), floor->mistakes);
  g_autofree char *mean =
    floor->errors.n > 0
      ? describe_mean (&floor->errors, rp_moments_get_standard_error (&floor->errors))
      : NULL;

  return g_strjoin (" · ", tile, attempts, stops, mistakes, mean, NULL);
}

char *
rp_describe_key_insight (const RpKeyInsight *key)
{
  g_autofree char *presses =
    g_strdup_printf (ngettext ("%'u press", "%'u presses", key->presses), key->presses);
  g_autofree char *bias = rp_describe_signed_ms (rp_moments_get_mean (&key->errors));
  g_autofree char *spread = rp_describe_ms (rp_moments_get_sigma (&key->errors));
  g_autofree char *hold = rp_describe_ms (rp_moments_get_mean (&key->holds));
  g_autofree char *figures =
    g_strdup_printf (_ ("bias %s, spread %s, held for %s"), bias, spread, hold);
  g_autofree char *chatters =
    key->chatters > 0 ? g_strdup_printf (
      ngettext ("%u press so soon after the last that the switch may be chattering",
                "%u presses so soon after the last that the switch may be chattering",
                key->chatters),
      key->chatters)
                      : NULL;

  return g_strjoin (" · ", presses, figures, chatters, NULL);
}

char *
rp_describe_key_matches (const RpInsight *insight)
{
  return g_strdup_printf (_ ("Hits matched to a key: %'u of %'u"), insight->n_matched,
                          insight->n_pressed);
}

char *
rp_describe_offset (const RpOffset *offset)
{
  if (offset->is_advised)
    return g_strdup_printf (offset->median_ms > 0 ? _ ("Your median hit is %.1f ms late")
                                                  : _ ("Your median hit is %.1f ms early"),
                            fabs (offset->median_ms));

  return g_strdup (offset->low_ms <= 0 && offset->high_ms >= 0
                     ? _ ("No offset stands out")
                     : _ ("Too few timed hits or runs to advise on an offset"));
}

char *
rp_describe_offset_basis (const RpOffset *offset)
{
  g_autofree char *runs =
    g_strdup_printf (ngettext ("%u recent run", "%u recent runs", offset->n_runs), offset->n_runs);
  g_autofree char *hits =
    g_strdup_printf (ngettext ("%'u hit", "%'u hits", offset->n_hits), offset->n_hits);
  g_autofree char *interval = isnan (offset->low_ms)
                                ? NULL
                                : g_strdup_printf (_ ("99%% interval from %+.1f to %+.1f ms"),
                                                   offset->low_ms, offset->high_ms);

  return g_strjoin (" · ", runs, hits, interval, NULL);
}

const char *
rp_describe_only_clears (void)
{
  return _ (
    "These are all clears, so they cannot show where runs stop. To keep failed runs, have SpectreReplay save on failing (FailSave), and switch off CompleteSave and DontSaveWhenMiss; or record with Reprise’s hook.");
}
