#include "trace/rp-trace-health.h"

#include <glib/gi18n.h>

#include "trace/rp-bundle.h"
#include "trace/rp-trace-cursor.h"
#include "util/rp-macros.h"

/* A file that is wrong throughout would otherwise have one for each tick. */
#define MAX_ISSUES 1000

typedef struct
{
  const RpTraceGame *game;
  RpTickRange window;
  json_object *issues;
  json_object *metrics;
  json_object *row_counts;
  GArray *spans; /* of RpTickRange, as they were read */
  gint64 n_ticks;
} Health;

static void
add_issue (Health *self, const char *issue)
{
  gsize count = json_object_array_length (self->issues);

  if (count <= MAX_ISSUES)
    json_object_array_add (
      self->issues, rp_json_string (count < MAX_ISSUES ? issue : _ ("There are more issues")));
}

/* A NULL record only makes the keys. */
static void
count_record (Health *self, const RpValue *record, gboolean is_valid)
{
  for (guint i = 0; i < self->game->n_channels; i++)
    {
      const char *name = self->game->channels[i].name;
      const RpValue *channel =
        record != NULL ? rp_value_find (rp_value_find (record, "channels"), name) : NULL;

      rp_json_increase (self->row_counts, name,
                        channel == NULL                         ? 0
                        : channel->type == MSGPACK_OBJECT_ARRAY ? channel->via.array.size
                                                                : 1);
    }

  rp_json_increase (self->metrics, "validated_tick_records", is_valid);
  if (self->game->count_rows != NULL)
    self->game->count_rows (self->metrics, record);
}

static void
add_counts (json_object *sums, json_object *counts)
{
  struct json_object_iter count;

  json_object_object_foreachC (counts, count)
    rp_json_increase (sums, count.key, json_object_get_int64 (count.val));
}

/* A block that cannot be read to its end adds nothing. */
static gboolean
count_block (Health *self, RpBlock *block, RpTickRange counted, GError **error)
{
  g_autoptr (GPtrArray) flaws = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  g_autoptr (json_object) metrics = json_object_new_object ();
  g_autoptr (json_object) row_counts = json_object_new_object ();
  Health part = { self->game, .metrics = metrics, .row_counts = row_counts };
  RpTickRange ticks = rp_block_get_ticks (block);

  for (gint64 tick = ticks.first; tick <= ticks.last; tick++)
    {
      GError *flaw = NULL;
      const RpValue *record = rp_block_next (block, NULL, &flaw, error);

      if (flaw != NULL)
        g_ptr_array_add (flaws, flaw);
      if (record == NULL)
        return FALSE;
      if (rp_tick_range_has (counted, tick))
        count_record (&part, record, flaw == NULL);
    }

  for (guint i = 0; i < flaws->len; i++)
    add_issue (self, ((GError *) flaws->pdata[i])->message);
  add_counts (self->metrics, metrics);
  add_counts (self->row_counts, row_counts);
  return TRUE;
}

static void
check_block (Health *self, RpTraceCursor *cursor, guint index)
{
  RpTickRange counted = rp_tick_range_intersect (
    g_array_index (cursor->trace->blocks, RpBlockEntry, index).ticks, self->window);
  g_autoptr (GError) error = NULL;
  g_autoptr (RpBlock) block = rp_trace_cursor_take_block (cursor, index, &error);

  if (block == NULL || !count_block (self, block, counted, &error))
    {
      add_issue (self, error->message);
      return;
    }

  if (counted.first <= counted.last)
    {
      self->n_ticks += counted.last - counted.first + 1;
      g_array_append_val (self->spans, counted);
    }
}

static void
check_companion (Health *self, const RpTrace *trace, const char *suffix,
                 gboolean (*check) (const RpTrace *, GError **))
{
  g_autofree char *path = rp_trace_bundle_dup_path (trace->path, suffix);
  g_autoptr (GError) error = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && !check (trace, &error))
    add_issue (self, error->message);
}

static gboolean
check_trace (Health *self, const RpTrace *trace, GCancellable *cancellable, GError **error)
{
  g_auto (RpTraceCursor) cursor = { .trace = trace, .walk = RP_ALL_TICKS };

  for (char **issue = trace->range_issues; *issue != NULL; issue++)
    add_issue (self, *issue);

  for (guint i = 0; i < trace->blocks->len && !g_cancellable_is_cancelled (cancellable); i++)
    check_block (self, &cursor, i);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (self->n_ticks == 0)
    add_issue (self, _ ("The window has no ticks"));

  check_companion (self, trace, RP_REPLAY_SUFFIX, rp_trace_bundle_check_replay);
  check_companion (self, trace, RP_EVIDENCE_SUFFIX, rp_trace_bundle_check_evidence);
  return TRUE;
}

RP_DEFINE_COMPARE (compare_spans, RpTickRange, first, 1)

static void
add_span (json_object *list, RpTickRange span)
{
  g_autoptr (RpZone) zone = rp_zone_new ();

  json_object_array_add (list,
                         rp_value_to_json ((RpValue[]){ rp_tick_range_to_value (span, zone) }));
}

static void
report_ticks (const Health *self, json_object *report)
{
  json_object *window = json_object_new_object (), *spans = json_object_new_array (),
              *gaps = json_object_new_array ();
  const RpTickRange *read = (const RpTickRange *) (gconstpointer) self->spans->data;
  RpTickRange span = RP_ALL_TICKS;

  g_array_sort (self->spans, compare_spans);
  for (guint i = 0; i < self->spans->len; i++)
    if (i == 0)
      span = read[i];
    else if (read[i].first <= span.last + 1)
      span.last = MAX (span.last, read[i].last);
    else
      {
        add_span (spans, span);
        add_span (gaps, (RpTickRange){ span.last + 1, read[i].first - 1 });
        span = read[i];
      }

  if (self->n_ticks > 0)
    add_span (spans, span);

  json_object_object_add (window, "requested_start", rp_tick_to_json (self->window.first));
  json_object_object_add (window, "requested_end", rp_tick_to_json (self->window.last));
  json_object_object_add (window, "actual_start",
                          self->n_ticks > 0 ? rp_tick_to_json (read[0].first) : NULL);
  json_object_object_add (window, "actual_end", rp_tick_to_json (span.last));
  rp_json_set_int (window, "ticks_in_window", self->n_ticks);
  json_object_object_add (report, "tick_window", window);
  json_object_object_add (report, "tick_spans", spans);
  json_object_object_add (report, "tick_gaps", gaps);
}

json_object *
rp_trace_check_health (const char *path, RpTickRange window, GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (RpTrace) trace = rp_trace_open_leniently (path, &failure);
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (RpTickRange));
  g_autoptr (json_object) issues = json_object_new_array ();
  g_autoptr (json_object) metrics = json_object_new_object ();
  g_autoptr (json_object) row_counts = json_object_new_object ();
  Health self = {
    trace != NULL ? trace->game : rp_trace_games[0], window, issues, metrics, row_counts, spans, 0
  };
  json_object *report, *present;

  if (trace == NULL && failure->domain != RP_TRACE_ERROR)
    return rp_propagate_null (error, g_steal_pointer (&failure));

  count_record (&self, NULL, FALSE);
  if (trace == NULL)
    add_issue (&self, failure->message);
  if (!rp_tick_range_check (window, error)
      || (trace != NULL && !check_trace (&self, trace, cancellable, error)))
    return NULL;

  /* A record that was read has every channel. */
  present = json_object_new_object ();
  for (guint i = 0; i < self.game->n_channels; i++)
    rp_json_set_int (present, self.game->channels[i].name, self.n_ticks);

  report = json_object_new_object ();
  json_object_object_add (report, "trace_format_version",
                          trace != NULL ? json_object_new_int (RP_TRACE_FORMAT_VERSION) : NULL);
  json_object_object_add (report, "trace_schema_version",
                          trace != NULL ? json_object_new_int (self.game->schema_version) : NULL);
  report_ticks (&self, report);
  json_object_object_add (report, "channels_present", present);
  json_object_object_add (report, "channel_row_counts", json_object_get (row_counts));
  json_object_object_add (report, "metrics", json_object_get (metrics));
  json_object_object_add (report, "issues", json_object_get (issues));
  rp_json_set_boolean (report, "ok_for_parity_analysis", json_object_array_length (issues) == 0);
  return report;
}

char *
rp_trace_describe_health (json_object *report)
{
  json_object *issues = json_object_object_get (report, "issues");
  long long count =
    rp_json_get_int (json_object_object_get (report, "metrics"), "validated_tick_records");
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   rp_trace_report_is_healthy (report)
                     ? ngettext ("Healthy: %lld valid tick", "Healthy: %lld valid ticks", count)
                     : ngettext ("Not fit for comparison: %lld valid tick",
                                 "Not fit for comparison: %lld valid ticks", count),
                   count);
  for (gsize i = 0; i < json_object_array_length (issues); i++)
    g_string_append_printf (text, "\n%s",
                            json_object_get_string (json_object_array_get_idx (issues, i)));

  return g_string_free (text, FALSE);
}
