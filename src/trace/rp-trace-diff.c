#include "trace/rp-trace-diff.h"

#include <glib/gi18n.h>

#include "trace/rp-mismatch.h"
#include "trace/rp-trace-cursor.h"

typedef struct
{
  RpTraceCursor expected;
  RpTraceCursor actual;
  RpDifferenceFunc on_difference;
  gpointer data;
  gboolean stops_at_first;

  gint64 n_checked;
  gint64 n_compared;
  json_object *mismatch;
  json_object *first_mismatches;
  json_object *first_diagnostics;
} Diff;

static void
diff_clear (Diff *self)
{
  rp_trace_cursor_clear (&self->expected);
  rp_trace_cursor_clear (&self->actual);
  json_object_put (self->mismatch);
  json_object_put (self->first_mismatches);
  json_object_put (self->first_diagnostics);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Diff, diff_clear)

static gboolean
check_identity (const RpTrace *expected, const RpTrace *actual, GError **error)
{
  const char *key;

  if (expected->game != actual->game)
    return rp_trace_refuse (error, _ ("The traces are of different games"));

  key = expected->game->find_other_identity (rp_value_find (&expected->meta, "source"),
                                             rp_value_find (&actual->meta, "source"));
  return key == NULL
         || rp_trace_refuse (error, _ ("The traces are not of the same run: source.%s differs"),
                             key);
}

static RpChannelDiff
compare_channel (const RpTraceChannel *channel, const RpValue *expected, const RpValue *actual)
{
  expected = rp_value_find (rp_value_find (expected, "channels"), channel->name);
  actual = rp_value_find (rp_value_find (actual, "channels"), channel->name);
  return rp_value_equal (expected, actual) ? (RpChannelDiff){ 0 }
                                           : channel->compare (channel, expected, actual);
}

/* Takes the detail. */
static json_object *
make_entry (const char *kind, gint64 tick, json_object *detail)
{
  json_object *entry = json_object_new_object ();

  rp_json_set_string (entry, "kind", kind);
  rp_json_set_int (entry, "tick_index", tick);
  json_object_object_add (entry, "detail", detail);
  return entry;
}

static void
keep_first (json_object *firsts, const char *name, const char *kind, gint64 tick,
            json_object *detail)
{
  if (json_object_object_get (firsts, name) == NULL)
    json_object_object_add (firsts, name, make_entry (kind, tick, json_object_get (detail)));
}

static void
compare_tick (Diff *self, gint64 tick, const RpValue *expected, const RpValue *actual)
{
  const RpTraceGame *game = self->expected.trace->game;
  g_autoptr (json_object) bad_channels = json_object_new_array ();
  json_object *detail;

  for (guint i = 0; i < game->n_channels; i++)
    {
      const RpTraceChannel *channel = &game->channels[i];
      gboolean is_settled =
        self->on_difference == NULL
        && json_object_object_get (self->first_mismatches, channel->name) != NULL
        && (channel->diagnostic_kind == NULL
            || json_object_object_get (self->first_diagnostics, channel->name) != NULL);
      RpChannelDiff diff =
        is_settled ? (RpChannelDiff){ 0 } : compare_channel (channel, expected, actual);
      json_object *bad;

      if (diff.diagnostic != NULL)
        keep_first (self->first_diagnostics, channel->name, channel->diagnostic_kind, tick,
                    diff.diagnostic);
      json_object_put (diff.diagnostic);
      if (diff.mismatch == NULL)
        continue;

      keep_first (self->first_mismatches, channel->name, channel->mismatch_kind, tick,
                  diff.mismatch);
      bad = json_object_new_object ();
      rp_json_set_string (bad, "kind", channel->mismatch_kind);
      rp_json_set_string (bad, "channel", channel->name);
      json_object_object_add (bad, "detail", diff.mismatch);
      json_object_array_add (bad_channels, bad);
      if (self->on_difference != NULL)
        self->on_difference (i, tick, self->data);
    }

  if (self->mismatch != NULL || json_object_array_length (bad_channels) == 0)
    return;

  detail = json_object_new_object ();
  rp_json_set_int (detail, "mismatch_count", (gint64) json_object_array_length (bad_channels));
  json_object_object_add (detail, "mismatches", g_steal_pointer (&bad_channels));
  self->mismatch = make_entry ("tick_mismatch", tick, detail);
}

/* A tick that only one has is read too, so that damage there is still refused. */
static gboolean
visit_tick (Diff *self, gint64 tick, GError **error)
{
  const RpValue *expected = NULL, *actual = NULL;

  if ((rp_tick_range_has (self->expected.trace->ticks, tick)
       && (expected = rp_trace_cursor_get (&self->expected, tick, error)) == NULL)
      || (rp_tick_range_has (self->actual.trace->ticks, tick)
          && (actual = rp_trace_cursor_get (&self->actual, tick, error)) == NULL))
    return FALSE;

  self->n_compared++;
  self->n_checked += self->mismatch == NULL;
  if (expected != NULL && actual != NULL)
    {
      if (expected != actual)
        compare_tick (self, tick, expected, actual);
      return TRUE;
    }

  keep_first (self->first_mismatches, "tick", "missing_tick", tick, NULL);
  if (self->mismatch == NULL)
    self->mismatch = make_entry ("missing_tick", tick, NULL);
  for (guint i = 0; self->on_difference != NULL && i < self->expected.trace->game->n_channels; i++)
    self->on_difference (i, tick, self->data);
  return TRUE;
}

static gboolean
walk (Diff *self, RpTickRange window, GError **error)
{
  const RpTrace *expected = self->expected.trace, *actual = self->actual.trace;
  gboolean is_in_order = expected->ticks.first <= actual->ticks.first;
  RpTickRange ranges[] = { is_in_order ? expected->ticks : actual->ticks,
                           is_in_order ? actual->ticks : expected->ticks };

  self->expected.walk = self->actual.walk = window;
  self->actual.twin = &self->expected;
  self->first_mismatches = json_object_new_object ();
  self->first_diagnostics = json_object_new_object ();
  if (!rp_tick_range_check (window, error) || !check_identity (expected, actual, error))
    return FALSE;

  ranges[1].first = MAX (ranges[1].first, ranges[0].last + 1);
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      RpTickRange range = rp_tick_range_intersect (ranges[i], window);

      for (gint64 tick = range.first;
           tick <= range.last && !(self->stops_at_first && self->mismatch != NULL); tick++)
        if (!visit_tick (self, tick, error))
          return FALSE;
    }

  return rp_trace_cursor_finish (&self->expected, error)
         && rp_trace_cursor_finish (&self->actual, error)
         && (self->n_compared > 0
             || rp_trace_refuse (error, _ ("Neither trace has a tick in that window")));
}

static json_object *
start_report (const Diff *self, int version)
{
  json_object *report = json_object_new_object ();

  rp_json_set_int (report, "schema_version", version);
  rp_json_set_string (report, "status", self->mismatch != NULL ? "diverged" : "ok");
  rp_json_set_int (report, "checked_count", self->n_checked);
  return report;
}

json_object *
rp_trace_diff (const RpTrace *expected, const RpTrace *actual, RpTickRange window,
               RpDifferenceFunc on_difference, gpointer data, GCancellable *cancellable,
               GError **error)
{
  g_auto (Diff) self = { .expected = { .trace = expected, .cancellable = cancellable },
                         .actual = { .trace = actual, .cancellable = cancellable },
                         .on_difference = on_difference,
                         .data = data };
  json_object *report;

  if (!walk (&self, window, error))
    return NULL;

  report = start_report (&self, 2);
  rp_json_set_int (report, "compared_count", self.n_compared);
  json_object_object_add (report, "tick_start", rp_tick_to_json (window.first));
  json_object_object_add (report, "tick_end", rp_tick_to_json (window.last));
  json_object_object_add (report, "mismatch", g_steal_pointer (&self.mismatch));
  json_object_object_add (report, "channel_first_mismatches",
                          g_steal_pointer (&self.first_mismatches));
  json_object_object_add (report, "channel_first_diagnostics",
                          g_steal_pointer (&self.first_diagnostics));
  if (actual->game->describe_origins != NULL)
    json_object_object_add (
      report, "origins", actual->game->describe_origins (rp_value_find (&actual->meta, "source")));

  return report;
}

json_object *
rp_trace_bisect (const RpTrace *expected, const RpTrace *actual, RpTickRange window, int before,
                 int after, GError **error)
{
  g_auto (Diff)
    self = { .expected.trace = expected, .actual.trace = actual, .stops_at_first = TRUE };
  json_object *report, *tick;

  if (!walk (&self, window, error))
    return NULL;

  report = start_report (&self, 1);
  tick = json_object_object_get (self.mismatch, "tick_index");
  json_object_object_add (report, "first_bad_tick", json_object_get (tick));
  json_object_object_add (report, "mismatch", g_steal_pointer (&self.mismatch));
  json_object_object_add (
    report, "window_start",
    tick != NULL ? json_object_new_int64 (json_object_get_int64 (tick) - before) : NULL);
  json_object_object_add (
    report, "window_end",
    tick != NULL ? json_object_new_int64 (json_object_get_int64 (tick) + after) : NULL);
  return report;
}

json_object *
rp_trace_focus (const RpTrace *expected, const RpTrace *actual, gint64 tick, GError **error)
{
  g_auto (Diff) self = { .expected.trace = expected, .actual.trace = actual };
  const RpTraceGame *game = expected->game;
  const RpValue *records[2];
  gboolean has_diverged = FALSE;
  json_object *report;

  if (!check_identity (expected, actual, error)
      || (records[0] = rp_trace_cursor_get (&self.expected, tick, error)) == NULL
      || (records[1] = rp_trace_cursor_get (&self.actual, tick, error)) == NULL)
    return NULL;

  report = json_object_new_object ();
  rp_json_set_int (report, "tick_index", tick);
  rp_json_set_boolean (report, "diverged", FALSE);

  for (guint i = 0; i < game->n_channels; i++)
    {
      RpChannelDiff diff = compare_channel (&game->channels[i], records[0], records[1]);
      json_object *part = json_object_new_object ();

      has_diverged |= diff.mismatch != NULL;
      rp_json_set_boolean (part, "ok", diff.mismatch == NULL);
      json_object_object_add (part, "detail", diff.mismatch);
      if (diff.diagnostic != NULL)
        json_object_object_add (part, "diagnostic", diff.diagnostic);
      json_object_object_add (report, game->channels[i].name, part);
    }

  rp_json_set_boolean (report, "diverged", has_diverged);
  if (game->focus != NULL)
    game->focus (report, records[0], records[1]);
  return report;
}

gboolean
rp_trace_report_has_diverged (json_object *report)
{
  return json_object_object_get (report, "mismatch") != NULL;
}

void
rp_trace_describe_mismatches (GString *text, json_object *entry)
{
  g_autoptr (json_object) mismatches = rp_mismatches_gather (entry);

  for (gsize i = 0; i < json_object_array_length (mismatches); i++)
    {
      g_autofree char *line = rp_mismatch_describe (json_object_array_get_idx (mismatches, i));

      g_string_append_printf (text, "\n  %s", line);
    }
}

char *
rp_trace_describe_first (const char *channel, json_object *entry, gboolean is_diagnostic)
{
  long long tick = rp_json_get_int (entry, "tick_index");

  if (g_str_equal (channel, "tick"))
    return g_strdup_printf (_ ("Tick %lld is in only one of the traces"), tick);

  return g_strdup_printf (is_diagnostic ? _ ("For information, %s first differs at tick %lld")
                                        : _ ("%s first diverges at tick %lld"),
                          channel, tick);
}

static void
describe_entries (GString *text, json_object *entries, gboolean are_diagnostics)
{
  struct json_object_iter entry;

  if (entries == NULL)
    return;

  json_object_object_foreachC (entries, entry)
  {
    g_autofree char *line = rp_trace_describe_first (entry.key, entry.val, are_diagnostics);

    g_string_append_printf (text, "\n%s", line);
    rp_trace_describe_mismatches (text, entry.val);
  }
}

void
rp_trace_describe_origins (GString *text, json_object *origins)
{
  static const char *const headings[][2] = {
    { "observed", N_ ("Observed in the game, and compared exactly:") },
    { "imposed", N_ ("Imposed on the game, which proves nothing:") },
    { "stored", N_ ("Read from the replay, and not from the game:") }
  };
  struct json_object_iter channel;

  for (guint i = 0; origins != NULL && i < G_N_ELEMENTS (headings); i++)
    {
      g_autoptr (GString) fields = g_string_new (NULL);

      json_object_object_foreachC (origins, channel)
      {
        json_object *names = json_object_object_get (channel.val, headings[i][0]);

        for (gsize k = 0; names != NULL && k < json_object_array_length (names); k++)
          g_string_append_printf (fields, " %s.%s", channel.key,
                                  json_object_get_string (json_object_array_get_idx (names, k)));
      }

      if (fields->len > 0)
        g_string_append_printf (text, "\n%s%s", _ (headings[i][1]), fields->str);
    }
}

char *
rp_trace_describe_verdict (json_object *report)
{
  json_object *mismatch = json_object_object_get (report, "mismatch");
  long long count = rp_json_get_int (report, "checked_count");

  if (mismatch == NULL)
    return g_strdup_printf (
      ngettext ("No divergence in %lld tick", "No divergence in %lld ticks", count), count);

  return g_strdup_printf (_ ("Diverged at tick %lld"),
                          (long long) rp_json_get_int (mismatch, "tick_index"));
}

char *
rp_trace_describe_diff (json_object *report)
{
  json_object *mismatch = json_object_object_get (report, "mismatch");
  g_autofree char *verdict = rp_trace_describe_verdict (report);
  GString *text = g_string_new (verdict);

  if (mismatch != NULL && json_object_object_get (report, "window_start") != NULL)
    {
      rp_trace_describe_mismatches (text, mismatch);
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("Look at ticks %s to %s"),
                              rp_json_get_text (report, "window_start"),
                              rp_json_get_text (report, "window_end"));
    }

  describe_entries (text, json_object_object_get (report, "channel_first_mismatches"), FALSE);
  describe_entries (text, json_object_object_get (report, "channel_first_diagnostics"), TRUE);
  rp_trace_describe_origins (text, json_object_object_get (report, "origins"));
  return g_string_free (text, FALSE);
}
