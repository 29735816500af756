#include "model/analysis/rp-presses.h"

#include <math.h>

#include "model/replay/rp-keys.h"
#include "util/rp-bisect.h"

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  const RpKeyEvent *keys = data;

  return rp_key_event_compare (&keys[*(const gint32 *) a], &keys[*(const gint32 *) b]);
}

GArray *
rp_presses_collect (const RpRun *run)
{
  g_autofree gint32 *order = g_new (gint32, run->n_keys + 1);
  g_autofree guint *held = NULL; /* for each code, its open press counted from 1 */
  GArray *presses = g_array_sized_new (FALSE, FALSE, sizeof (RpPress), run->n_keys / 2 + 1);
  guint n_events = 0, highest_code = 0;
  gboolean is_in_order = TRUE;

  for (gint32 i = 0; (guint) i < run->n_keys; i++)
    if (isfinite (run->keys[i].song_time) && !rp_key_is_duplicate (run->keys[i].code))
      {
        is_in_order &=
          n_events == 0 || run->keys[order[n_events - 1]].song_time <= run->keys[i].song_time;
        highest_code = MAX (highest_code, run->keys[i].code);
        order[n_events++] = i;
      }

  if (!is_in_order)
    g_qsort_with_data (order, (int) n_events, sizeof *order, compare_times, run->keys); /* stable */
  held = g_new0 (guint, highest_code + 1);

  for (guint i = 0; i < n_events; i++)
    {
      gint32 index = order[i];
      const RpKeyEvent *event = &run->keys[index];

      if (event->pressed)
        {
          RpPress press = { event->song_time, NAN, index, -1, event->code };

          g_array_append_val (presses, press);
          held[event->code] = presses->len;
        }
      else if (held[event->code] > 0)
        {
          RpPress *press = &g_array_index (presses, RpPress, held[event->code] - 1);

          press->up = event->song_time;
          press->up_event = index;
          held[event->code] = 0;
        }
    }

  return presses;
}

GArray *
rp_presses_keep_lasting_keys (GArray *presses)
{
  const RpPress *all = &g_array_index (presses, RpPress, 0);
  GArray *kept = g_array_sized_new (FALSE, FALSE, sizeof (RpPress), presses->len);
  g_autofree guint8 *parts =
    g_new0 (guint8, G_MAXUINT16 + 1); /* a bit for each eighth of the time */

  for (guint i = 0; i < presses->len; i++)
    {
      double share = (all[i].down - all[0].down) / (all[presses->len - 1].down - all[0].down);

      parts[all[i].code] |= 1 << (guint) fmin (8 * share, 7);
    }

  for (guint i = 0; i < presses->len; i++)
    if (__builtin_popcount (parts[all[i].code]) > 4)
      g_array_append_val (kept, all[i]);

  return kept;
}

guint
rp_presses_find (GArray *presses, double time)
{
  return rp_bisect (presses->data, presses->len, sizeof (RpPress), offsetof (RpPress, down), time);
}
