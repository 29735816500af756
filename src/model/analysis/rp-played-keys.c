#include "model/analysis/rp-analysis-private.h"

#include "model/replay/rp-keys.h"

/* A replay holds every key that was pressed during the run, text typed in another window included,
 * and any pairing can give such a key a hit by chance. A key that plays differs in that most of its
 * presses have hits. */

#define FEWEST_HITS 3
#define FEWEST_ESTIMATED_HITS 6
/* An estimate can follow typing for a while, so there a key must also play in most parts of the
 * run.
 */
#define N_PARTS 8
/* With presses for fewer hits than one in so many, the run was played on something unrecorded. */
#define HITS_PER_PRESS 4
/* Seconds before the first hit and after the last. Countdown taps lie outside it. */
#define MARGIN 0.25
/* Real seconds. A key stays lit this long, so that it shows in a frame of any video. */
#define SHORTEST_LIGHT (1 / 24.0)
/* Chart seconds that make up for rounding, when a time goes from one clock to the other. */
#define SLACK 1e-7

typedef struct
{
  guint n_presses; /* while the hits were made */
  guint n_hits;
  guint n_parts;
  guint next_part; /* the first that it has not been seen in */
} KeyUse;

static gboolean
plays_regularly (const RpAnalysis *analysis, const KeyUse *use)
{
  gboolean is_frequent = analysis->chart != NULL
                           ? use->n_hits >= FEWEST_HITS
                           : use->n_hits >= FEWEST_ESTIMATED_HITS && 2 * use->n_parts > N_PARTS;

  return is_frequent && 2 * use->n_hits > use->n_presses;
}

/* Returns whether enough hits have a press for the pairing to mean anything. */
static gboolean
count_uses (const RpAnalysis *analysis, GArray *presses, KeyUse *uses)
{
  const RpRun *run = analysis->run;
  double first = INFINITY, last = -INFINITY;
  guint64 n_needed = 0, n_paired = 0;

  for (guint i = 0; i < run->n_hits; i++)
    {
      const RpHitInfo *info = &analysis->hits[i];
      const RpKeyEvent *key =
        info->key_event != RP_NO_KEY_EVENT ? &run->keys[info->key_event] : NULL;
      guint part = (guint64) i * N_PARTS / run->n_hits;

      n_needed += rp_hit_needs_press (&run->hits[i]);
      if (key == NULL)
        continue;

      n_paired += !info->off_rhythm;
      uses[key->code].n_parts += part >= uses[key->code].next_part;
      uses[key->code].next_part = part + 1;
      uses[key->code].n_hits += key->pressed && !info->off_rhythm;
      first = fmin (first, key->song_time);
      last = fmax (last, key->song_time);
    }

  for (guint i = 0; i < presses->len; i++)
    {
      const RpPress *press = &g_array_index (presses, RpPress, i);

      uses[press->code].n_presses += press->down >= first - MARGIN && press->down <= last + MARGIN;
    }

  return n_paired * HITS_PER_PRESS >= n_needed;
}

void
rp_pair_keys_doubt (RpAnalysis *analysis, GArray *presses)
{
  g_autofree KeyUse *uses = NULL;
  gboolean is_meaningful, trusts_rare_keys = analysis->chart != NULL;
  guint n_codes = 1;

  for (guint i = 0; i < presses->len; i++)
    n_codes = MAX (n_codes, g_array_index (presses, RpPress, i).code + 1U);

  uses = g_new0 (KeyUse, n_codes);
  is_meaningful = count_uses (analysis, presses, uses);

  /* Exact times vouch for a key that is seldom used, unless there is a sign of typing. */
  for (guint code = 0; code < n_codes; code++)
    if (uses[code].n_presses > 0 && uses[code].n_hits == 0 && rp_key_is_character (code))
      trusts_rare_keys = FALSE;

  for (guint i = 0; i < analysis->run->n_hits; i++)
    analysis->hits[i].key_is_doubtful =
      !is_meaningful
      || !(trusts_rare_keys
           || plays_regularly (analysis, &uses[rp_analysis_get_key (analysis, i)]));
}

guint
rp_analysis_get_played_key (const RpAnalysis *self, guint hit)
{
  return self->hits[hit].key_is_doubtful ? 0 : rp_analysis_get_key (self, hit);
}

guint8 *
rp_analysis_find_played_keys (const RpAnalysis *self)
{
  g_autoptr (GArray) presses = rp_presses_collect (self->run);
  guint8 *is_played = g_new0 (guint8, self->run->n_keys + 1);

  for (guint i = 0; i < self->run->n_hits; i++)
    if (rp_analysis_get_played_key (self, i) != 0)
      is_played[self->hits[i].key_event] = TRUE;

  for (guint i = 0; i < presses->len; i++)
    {
      const RpPress *press = &g_array_index (presses, RpPress, i);

      if (press->up_event >= 0)
        is_played[press->down_event] = is_played[press->up_event] =
          is_played[press->down_event] || is_played[press->up_event];
    }

  return is_played;
}

static int
compare_downs (gconstpointer a, gconstpointer b)
{
  double first = ((const RpPress *) a)->down, second = ((const RpPress *) b)->down;

  return (first > second) - (first < second);
}

/* The game polls keys, so it stamps a press at the end of its frame, after the hit that it made. A
 * Hold's hit is made by a release, when its key is just up. */
GArray *
rp_presses_collect_played (const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  g_autoptr (GArray) presses = rp_presses_collect (run);
  g_autofree guint *hit_of_event = g_new0 (guint, run->n_keys + 1); /* counted from 1 */
  GArray *played = g_array_sized_new (FALSE, FALSE, sizeof (RpPress), presses->len + 1);
  double shortest = SHORTEST_LIGHT * (isfinite (analysis->rate) ? analysis->rate : 1);

  for (guint i = 0; i < run->n_hits; i++)
    if (rp_analysis_get_played_key (analysis, i) != 0)
      hit_of_event[analysis->hits[i].key_event] = i + 1;

  for (guint i = 0; i < presses->len; i++)
    {
      RpPress press = g_array_index (presses, RpPress, i);
      guint by_down = hit_of_event[press.down_event];
      guint by_up = press.up_event >= 0 ? hit_of_event[press.up_event] : 0;
      double first, last;

      if (by_down == 0 && by_up == 0)
        continue;

      first = analysis->hits[(by_down > 0 ? by_down : by_up) - 1].song_time - analysis->key_shift;
      last = analysis->hits[MAX (by_down, by_up) - 1].song_time - analysis->key_shift;
      press.down = fmin (press.down, first - SLACK);
      press.up = fmax (fmax (press.up, last + SLACK), press.down + shortest);
      g_array_append_val (played, press);
    }

  g_array_sort (played, compare_downs);
  return played;
}

GArray *
rp_analysis_list_keys (const RpAnalysis *self)
{
  GArray *keys = g_array_sized_new (FALSE, FALSE, sizeof (RpListedKey), self->run->n_keys + 1);
  g_autofree guint8 *is_played = rp_analysis_find_played_keys (self);

  for (guint i = 0; i < self->run->n_keys; i++)
    g_array_append_vals (keys, &(RpListedKey){ self->run->keys[i], is_played[i] }, 1);

  g_array_sort (keys, rp_key_event_compare);
  return keys;
}
