#include "model/chart/rp-effect-reader.h"

#include <glib/gi18n.h>

#include "util/rp-bisect.h"
#include "util/rp-macros.h"

/* Repeats that start this many seconds after the last floor would never be seen. */
#define AFTERMATH 600
#define TAG_BYTES_PER_STEP 256

typedef enum
{
  ITEM_EFFECT,
  ITEM_REPEAT,
  ITEM_CONDITION,
  ITEM_INPUT,
} ItemKind;

/* An effect, or an event that acts on the effects of its floor by their tags. Tags are strings. */
typedef struct
{
  ItemKind kind;
  guint tags;
  RpEffect effect; /* only its floor, for the other kinds */
  union
  {
    RpTileReference range[2];
    struct
    {
      int count;
      int step;        /* 0 to repeat by time, or else in floors */
      double interval; /* chart seconds */
      gboolean moves_on;
    } repeat;
    guint cue_tags[RP_N_CUES][2]; /* its own, and the one that it falls back on */
  };
} Item;

/* What each cue starts from a floor on. The effects' times count from the cue. */
typedef struct
{
  double floor;
  GArray *effects[RP_N_CUES];
} Condition;

typedef struct
{
  RpEffectReader reader;
  GArray *items;
  GArray *conditions;
  GHashTable *hitbox_tags; /* the words that a decoration's hitbox starts events by */
  gsize n_steps;
} Reading;

static void
condition_clear (gpointer data)
{
  for (guint cue = 0; cue < RP_N_CUES; cue++)
    g_array_unref (((Condition *) data)->effects[cue]);
}

/* Counts work that a short text can ask much of. Returns FALSE once there has been too much. */
static gboolean
take_step (Reading *self)
{
  if (++self->n_steps > RP_MAX_EFFECTS)
    rp_effect_reader_pass_limit (&self->reader,
                                 _ ("With their repeats, the effects pass the limit of 2 million"));

  return self->reader.dialect.error == NULL;
}

/* The caller's step pays for one short word. */
static GStrv
split_tags (Reading *self, guint tags)
{
  const char *text = self->reader.effects->strings->pdata[tags];
  GStrv words = g_strsplit (text, " ", -1);

  self->n_steps += strlen (text) / TAG_BYTES_PER_STEP + (tags != 0 ? g_strv_length (words) - 1 : 0);
  return words;
}

static void
set_range (RpEffect *effect, const RpTileReference range[2], const RpChart *chart)
{
  guint start = rp_tile_reference_resolve (range[0], (int) effect->floor, chart);
  guint end = rp_tile_reference_resolve (range[1], (int) effect->floor, chart);

  effect->first = MIN (start, end);
  effect->last = MAX (start, end);
}

static int
read_step (RpDialect *reader)
{
  int gap = rp_dialect_get_int (reader, "gapLength", 0);

  return MAX (gap, 0) + 1;
}

static gboolean
read_effect (Reading *self, Item *item)
{
  RpDialect *reader = &self->reader.dialect;

  if (!rp_effect_reader_read_event (&self->reader, &item->effect))
    return FALSE;
  if (!isfinite (item->effect.time))
    return item->effect.time < 0;

  item->tags = rp_effect_reader_get_string (&self->reader, "eventTag");
  item->range[0] = rp_tile_reference_read (reader, "startTile");
  item->range[1] = rp_tile_reference_read (reader, "endTile");
  item->effect.step = read_step (reader);
  set_range (&item->effect, item->range, self->reader.chart);
  return TRUE;
}

static void
read_repeat (Reading *self, Item *item)
{
  RpDialect *reader = &self->reader.dialect;
  gboolean by_floor = rp_span_is_word (rp_dialect_get (reader, "repeatType"), "Floor");

  item->kind = ITEM_REPEAT;
  item->tags = rp_effect_reader_get_string (&self->reader, "tag");
  item->repeat.count = rp_dialect_get_int (reader, by_floor ? "floorCount" : "repetitions", 1);
  item->repeat.step = by_floor ? read_step (reader) : 0;
  item->repeat.interval = rp_dialect_get_number (reader, "interval", 1) * 60
                          / self->reader.chart->floors[item->effect.floor].bpm;
  item->repeat.moves_on = rp_dialect_get_toggle (reader, "executeOnCurrentFloor", FALSE);
}

static void
read_condition (Reading *self, Item *item)
{
  static const char *const keys[RP_N_CUES][2] = {
    [RP_CUE_PERFECT] = { "perfectTag", "perfectTag" },
    [RP_CUE_EARLY_PERFECT] = { "earlyPerfectTag", "hitTag" },
    [RP_CUE_LATE_PERFECT] = { "latePerfectTag", "hitTag" },
    [RP_CUE_VERY_EARLY] = { "veryEarlyTag", "barelyTag" },
    [RP_CUE_VERY_LATE] = { "veryLateTag", "barelyTag" },
    [RP_CUE_TOO_EARLY] = { "tooEarlyTag", "missTag" },
    [RP_CUE_TOO_LATE] = { "tooLateTag", "missTag" },
    [RP_CUE_LOSS] = { "lossTag", "lossTag" },
    [RP_CUE_CHECKPOINT] = { "onCheckpointTag", "onCheckpointTag" },
  };

  item->kind = ITEM_CONDITION;
  for (guint cue = 0; cue < RP_N_CUES; cue++)
    for (guint i = 0; i < 2; i++)
      item->cue_tags[cue][i] = rp_effect_reader_get_string (&self->reader, keys[cue][i]);
}

static void
read_hitbox (Reading *self)
{
  RpSpan hitbox = rp_dialect_get (&self->reader.dialect, "hitbox");
  g_auto (GStrv) words = NULL;

  if (rp_span_is_word (hitbox, "None"))
    return;

  words = split_tags (self, rp_effect_reader_get_string (&self->reader, "hitboxEventTag"));
  for (guint i = 0; words[i] != NULL; i++)
    if (words[i][0] != '\0')
      g_hash_table_add (self->hitbox_tags, g_strdup (words[i]));
}

static void
read_item (Reading *self)
{
  RpDialect *reader = &self->reader.dialect;
  RpSpan name = rp_dialect_get (reader, "eventType");
  guint decoration = rp_span_choose (
    name, RP_WORDS ("AddDecoration", "AddText", "AddObject", "AddParticle"), G_MAXUINT);
  Item item = { .effect.floor = rp_dialect_get_int (reader, "floor", -1) };

  if (!rp_chart_event_is_active (reader))
    return;

  if (decoration != G_MAXUINT)
    {
      read_hitbox (self);
      if (self->reader.wanted & 1U << RP_EFFECT_DECORATION)
        rp_effect_reader_read_decoration (&self->reader, decoration);
      return;
    }

  if (item.effect.floor >= self->reader.chart->n_floors)
    return;

  if (rp_span_is_word (name, "RepeatEvents"))
    read_repeat (self, &item);
  else if (rp_span_is_word (name, "SetConditionalEvents"))
    read_condition (self, &item);
  else if (rp_span_is_word (name, "SetInputEvent"))
    {
      item.kind = ITEM_INPUT;
      item.tags = rp_effect_reader_get_string (&self->reader, "targetEventTag");
      rp_effect_reader_skip (&self->reader, name);
    }
  else if (!read_effect (self, &item))
    return;

  g_array_append_val (self->items, item);
  take_step (self);
}

static gboolean
shares_tag (Reading *self, GStrv words, guint tags)
{
  g_auto (GStrv) others = split_tags (self, tags);

  for (guint j = 0; others[j] != NULL; j++)
    for (guint i = 0; words[i] != NULL && take_step (self); i++)
      if (words[i][0] != '\0' && g_str_equal (words[i], others[j]))
        return TRUE;

  return FALSE;
}

/* Those that the chart leaves time and floors for. */
static gsize
count_repeats (const RpChart *chart, const Item *item, const Item *repeat)
{
  double room = INFINITY;

  if (repeat->repeat.step > 0)
    room = (double) (chart->n_floors - 1 - item->effect.floor) / repeat->repeat.step;
  else if (repeat->repeat.interval > 0)
    room = (chart->floors[chart->n_floors - 1].entry_time + AFTERMATH - item->effect.time)
           / repeat->repeat.interval;

  return (gsize) fmax (fmin (room, repeat->repeat.count), 0);
}

static void
add_repeats (Reading *self, const Item *item, const Item *repeat, GArray *effects)
{
  const RpChart *chart = self->reader.chart;
  const RpFloor *own = &chart->floors[item->effect.floor];
  const RpFloor *last = &chart->floors[chart->n_floors - 1];

  for (gint64 i = 1;
       i <= repeat->repeat.count && i * repeat->repeat.step <= last - own && take_step (self); i++)
    {
      const RpFloor *floor = own + i * repeat->repeat.step;
      RpEffect copy = item->effect;

      if (floor == own)
        copy.time += (double) i * repeat->repeat.interval;
      else if (repeat->repeat.moves_on)
        {
          copy.time = floor->entry_time + (copy.time - own->entry_time) * own->bpm / floor->bpm;
          copy.duration *= own->bpm / floor->bpm;
          copy.floor = floor - chart->floors;
          set_range (&copy, item->range, chart);
        }
      else
        copy.time += floor->entry_time - own->entry_time;

      if (!isfinite (copy.time) || copy.time > last->entry_time + AFTERMATH)
        return;
      g_array_append_val (effects, copy);
    }
}

/* `controls` are the items of its floor that are no effects. */
static void
write_out (Reading *self, const Item *item, GPtrArray *controls, GArray *effects)
{
  g_auto (GStrv) words = item->tags != 0 ? split_tags (self, item->tags) : NULL;

  g_array_append_val (effects, item->effect);
  for (guint i = 0; words != NULL && i < controls->len && take_step (self); i++)
    {
      const Item *control = controls->pdata[i];

      if (control->kind == ITEM_REPEAT && shares_tag (self, words, control->tags))
        add_repeats (self, item, control, effects);
    }
}

/* Whether something other than the time starts it. */
static gboolean
is_waiting (Reading *self, const Item *item, GPtrArray *controls)
{
  g_auto (GStrv) words = split_tags (self, item->tags);

  for (guint i = 0; words[i] != NULL && take_step (self); i++)
    if (g_hash_table_contains (self->hitbox_tags, words[i]))
      {
        rp_effect_reader_skip (&self->reader,
                               (RpSpan){ "hitboxEventTag", strlen ("hitboxEventTag") });
        return TRUE;
      }

  for (guint i = 0; i < controls->len && take_step (self); i++)
    {
      const Item *control = controls->pdata[i];

      if (control->kind == ITEM_INPUT && shares_tag (self, words, control->tags))
        return TRUE;

      for (guint j = 0; control->kind == ITEM_CONDITION && j < 2 * RP_N_CUES; j++)
        if (control->cue_tags[j / 2][j % 2] == item->tags)
          return TRUE;
    }

  return FALSE;
}

/* The editor fills a blank tag with a word in the author's language, so any that names no event
 * counts as blank. */
static void
add_condition (Reading *self, const Item *control, const Item *items, guint n_items,
               GPtrArray *controls)
{
  Condition condition = { .floor = control->effect.floor };

  for (guint cue = 0; cue < RP_N_CUES; cue++)
    {
      GArray *effects = condition.effects[cue] = g_array_new (FALSE, FALSE, sizeof (RpEffect));

      for (guint choice = 0; choice < 2 && effects->len == 0; choice++)
        for (guint i = 0; control->cue_tags[cue][choice] != 0 && i < n_items && take_step (self);
             i++)
          if (items[i].kind == ITEM_EFFECT && items[i].tags == control->cue_tags[cue][choice])
            write_out (self, &items[i], controls, effects);

      for (guint i = 0; i < effects->len; i++)
        g_array_index (effects, RpEffect, i).time -=
          self->reader.chart->floors[control->effect.floor].entry_time;
    }

  g_array_append_val (self->conditions, condition);
}

static void
add_floor (Reading *self, const Item *items, guint n_items)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();
  const Item *condition = NULL;

  for (const Item *item = items; item < items + n_items; item++)
    {
      if (item->kind != ITEM_EFFECT)
        g_ptr_array_add (controls, (gpointer) item);
      if (item->kind == ITEM_CONDITION)
        condition = item;
    }

  for (const Item *item = items; item < items + n_items && take_step (self); item++)
    if (item->kind == ITEM_EFFECT && (item->tags == 0 || !is_waiting (self, item, controls)))
      write_out (self, item, controls, self->reader.effects->timeline);

  if (condition != NULL)
    add_condition (self, condition, items, n_items, controls);
}

/* Passes the limit without the work of writing the repeats out. */
static void
foresee_repeats (Reading *self, const Item *items, guint n_items)
{
  for (const Item *repeat = items; repeat < items + n_items; repeat++)
    if (repeat->kind == ITEM_REPEAT && take_step (self))
      {
        g_auto (GStrv) words = split_tags (self, repeat->tags);

        for (const Item *item = items; item < items + n_items && take_step (self); item++)
          if (item->kind == ITEM_EFFECT && item->tags != 0 && shares_tag (self, words, item->tags))
            self->n_steps += count_repeats (self->reader.chart, item, repeat);
      }
}

static void
answer_cue (Reading *self, const RpCue *cue)
{
  guint n_passed = rp_bisect (self->conditions->data, self->conditions->len, sizeof (Condition),
                              offsetof (Condition, floor), cue->floor + 0.5);
  GArray *effects = n_passed > 0
                      ? g_array_index (self->conditions, Condition, n_passed - 1).effects[cue->kind]
                      : NULL;

  for (guint i = 0; effects != NULL && i < effects->len && take_step (self); i++)
    {
      RpEffect effect = g_array_index (effects, RpEffect, i);

      effect.time = cue->time + fmax (effect.time, 0);
      if (isfinite (effect.time))
        g_array_append_val (self->reader.effects->timeline, effect);
    }
}

RP_DEFINE_COMPARE (compare_floors, Item, effect.floor, 1)

RP_DEFINE_COMPARE (compare_times, RpEffect, time, 1)

static void
for_each_floor (Reading *self, void (*visit) (Reading *self, const Item *items, guint n_items))
{
  const Item *items = &g_array_index (self->items, Item, 0);

  self->n_steps = 0;
  for (guint first = 0, end = 0; first < self->items->len; first = end)
    {
      while (end < self->items->len && items[end].effect.floor == items[first].effect.floor)
        end++;
      visit (self, items + first, end - first);
    }
}

static void
make_timeline (Reading *self, GArray *cues)
{
  g_array_sort (self->items, compare_floors);
  for_each_floor (self, foresee_repeats);
  for_each_floor (self, add_floor);

  for (guint i = 0; self->conditions->len > 0 && i < cues->len; i++)
    answer_cue (self, &g_array_index (cues, RpCue, i));

  if (self->reader.dialect.error == NULL)
    g_array_sort (self->reader.effects->timeline, compare_times);
}

RpEffects *
rp_effects_new (void)
{
  static const RpRamp white = { { { { 0, 0xffffffff } }, { { 0, 0xffffffff } } }, { 1, 1 } };
  RpEffects *self = g_new (RpEffects, 1);

  *self = (RpEffects){ .timeline = g_array_new (FALSE, FALSE, sizeof (RpEffect)),
                       .changes = g_array_new (FALSE, FALSE, sizeof (RpChange)),
                       .decorations = g_array_new (FALSE, FALSE, sizeof (RpDecoration)),
                       .values = g_array_new (FALSE, FALSE, sizeof (double)),
                       .gradients = g_array_new (FALSE, FALSE, sizeof (RpGradient)),
                       .strings = g_ptr_array_new_with_free_func (g_free),
                       .files = g_ptr_array_new_with_free_func (g_free),
                       .skipped = g_ptr_array_new_with_free_func (g_free),
                       .song_volume = 1,
                       .unit = RP_UNIT };
  g_array_append_vals (self->gradients, &(RpGradient){ .ramps = { white, white } }, 1);
  g_ptr_array_add (self->strings, g_strdup (""));
  g_ptr_array_add (self->files, g_strdup (""));
  rp_properties_init (self->initial);
  return self;
}

void
rp_effects_free (RpEffects *self)
{
  g_array_unref (self->timeline);
  g_array_unref (self->changes);
  g_array_unref (self->decorations);
  g_array_unref (self->values);
  g_array_unref (self->gradients);
  g_ptr_array_unref (self->strings);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->skipped);
  g_free (self);
}

static void
read_root (Reading *self)
{
  RpDialect *reader = &self->reader.dialect;
  RpSpan key;

  rp_dialect_enter (reader, '{');
  while (rp_dialect_next_member (reader, &key))
    if (rp_span_equal (key, "settings"))
      {
        rp_dialect_read_object (reader);
        rp_effect_reader_read_settings (&self->reader);
      }
    else if ((rp_span_equal (key, "actions") || rp_span_equal (key, "decorations"))
             && rp_dialect_enter (reader, '['))
      {
        if (rp_span_equal (key, "actions"))
          g_array_set_size (self->items, 0);

        while (rp_dialect_next_item (reader))
          {
            rp_dialect_read_object (reader);
            read_item (self);
          }
      }
    else
      rp_dialect_read_value (reader);
}

RpEffects *
rp_effects_read (GBytes *text, const RpChart *chart, RpEffectTypes wanted, GArray *cues,
                 GError **error)
{
  g_autoptr (RpEffects) effects = rp_effects_new ();
  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (Item), 1);
  g_autoptr (GArray) conditions = g_array_new (FALSE, FALSE, sizeof (Condition));
  g_autoptr (GHashTable) string_ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) file_ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) hitbox_tags =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reading self = { { .chart = chart,
                     .effects = effects,
                     .wanted = wanted,
                     .string_ids = string_ids,
                     .file_ids = file_ids },
                   items,
                   conditions,
                   hitbox_tags,
                   0 };
  RpDialect *reader = &self.reader.dialect;

  g_array_set_clear_func (conditions, condition_clear);
  rp_dialect_init (reader, text);
  read_root (&self);
  make_timeline (&self, cues);

  if (reader->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&reader->error));
      g_clear_pointer (&effects, rp_effects_free);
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
