#include "chart/rp-strip-private.h"

#include "util/rp-file.h"

static gboolean
is_blank_tag (const char *tag)
{
  g_autofree char *lower = g_utf8_strdown (tag, -1);

  return rp_strip_is_blank_tag (lower);
}

static GStrv
get_tags (const RpDialect *reader, const char *key)
{
  g_autofree char *text = rp_span_dup_string (rp_dialect_get (reader, key));

  return g_strsplit (text, " ", -1);
}

static void
add_tags (GHashTable *set, const RpDialect *reader, const char *key, gboolean skips_blanks)
{
  g_auto (GStrv) tags = get_tags (reader, key);

  for (char **tag = tags; *tag != NULL; tag++)
    if (skips_blanks ? !is_blank_tag (*tag) : **tag != '\0')
      g_hash_table_add (set, g_strdup (*tag));
}

static gboolean
meets (GHashTable *set, const RpDialect *reader, const char *key)
{
  g_auto (GStrv) tags = get_tags (reader, key);

  for (char **tag = tags; *tag != NULL; tag++)
    if (g_hash_table_contains (set, *tag))
      return TRUE;

  return FALSE;
}

static void
add_conditions (GHashTable *conditions, const RpDialect *reader)
{
  for (const char *const *key = rp_strip_condition_keys; *key != NULL; key++)
    add_tags (conditions, reader, *key, TRUE);
}

static void
read_items (RpStrip *self, RpDialect *reader, RpSpan list, gboolean are_actions,
            GHashTable *conditions)
{
  reader->position = list.start;
  if (list.length == 0 || !rp_dialect_enter (reader, '['))
    return;

  while (rp_dialect_next_item (reader))
    {
      RpStripItem item = { .text.start = reader->position, .is_action = are_actions };
      g_autofree char *type = NULL;

      rp_dialect_read_object (reader);
      type = rp_span_dup_string (rp_dialect_get (reader, "eventType"));
      item.text.length = reader->position - item.text.start;
      item.type = g_string_chunk_insert_const (self->types, type);
      item.remover = rp_strip_switch_for_event (type);

      if (item.remover == RP_STRIP_TRACK_MOVES || item.remover == RP_STRIP_TRACK_POSITION)
        {
          g_autofree char *opacity = rp_span_dup_string (rp_dialect_get (reader, "opacity"));

          item.is_translucent = *opacity != '\0' && g_ascii_strtod (opacity, NULL) != 100;
        }
      else if (g_str_equal (type, "SetConditionalEvents"))
        add_conditions (conditions, reader);

      g_array_append_val (self->items, item);
    }
}

/* First the events that a judgement sets off, and then the decorations that those act on. */
static void
find_conditional_decorations (RpStrip *self, RpDialect *reader, GHashTable *conditions)
{
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int pass = 0; pass < 2 && g_hash_table_size (conditions) > 0; pass++)
    for (guint i = 0; i < self->items->len; i++)
      {
        RpStripItem *item = &g_array_index (self->items, RpStripItem, i);

        if (item->remover != RP_STRIP_DECORATIONS)
          continue;

        reader->position = item->text.start;
        rp_dialect_read_object (reader);
        item->is_conditional =
          meets (conditions, reader, "eventTag") || (pass == 1 && meets (targets, reader, "tag"));
        if (pass == 0 && item->is_conditional && item->is_action)
          add_tags (targets, reader, "tag", FALSE);
      }
}

static void
sort_events (RpStrip *self)
{
  g_autoptr (GHashTable) conditions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (RpDialect) reader = { 0 };

  rp_dialect_init (&reader, self->text);
  rp_dialect_read_object (&reader);
  self->root = g_array_copy (reader.members);
  self->actions = rp_dialect_get (&reader, "actions");
  self->decorations = rp_dialect_get (&reader, "decorations");

  read_items (self, &reader, self->actions, TRUE, conditions);
  read_items (self, &reader, self->decorations, FALSE, conditions);
  find_conditional_decorations (self, &reader, conditions);
}

RpStrip *
rp_strip_load (const char *path, GError **error)
{
  g_autoptr (GBytes) text = rp_file_read (path, RP_CHART_MAX_SIZE, error);
  RpChart *chart = text != NULL ? rp_chart_parse (text, error) : NULL;
  RpStrip *self;

  if (chart == NULL)
    {
      rp_file_prefix_error (error, path);
      return NULL;
    }

  self = g_atomic_rc_box_new (RpStrip);
  *self = (RpStrip){ .path = g_canonicalize_filename (path, NULL),
                     .text = g_steal_pointer (&text),
                     .chart = chart,
                     .items = g_array_new (FALSE, FALSE, sizeof (RpStripItem)),
                     .types = g_string_chunk_new (1024) };
  sort_events (self);
  return self;
}

static void
strip_clear (gpointer data)
{
  RpStrip *self = data;

  g_free (self->path);
  g_bytes_unref (self->text);
  rp_chart_unref (self->chart);
  g_array_unref (self->root);
  g_array_unref (self->items);
  g_string_chunk_free (self->types);
}

RpStrip *
rp_strip_ref (RpStrip *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
rp_strip_unref (RpStrip *self)
{
  g_atomic_rc_box_release_full (self, strip_clear);
}

const char *
rp_strip_get_path (const RpStrip *self)
{
  return self->path;
}

gboolean
rp_strip_item_is_removed (const RpStripItem *item, guint32 switches)
{
  return rp_strip_removes (switches, item->remover, item->is_action, item->is_conditional);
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
