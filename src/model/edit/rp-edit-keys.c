#include "model/edit/rp-edit-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-presses.h"
#include "model/replay/rp-keys.h"

#define EITHER_SHIFT 16
#define LEFT_SHIFT 160
#define RIGHT_ALT 165

static char *
describe_modifier_event (const RpKeyEvent *event)
{
  guint either = rp_key_is_duplicate (event->code) ? event->code
                                                   : EITHER_SHIFT + (event->code - LEFT_SHIFT) / 2U;

  return g_strdup_printf ("%a %u %d", event->song_time, either, event->pressed != 0);
}

/* The second report of Shift, Ctrl or Alt stays only as long as its left or right key does. */
void
rp_editing_keep_key_events (RpEditing *self, const guint8 *is_kept)
{
  RpRun *run = self->run;
  g_autoptr (GHashTable) modifiers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_kept = 0;

  for (guint i = 0; i < run->n_keys; i++)
    if (is_kept[i] && run->keys[i].code >= LEFT_SHIFT && run->keys[i].code <= RIGHT_ALT)
      g_hash_table_add (modifiers, describe_modifier_event (&run->keys[i]));

  for (guint i = 0; i < run->n_keys; i++)
    {
      g_autofree char *modifier =
        rp_key_is_duplicate (run->keys[i].code) ? describe_modifier_event (&run->keys[i]) : NULL;

      if (modifier != NULL ? !g_hash_table_contains (modifiers, modifier) : !is_kept[i])
        continue;

      if (run->import.key_floors != NULL)
        run->import.key_floors[n_kept] = run->import.key_floors[i];
      run->keys[n_kept++] = run->keys[i];
    }

  run->n_keys = n_kept;
}

void
rp_editing_keep_presses (RpEditing *self, guint first_hit, guint end_hit, double start, double end)
{
  enum
  {
    NO_HIT,
    KEPT_HIT,
    OTHER_HIT
  };
  const RpAnalysis *analysis = self->before->analysis;
  g_autoptr (GArray) presses = rp_presses_collect (self->run);
  g_autofree guint8 *uses = g_new0 (guint8, self->run->n_keys + 1);
  g_autofree guint8 *is_kept = g_new0 (guint8, self->run->n_keys + 1);

  for (guint i = 0; i < analysis->run->n_hits; i++)
    if (analysis->hits[i].key_event != RP_NO_KEY_EVENT)
      uses[analysis->hits[i].key_event] = i >= first_hit && i < end_hit ? KEPT_HIT : OTHER_HIT;

  for (guint i = 0; i < presses->len; i++)
    {
      const RpPress *press = &g_array_index (presses, RpPress, i);
      gboolean is_released = press->up_event >= 0;

      is_kept[press->down_event] =
        uses[press->down_event] == KEPT_HIT || (is_released && uses[press->up_event] == KEPT_HIT)
        || (uses[press->down_event] == NO_HIT && press->down >= start && press->down <= end);
      if (is_released)
        is_kept[press->up_event] = is_kept[press->down_event];
    }

  rp_editing_keep_key_events (self, is_kept);
}

static gboolean
has_key (const RpRun *run, int code)
{
  for (guint i = 0; i < run->n_keys; i++)
    if (run->keys[i].code == code)
      return TRUE;

  return FALSE;
}

static gboolean
check_key (const RpRun *run, int code, gboolean should_have, GError **error)
{
  g_autofree char *name = rp_key_dup_name (code);

  if (rp_key_is_duplicate (code))
    return rp_edit_refuse (error, _ ("Name the left or the right key, not “%s”"), name);
  if (has_key (run, code) != should_have)
    return rp_edit_refuse (
      error, should_have ? _ ("The run has no key “%s”") : _ ("The run has a key “%s” already"),
      name);

  return TRUE;
}

gboolean
rp_edit_key (RpEditing *self, GError **error)
{
  const RpEdit *edit = self->edit;
  RpRun *run = self->run;
  gboolean relabels = edit->kind == RP_EDIT_RELABEL_KEY;
  g_autofree guint8 *is_kept = g_new0 (guint8, run->n_keys + 1);

  if (!check_key (run, edit->first, TRUE, error)
      || (relabels && !check_key (run, edit->second, FALSE, error)))
    return FALSE;

  for (guint i = 0; i < run->n_keys; i++)
    {
      if (relabels && run->keys[i].code == edit->first)
        run->keys[i].code = edit->second;
      is_kept[i] = run->keys[i].code != edit->first;
    }

  rp_editing_keep_key_events (self, is_kept);
  return TRUE;
}
