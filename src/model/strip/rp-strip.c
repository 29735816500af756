#include "model/strip/rp-strip-private.h"

#include <glib/gi18n.h>

#include "shared/rp-strip-ties.h"
#include "util/rp-error.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"

typedef struct
{
  RpDialect reader;
  RpStripTies ties;
  char *text; /* the last that `ties` asked for */
} Sorter;

static const char *
lend (Sorter *sorter, char *text)
{
  g_free (sorter->text);
  sorter->text = text;
  return text;
}

static const char *
read_member (void *sorter, const char *key)
{
  RpSpan value = rp_dialect_get (&((Sorter *) sorter)->reader, key);

  return value.length > 0 ? lend (sorter, rp_span_dup_string (value)) : "";
}

static const char *
lower_text (void *sorter, const char *text)
{
  return lend (sorter, g_utf8_strdown (text, -1));
}

/* `item` must be the object that was read last. */
static RpStripEvent
as_event (Sorter *sorter, const RpStripItem *item)
{
  return (
    RpStripEvent){ read_member, lower_text, sorter, item->type, item->remover, item->is_action };
}

static void
read_items (RpStrip *self, Sorter *sorter, RpSpan list, gboolean are_actions)
{
  RpDialect *reader = &sorter->reader;

  reader->position = list.start;
  if (list.length == 0 || !rp_dialect_enter (reader, '['))
    return;

  while (rp_dialect_next_item (reader))
    {
      RpStripItem item = { .text.start = reader->position, .is_action = are_actions };
      RpStripEvent event;

      rp_dialect_read_object (reader);
      item.text.length = reader->position - item.text.start;
      item.type = g_string_chunk_insert_const (self->types, read_member (sorter, "eventType"));
      item.remover = rp_strip_switch_for_event (item.type);

      if (item.remover == RP_STRIP_TRACK_MOVES || item.remover == RP_STRIP_TRACK_POSITION)
        {
          const char *opacity = read_member (sorter, "opacity");

          item.is_translucent = *opacity != '\0' && g_ascii_strtod (opacity, NULL) != 100;
        }

      event = as_event (sorter, &item);
      rp_strip_ties_find_sources (&sorter->ties, &event);
      g_array_append_val (self->items, item);
    }
}

static void
find_ties (RpStrip *self, Sorter *sorter)
{
  for (int pass = 0; pass < 2; pass++)
    for (guint i = 0; i < self->items->len; i++)
      {
        RpStripItem *item = &g_array_index (self->items, RpStripItem, i);
        RpStripEvent event = as_event (sorter, item);

        if (!rp_strip_ties_may_hold (&sorter->ties, item->remover))
          continue;

        sorter->reader.position = item->text.start;
        rp_dialect_read_object (&sorter->reader);
        if (pass == 0)
          rp_strip_ties_follow (&sorter->ties, &event);
        else
          item->tie = rp_strip_ties_get (&sorter->ties, &event);
      }
}

static void
sort_events (RpStrip *self)
{
  Sorter sorter = { 0 };

  rp_dialect_init (&sorter.reader, self->text);
  rp_dialect_read_object (&sorter.reader);
  self->root = g_array_copy (sorter.reader.members);
  self->actions = rp_dialect_get (&sorter.reader, "actions");
  self->decorations = rp_dialect_get (&sorter.reader, "decorations");

  read_items (self, &sorter, self->actions, TRUE);
  read_items (self, &sorter, self->decorations, FALSE);
  find_ties (self, &sorter);

  rp_dialect_clear (&sorter.reader);
  rp_strip_ties_clear (&sorter.ties);
  g_free (sorter.text);
}

static gboolean
check_text (GBytes *text, GError **error)
{
  gsize size;
  const char *start = g_bytes_get_data (text, &size);

  return rp_span_is_utf8 ((RpSpan){ start, size })
         || rp_fail (
           error, RP_CHART_ERROR, RP_CHART_ERROR_INVALID,
           _ (
             "The chart’s text is not UTF-8, so its titles and file names would be destroyed. Save it as UTF-8 in a text editor first."));
}

RpStrip *
rp_strip_new (const char *path, GBytes *text, GError **error)
{
  g_autoptr (RpChart) chart = rp_chart_parse (text, error);
  RpStrip *self;

  if (chart == NULL || !check_text (text, error))
    return rp_file_prefix_error_null (error, path);

  self = g_atomic_rc_box_new (RpStrip);
  *self = (RpStrip){ .path = g_canonicalize_filename (path, NULL),
                     .text = g_bytes_ref (text),
                     .chart = g_steal_pointer (&chart),
                     .items = g_array_new (FALSE, FALSE, sizeof (RpStripItem)),
                     .types = g_string_chunk_new (1024) };
  sort_events (self);
  return self;
}

RpStrip *
rp_strip_load (const char *path, GError **error)
{
  g_autoptr (GBytes) text = rp_chart_read_text (path, error);

  return text != NULL ? rp_strip_new (path, text, error) : rp_file_prefix_error_null (error, path);
}

static void
strip_clear (RpStrip *self)
{
  g_free (self->path);
  g_bytes_unref (self->text);
  rp_chart_unref (self->chart);
  g_array_unref (self->root);
  g_array_unref (self->items);
  g_string_chunk_free (self->types);
}

RP_DEFINE_REF_COUNTING (RpStrip, rp_strip, strip_clear)

const char *
rp_strip_get_path (const RpStrip *self)
{
  return self->path;
}

gboolean
rp_strip_item_is_removed (const RpStripItem *item, guint32 switches)
{
  return rp_strip_removes (switches, item->remover, item->is_action, item->tie);
}

json_object *
rp_strip_count_by_type (const RpStrip *self, guint32 switches)
{
  json_object *counts = json_object_new_object ();

  for (guint i = 0; i < self->items->len; i++)
    {
      const RpStripItem *item = &g_array_index (self->items, RpStripItem, i);

      if (rp_strip_item_is_removed (item, switches))
        rp_json_increase (counts, item->type, 1);
    }

  return counts;
}

guint
rp_strip_count (const RpStrip *self, guint32 switches)
{
  guint count = 0;

  for (guint i = 0; i < self->items->len; i++)
    count += rp_strip_item_is_removed (&g_array_index (self->items, RpStripItem, i), switches);

  return count;
}

guint
rp_strip_count_switch (const RpStrip *self, RpStripSwitch which)
{
  RpStripSwitch parent = rp_strip_switch_get_parent (which);
  guint count = rp_strip_count (self, 1U << which | 1U << parent)
                - (parent != which ? rp_strip_count (self, 1U << parent) : 0);

  for (guint i = 0; which == RP_STRIP_TRACK_OPACITY && i < self->items->len; i++)
    count += g_array_index (self->items, RpStripItem, i).is_translucent;

  return count;
}

const char *
rp_strip_get_warning (const RpStrip *self, guint32 switches)
{
  const guint32 reshaping = RP_STRIP_BIT (TRACK_POSITION) | RP_STRIP_BIT (TRACK_MOVES)
                            | RP_STRIP_BIT (PLANET_SCALE) | RP_STRIP_BIT (PLANET_RADIUS);
  gboolean has_hitbox = FALSE, is_reshaped = FALSE;

  if (switches & (RP_STRIP_BIT (CHECKPOINTS) | RP_STRIP_BIT (INPUT_EVENTS)))
    return _ ("Without checkpoints or input events, the chart plays differently.");

  for (guint i = 0; i < self->items->len; i++)
    {
      const RpStripItem *item = &g_array_index (self->items, RpStripItem, i);

      has_hitbox |= item->tie == RP_STRIP_TIE_HITBOX;
      is_reshaped |= rp_strip_item_is_removed (item, switches & reshaping);
    }

  if (has_hitbox && (switches & RP_STRIP_BIT (ALL_DECORATIONS)))
    return _ ("Without the decorations that have hitboxes, the chart plays differently.");
  if (has_hitbox && is_reshaped)
    return _ ("The chart’s hitboxes stay, but the planets may now pass them differently.");

  return NULL;
}
