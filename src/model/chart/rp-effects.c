#include "model/chart/rp-chart-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "util/rp-bisect.h"
#include "util/rp-macros.h"

#define FIRST_FORMAT_WITH_LASTING_ANCHOR 11
/* Repeats that start this many seconds after the last floor would never be seen. */
#define AFTERMATH 600

typedef enum
{
  ITEM_EFFECT,
  ITEM_REPEAT,
  ITEM_CONDITION,
} ItemKind;

/* An effect, or an event that acts on the effects of its floor which have one of its tags. */
typedef struct
{
  ItemKind kind;
  RpEffect effect; /* only its floor, for the other kinds */
  GStrv tags;      /* NULL if there are none */
  int repetitions;
  double interval; /* chart seconds; NaN to repeat at the following floors */
} Item;

typedef struct
{
  RpDialect reader;
  const RpChart *chart;
  GArray *items;
  GArray *effects;
  gsize n_steps;
} Reading;

static void
item_clear (gpointer data)
{
  g_strfreev (((Item *) data)->tags);
}

/* Counts work that a short text can ask much of. Returns FALSE once there has been too much. */
static gboolean
take_step (Reading *self)
{
  if (++self->n_steps > RP_MAX_EFFECTS && self->reader.error == NULL)
    g_set_error_literal (&self->reader.error, RP_CHART_ERROR, RP_CHART_ERROR_OVER_LIMIT,
                         _ ("With their repeats, the effects pass the limit of 2 million"));

  return self->reader.error == NULL;
}

static GStrv
split_tags (const char *text)
{
  return *text != '\0' ? g_strsplit (text, " ", -1) : NULL;
}

static GStrv
read_tags (RpDialect *reader, const char *key)
{
  g_autofree char *text = rp_span_dup_string (rp_dialect_get (reader, key));

  return split_tags (text);
}

static GStrv
read_condition_tags (RpDialect *reader)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < reader->members->len; i++)
    {
      const RpMember *member = &g_array_index (reader->members, RpMember, i);
      g_autofree char *key = rp_span_dup_string (member->key);
      g_autofree char *tags = rp_span_dup_string (member->value);

      if (g_str_has_suffix (key, "Tag"))
        g_string_append_printf (all, "%s ", tags);
    }

  return split_tags (all->str);
}

static void
read_item (Reading *self)
{
  RpDialect *reader = &self->reader;
  RpSpan name = rp_dialect_get (reader, "eventType");
  Item item = { .effect.floor = rp_dialect_get_int (reader, "floor", -1) };

  if (item.effect.floor >= self->chart->n_floors || !rp_chart_event_is_active (reader))
    return;

  if (rp_span_is_word (name, "RepeatEvents"))
    {
      gboolean by_floor = rp_span_is_word (rp_dialect_get (reader, "repeatType"), "Floor");

      item.kind = ITEM_REPEAT;
      item.tags = read_tags (reader, "tag");
      item.repetitions = rp_dialect_get_int (reader, by_floor ? "floorCount" : "repetitions", 1);
      item.interval = by_floor ? NAN
                               : rp_dialect_get_number (reader, "interval", 1) * 60
                                   / self->chart->floors[item.effect.floor].bpm;
    }
  else if (rp_span_is_word (name, "SetConditionalEvents"))
    {
      item.kind = ITEM_CONDITION;
      item.tags = read_condition_tags (reader);
    }
  else if (rp_effect_read_event (reader, self->chart, &item.effect))
    item.tags = isfinite (item.effect.time) ? read_tags (reader, "eventTag") : NULL;
  else
    return;

  g_array_append_val (self->items, item);
  take_step (self);
}

static gboolean
shares_tag (Reading *self, const Item *a, const Item *b)
{
  for (guint i = 0; a->tags != NULL && b->tags != NULL && a->tags[i] != NULL; i++)
    for (guint j = 0; b->tags[j] != NULL && take_step (self); j++)
      if (a->tags[i][0] != '\0' && g_str_equal (a->tags[i], b->tags[j]))
        return TRUE;

  return FALSE;
}

static void
add_repeats (Reading *self, const RpEffect *effect, const Item *repeat)
{
  const RpFloor *floors = self->chart->floors;
  guint last = self->chart->n_floors - 1;

  for (int i = 1; i <= repeat->repetitions && take_step (self); i++)
    {
      RpEffect copy = *effect;

      if (!isnan (repeat->interval))
        copy.time += i * repeat->interval;
      else if (effect->floor + i <= last)
        copy.time += floors[effect->floor + i].entry_time - floors[effect->floor].entry_time;
      else
        return;

      if (!(copy.time < INFINITY) || copy.time > floors[last].entry_time + AFTERMATH)
        return;
      g_array_append_val (self->effects, copy);
    }
}

/* `controls` are the repeats and conditions of the item's floor. */
static void
add_effect (Reading *self, const Item *item, GPtrArray *controls)
{
  guint n_controls = item->tags != NULL ? controls->len : 0;

  for (guint i = 0; i < n_controls && take_step (self); i++)
    if (((const Item *) controls->pdata[i])->kind == ITEM_CONDITION
        && shares_tag (self, item, controls->pdata[i]))
      return;

  g_array_append_val (self->effects, item->effect);
  for (guint i = 0; i < n_controls && take_step (self); i++)
    if (shares_tag (self, item, controls->pdata[i]))
      add_repeats (self, &item->effect, controls->pdata[i]);
}

RP_DEFINE_COMPARE (compare_floors, Item, effect.floor, 1)

RP_DEFINE_COMPARE (compare_times, RpEffect, time, 1)

static void
add_effects (Reading *self)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();
  Item *items = &g_array_index (self->items, Item, 0);

  g_array_sort (self->items, compare_floors);
  for (guint first = 0, end = 0; first < self->items->len; first = end)
    {
      g_ptr_array_set_size (controls, 0);
      for (; end < self->items->len && items[end].effect.floor == items[first].effect.floor; end++)
        if (items[end].kind != ITEM_EFFECT)
          g_ptr_array_add (controls, &items[end]);

      for (guint i = first; i < end && take_step (self); i++)
        if (items[i].kind == ITEM_EFFECT && items[i].effect.time < INFINITY)
          add_effect (self, &items[i], controls);
    }

  g_array_sort (self->effects, compare_times);
}

/* In old charts, a camera move that names no anchor goes on from where the camera is. */
static void
anchor_to_last_position (GArray *effects)
{
  for (guint i = 0; i < effects->len; i++)
    {
      RpEffect *effect = &g_array_index (effects, RpEffect, i);

      if (effect->type == RP_EFFECT_CAMERA && effect->camera.anchor == RP_CAMERA_UNCHANGED)
        effect->camera.anchor = RP_CAMERA_LAST_POSITION_NO_ROTATION;
    }
}

GArray *
rp_effects_read (GBytes *text, const RpChart *chart, double *song_volume, GError **error)
{
  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (Item), 1);
  g_autoptr (GArray) effects = g_array_new (FALSE, FALSE, sizeof (RpEffect));
  Reading self = { .chart = chart, .items = items, .effects = effects };
  RpDialect *reader = &self.reader;
  gboolean has_old_camera = FALSE;
  RpSpan key;

  g_array_set_clear_func (items, item_clear);
  rp_dialect_init (reader, text);
  rp_dialect_enter (reader, '{');

  while (rp_dialect_next_member (reader, &key))
    if (rp_span_equal (key, "settings"))
      {
        rp_dialect_read_object (reader);
        g_array_set_size (effects, 0);
        rp_effects_read_settings (reader, chart, effects);
        *song_volume = rp_dialect_get_number (reader, "volume", 100) / 100;
        has_old_camera = chart->format_version < FIRST_FORMAT_WITH_LASTING_ANCHOR
                         || rp_dialect_get_toggle (reader, "legacyCamRelativeTo", FALSE);
      }
    else if (rp_span_equal (key, "actions") && rp_dialect_enter (reader, '['))
      for (g_array_set_size (items, 0); rp_dialect_next_item (reader);)
        {
          rp_dialect_read_object (reader);
          read_item (&self);
        }
    else
      rp_dialect_read_value (reader);

  self.n_steps = 0;
  add_effects (&self);
  if (has_old_camera)
    anchor_to_last_position (effects);

  if (reader->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&reader->error));
      g_clear_pointer (&effects, g_array_unref);
    }

  rp_dialect_clear (reader);
  return g_steal_pointer (&effects);
}

guint
rp_effects_count_started (GArray *effects, double time)
{
  return rp_bisect (effects->data, effects->len, sizeof (RpEffect), offsetof (RpEffect, time),
                    nextafter (time, INFINITY));
}

const RpEffect *
rp_effects_next (GArray *effects, RpEffectType type, guint floor, guint *next)
{
  while (*next < effects->len && g_array_index (effects, RpEffect, *next).type != type)
    ++*next;

  if (*next == effects->len || g_array_index (effects, RpEffect, *next).floor > floor)
    return NULL;

  return &g_array_index (effects, RpEffect, (*next)++);
}
