#include "trace/rp-trace-inspect.h"

#include <glib/gi18n.h>

#include "trace/rp-trace-cursor.h"
#include "trace/rp-trace-expression.h"

static void
describe_at (GString *text, GString *path, const RpValue *value)
{
  gboolean is_map = value->type == MSGPACK_OBJECT_MAP;
  guint count = is_map || value->type == MSGPACK_OBJECT_ARRAY ? rp_value_count (value, "") : 0;
  gsize length = path->len;

  if (count == 0)
    {
      g_autoptr (json_object) json = rp_value_to_json (value);

      g_string_append_printf (
        text, "%s = %s\n", path->str,
        json_object_to_json_string_ext (json, JSON_C_TO_STRING_NOSLASHESCAPE));
    }

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *key = is_map ? rp_value_dup_text (&value->via.map.ptr[i].key, "") : NULL;

      if (is_map)
        g_string_append_printf (path, "%s%s", length > 0 ? "." : "", key);
      else
        g_string_append_printf (path, "[%u]", i);
      describe_at (text, path, is_map ? &value->via.map.ptr[i].val : &value->via.array.ptr[i]);
      g_string_truncate (path, length);
    }
}

void
rp_trace_describe_value (GString *text, const RpValue *value)
{
  g_autoptr (GString) path = g_string_new (NULL);

  describe_at (text, path, value);
}

GPtrArray *
rp_trace_list_entities (const RpTrace *trace, const RpValue *record)
{
  GPtrArray *all = g_ptr_array_new ();

  for (const char *const *pool = trace->game->pools; *pool != NULL; pool++)
    {
      guint count;
      const RpValue *entities =
        rp_value_items (rp_value_find (record, "channels.entity_samples"), *pool, &count);

      for (guint i = 0; i < count; i++)
        g_ptr_array_add (all, (gpointer) &entities[i]);
    }

  return all;
}

/* What is made in the zone lasts for the call. */
typedef void (*RowFunc) (RpZone *zone, const RpValue *tick, const RpValue *row, gpointer data);

/* A row is an entity, or else a tick's report. */
static gboolean
for_each_row (const RpTrace *trace, RpTickRange window, gboolean of_entities, RowFunc func,
              gpointer data, GCancellable *cancellable, GError **error)
{
  RpTickRange ticks = rp_tick_range_intersect (trace->ticks, window);
  g_auto (RpTraceCursor) cursor = { .trace = trace, .cancellable = cancellable, .walk = ticks };
  g_autoptr (RpZone) zone = rp_zone_new ();

  for (gint64 tick = ticks.first; tick <= ticks.last; tick++)
    {
      const RpValue *record = rp_trace_cursor_get (&cursor, tick, error);
      g_autoptr (GPtrArray) entities = NULL;
      RpValue index;

      if (record == NULL)
        return FALSE;

      msgpack_zone_clear (zone);
      index = rp_value_pick (zone, record, "tick_index");
      if (!of_entities)
        func (zone, &index, (RpValue[]){ trace->game->summarize_tick (zone, record) }, data);

      entities = of_entities ? rp_trace_list_entities (trace, record) : NULL;
      for (guint i = 0; entities != NULL && i < entities->len; i++)
        func (zone, &index, entities->pdata[i], data);
    }

  return TRUE;
}

json_object *
rp_trace_report_tick (const RpTrace *trace, gint64 tick, GError **error)
{
  g_auto (RpTraceCursor) cursor = { .trace = trace };
  const RpValue *record = rp_trace_cursor_get (&cursor, tick, error);
  g_autoptr (RpZone) zone = rp_zone_new ();

  return record != NULL
           ? rp_value_to_json ((RpValue[]){ trace->game->summarize_tick (zone, record) })
           : NULL;
}

typedef struct
{
  gint64 uid;
  json_object *samples;
} Life;

static void
add_sample (RpZone *zone, const RpValue *tick, const RpValue *entity, gpointer data)
{
  const Life *life = data;

  if (rp_value_int (entity, "uid") == life->uid)
    json_object_array_add (life->samples,
                           rp_value_to_json ((RpValue[]){ rp_value_join (zone, *entity, *tick) }));
}

static void
copy_member (json_object *to, const char *key, json_object *samples, gsize index,
             const char *sample_key)
{
  json_object_object_add (to, key,
                          json_object_get (json_object_object_get (
                            json_object_array_get_idx (samples, index), sample_key)));
}

json_object *
rp_trace_report_entity (const RpTrace *trace, gint64 uid, RpTickRange window,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (json_object) samples = json_object_new_array ();
  json_object *report;

  if (!rp_tick_range_check (window, error)
      || !for_each_row (trace, window, TRUE, add_sample, &(Life){ uid, samples }, cancellable,
                        error))
    return NULL;

  if (json_object_array_length (samples) == 0)
    return rp_fail_null (error, RP_TRACE_ERROR, RP_TRACE_ERROR_REFUSED,
                         _ ("No entity has the uid %lld in those ticks"), (long long) uid);

  report = json_object_new_object ();
  rp_json_set_int (report, "entity_uid", uid);
  copy_member (report, "pool_kind", samples, 0, "pool_kind");
  copy_member (report, "spawn_tick", samples, 0, "tick_index");
  copy_member (report, "despawn_tick", samples, json_object_array_length (samples) - 1,
               "tick_index");
  json_object_object_add (report, "samples", g_steal_pointer (&samples));
  return report;
}

typedef struct
{
  RpExpression *expression;
  gint64 limit;
  gint64 n_matches;
  json_object *rows;
} Search;

static void
try_row (RpZone *zone, const RpValue *tick, const RpValue *row, gpointer data)
{
  Search *search = data;
  gboolean is_entity = rp_expression_is_about_entities (search->expression);
  RpValue whole = is_entity ? rp_value_join (zone, *tick, *row) : *row;

  if (rp_expression_matches (search->expression, &whole) && search->n_matches++ < search->limit)
    json_object_array_add (search->rows, rp_value_to_json (&whole));
  if (!is_entity)
    rp_expression_remember (search->expression, &whole);
}

json_object *
rp_trace_query (const RpTrace *trace, const char *text, gint64 limit, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (RpExpression) expression = rp_expression_parse (text, error);
  g_autoptr (json_object) rows = json_object_new_array ();
  Search search = { expression, limit, 0, rows };
  json_object *report;

  if (expression == NULL
      || !for_each_row (trace, RP_ALL_TICKS, rp_expression_is_about_entities (expression), try_row,
                        &search, cancellable, error))
    return NULL;

  report = json_object_new_object ();
  rp_json_set_string (report, "scope",
                      rp_expression_is_about_entities (expression) ? "entities" : "ticks");
  rp_json_set_string (report, "expression", text);
  rp_json_set_int (report, "limit", limit);
  rp_json_set_int (report, "match_count", search.n_matches);
  rp_json_set_boolean (report, "truncated", search.n_matches > limit);
  json_object_object_add (report, "rows", g_steal_pointer (&rows));
  return report;
}

/* An item that only one has counts once. */
static guint
count_changes (const RpValue *before, const RpValue *after)
{
  guint sizes[] = { rp_value_count (before, ""), rp_value_count (after, "") };
  guint count = MAX (sizes[0], sizes[1]) - MIN (sizes[0], sizes[1]);
  gboolean is_map = after->type == MSGPACK_OBJECT_MAP;

  if (before->type != after->type || (!is_map && after->type != MSGPACK_OBJECT_ARRAY))
    return !rp_value_equal (before, after);

  for (guint i = 0; i < MIN (sizes[0], sizes[1]); i++)
    count += is_map ? count_changes (&before->via.map.ptr[i].val, &after->via.map.ptr[i].val)
                    : count_changes (&before->via.array.ptr[i], &after->via.array.ptr[i]);

  return count;
}

float *
rp_trace_measure_activity (const RpTrace *trace, GCancellable *cancellable, GError **error)
{
  const RpTraceGame *game = trace->game;
  gsize n_ticks = trace->ticks.last - trace->ticks.first + 1;
  g_auto (RpTraceCursor)
    cursor = { .trace = trace, .cancellable = cancellable, .walk = trace->ticks };
  g_autofree float *activity = g_new0 (float, n_ticks * game->n_channels);
  const RpValue *before = NULL;

  for (gsize i = 0; i < n_ticks; i++)
    {
      gint64 tick = trace->ticks.first + (gint64) i;
      const RpValue *record = rp_trace_cursor_get (&cursor, tick, error);

      if (record == NULL)
        return NULL;

      record = rp_value_find (record, "channels");
      for (guint k = 0; before != NULL && k < game->n_channels; k++)
        activity[k * n_ticks + i] =
          (float) count_changes (rp_value_find (before, game->channels[k].name),
                                 rp_value_find (record, game->channels[k].name));
      before = record;
    }

  return g_steal_pointer (&activity);
}
