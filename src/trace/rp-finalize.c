#include "trace/rp-finalize.h"

#include <glib/gi18n.h>

#include "trace/rp-bundle-writer.h"
#include "trace/rp-bundle.h"
#include "trace/rp-row-reader.h"
#include "util/rp-file.h"

/* Leaves room to count on. */
#define MAX_GLOBAL_TICK (G_MAXINT64 / 2)

typedef struct
{
  RpCapturedRun captured;
  RpValue start;
  char *label;
  char *stem;
  RpTraceBundleWriter *writer; /* NULL once the output has failed */
} Run;

typedef struct
{
  const RpFinalizeOptions *options;
  char *stem;
  RpRowReader *reader;
  RpPublication *publication;
  const RpTraceGame *game; /* NULL before the first row */
  RpValue session;
  GPtrArray *zones; /* of the rows that are kept */
  GPtrArray *runs;
  Run *open_run;
  GError *output_failure; /* any other breach, on any line, comes before it */
  const char *rule;       /* that is being checked */
} Finalizer;

static void
run_free (gpointer data)
{
  Run *run = data;

  g_clear_pointer (&run->writer, rp_trace_bundle_writer_free);
  json_object_put (run->captured.outside_callers);
  g_free (run->label);
  g_free (run->stem);
  g_free (run);
}

static void
finalizer_clear (Finalizer *self)
{
  g_ptr_array_unref (self->runs);
  g_ptr_array_unref (self->zones);
  g_clear_pointer (&self->publication, rp_publication_free);
  g_clear_pointer (&self->reader, rp_row_reader_free);
  g_clear_error (&self->output_failure);
  g_free (self->stem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Finalizer, finalizer_clear)

static gboolean
require (Finalizer *self, const char *rule, gboolean holds, const char *condition, GError **error)
{
  self->rule = rule;
  rp_trace_ensure (holds, condition, error);
  return holds;
}

static gboolean
apply_rules (Finalizer *self, RpCapturedRun *run, const RpValue *row, GError **error)
{
  for (const RpCaptureRule *rule = self->game->rules; rule->event != NULL; rule++)
    {
      self->rule = rule->name;
      if (rp_value_is (row, "event", rule->event)
          && !rp_trace_require (rule->check (run, row), error))
        return FALSE;
    }

  return TRUE;
}

/* A full disk is no breach, and so does not wait. */
static gboolean
note_output (Finalizer *self, GError **failure, GError **error)
{
  if (*failure == NULL)
    return TRUE;

  if ((*failure)->domain != RP_TRACE_ERROR)
    return rp_propagate (error, *failure);

  g_propagate_prefixed_error (&self->output_failure, *failure, _ ("Line %lld: "),
                              (long long) rp_row_reader_get_line (self->reader));
  return TRUE;
}

static gboolean
start_run (Finalizer *self, const RpValue *row, GError **error)
{
  Run *run = g_new (Run, 1);
  GError *failure = NULL;
  gboolean is_new = TRUE;
  guint number = 1;

  *run = (Run){ .captured = { .session = &self->session,
                              .start = &run->start,
                              .outside_callers = json_object_new_object () },
                .start = *row };
  run->label = self->game->dup_label (&run->captured);
  for (guint i = 0; i < self->runs->len; i++)
    {
      const Run *earlier = self->runs->pdata[i];

      is_new &= !rp_value_agree (row, &earlier->start, "run_id");
      number += g_str_equal (run->label, earlier->label);
    }

  g_ptr_array_add (self->runs, run);
  self->open_run = run;
  if (!require (self, "run", is_new, "run_id is new", error)
      || !require (self, "run",
                   (guint64) rp_value_int (row, "global_tick_index") <= MAX_GLOBAL_TICK,
                   "global_tick_index >= 0", error)
      || !apply_rules (self, &run->captured, row, error))
    return FALSE;

  run->stem = g_strdup_printf ("%s.%s.run%u", self->stem, run->label, number);
  if (self->output_failure == NULL)
    run->writer = rp_trace_bundle_writer_new (self->game, &run->captured, self->publication,
                                              run->stem, &failure);
  return note_output (self, &failure, error);
}

/* Of the run's tick with that index. */
static gboolean
has_global_index (const Run *run, const RpValue *row, gint64 tick)
{
  return rp_value_int (row, "global_tick_index")
         == rp_value_int (&run->start, "global_tick_index") + tick;
}

static gboolean
add_tick (Finalizer *self, Run *run, const RpValue *row, GError **error)
{
  gint64 tick = run->captured.n_ticks;
  GError *failure = NULL;

  if (!require (self, "counters", rp_value_agree (row, &run->start, self->game->identity_keys),
                "the run is the one that started", error)
      || !require (self, "counters", rp_value_int (row, "tick_index") == tick && tick < G_MAXINT32,
                   "tick_index counts up by 1", error)
      || !require (self, "counters", has_global_index (run, row, tick),
                   "global_tick_index counts up by 1", error)
      || !apply_rules (self, &run->captured, row, error))
    return FALSE;

  run->captured.n_ticks++;
  if (self->output_failure == NULL)
    rp_trace_bundle_writer_add (run->writer, row, &failure);
  return note_output (self, &failure, error);
}

static gboolean
end_run (Finalizer *self, Run *run, const RpValue *row, GError **error)
{
  gint64 count = run->captured.n_ticks;
  GError *failure = NULL;

  self->open_run = NULL;
  if (!require (self, "end", rp_value_agree (row, &run->start, self->game->identity_keys),
                "the run is the one that started", error)
      || !require (self, "end", count > 0 && rp_value_int (row, "ticks_written") == count,
                   "ticks_written = number of ticks > 0", error)
      || !require (self, "end", has_global_index (run, row, count - 1),
                   "global_tick_index is the last tick's", error)
      || !apply_rules (self, &run->captured, row, error))
    return FALSE;

  if (self->output_failure == NULL)
    rp_trace_bundle_writer_flush (run->writer, &failure);
  return note_output (self, &failure, error);
}

static gboolean
take_row (Finalizer *self, RpValue *row, GError **error)
{
  const RpValue *version = rp_value_find (row, "capture_format_version");
  gboolean is_first = self->game == NULL, starts_run = rp_value_is (row, "event", "run_start");
  const RpTraceGame *game = is_first ? rp_trace_games[0] : self->game;
  g_autoptr (GError) flaw = NULL;

  /* Another version has other keys, which should not hide what it is. */
  if (is_first && version->type == MSGPACK_OBJECT_POSITIVE_INTEGER
      && (game = rp_trace_game_find (version->via.i64, TRUE, error)) == NULL)
    {
      self->rule = "header";
      return FALSE;
    }

  if (rp_value_is_among (row, "event", " error run_error ")
      && rp_value_find (row, "error")->type == MSGPACK_OBJECT_STR)
    {
      g_autofree char *message = rp_value_dup_text (row, "error");

      self->rule = "error";
      return rp_trace_fail (error, _ ("The capture itself reports an error: %s"), message);
    }

  if (!rp_type_conform (rp_trace_game_get_type (game, "row"), row, TRUE, &flaw, error)
      || !require (self, "lifecycle", is_first == rp_value_is (row, "event", "session_start"),
                   "one session_start comes first", error)
      || !require (self, "lifecycle", is_first || starts_run == (self->open_run == NULL),
                   "run_start, ticks and run_end come in turn", error))
    return FALSE;

  self->game = game;
  if (is_first)
    self->session = *row;

  if (self->open_run == NULL)
    return is_first ? apply_rules (self, NULL, row, error) : start_run (self, row, error);

  return rp_value_is (row, "event", "tick") ? add_tick (self, self->open_run, row, error)
                                            : end_run (self, self->open_run, row, error);
}

static gboolean
take_rows (Finalizer *self, GError **error)
{
  for (;;)
    {
      g_autoptr (RpZone) zone = rp_zone_new ();
      gboolean has_row;
      RpValue row;

      self->rule = "row";
      if (g_cancellable_set_error_if_cancelled (self->options->cancellable, error)
          || !rp_row_reader_next (self->reader, zone, &row, &has_row, error))
        return FALSE;
      if (!has_row)
        return TRUE;

      if (rp_value_is_among (&row, "event", " session_start run_start "))
        g_ptr_array_add (self->zones, g_steal_pointer (&zone));
      if (!take_row (self, &row, error))
        return FALSE;
    }
}

/* Finalizing the same capture again loses nothing. */
static gboolean
check_free (const char *trace_path, const RpValue *raw, GError **error)
{
  g_autoptr (RpTrace) present = rp_trace_open_leniently (trace_path, NULL);
  g_auto (GStrv) paths = rp_trace_bundle_list_files (trace_path);

  if (present != NULL && rp_value_agree (rp_value_find (&present->meta, "source"), raw, "sha256"))
    return TRUE;

  for (char **path = paths; *path != NULL; path++)
    if (!rp_file_check_free (*path, FALSE, error))
      return FALSE;

  return TRUE;
}

static GStrv
publish (Finalizer *self, const char *folder, GError **error)
{
  const RpFinalizeOptions *options = self->options;
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (RpZone) zone = rp_zone_new ();
  RpValue raw = rp_row_reader_describe_file (self->reader, zone);

  if (!require (self, "lifecycle",
                self->game != NULL && self->runs->len > 0 && self->open_run == NULL,
                "there is a run, and it has ended", error))
    return NULL;

  self->rule = "output";
  if (self->output_failure != NULL)
    return rp_propagate_null (error, g_steal_pointer (&self->output_failure));

  if (self->game->names_its_run)
    raw = rp_value_extend (zone, raw, "run", rp_value_new_text (options->run), "song",
                           rp_value_new_text (options->song), NULL);

  for (guint i = 0; i < self->runs->len; i++)
    {
      const Run *run = self->runs->pdata[i];
      g_autofree char *name = g_strconcat (run->stem, RP_TRACE_EXTENSION, NULL);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_cancellable_set_error_if_cancelled (options->cancellable, error)
          || (!options->overwrite && !check_free (path, &raw, error))
          || !rp_trace_bundle_writer_finish (run->writer, raw, error))
        return NULL;
      g_strv_builder_add (paths, path);
    }

  g_ptr_array_set_size (self->runs, 0);
  return rp_publication_commit (self->publication, error) ? g_strv_builder_end (paths) : NULL;
}

static char *
dup_stem (const char *path)
{
  char *name = g_path_get_basename (path), *dot = strrchr (name, '.');

  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

GStrv
rp_finalize (const char *raw_path, const char *folder, const RpFinalizeOptions *options,
             RpRejection *rejection, GError **error)
{
  g_auto (Finalizer)
    self = { .options = options,
             .stem = dup_stem (raw_path),
             .zones = g_ptr_array_new_with_free_func ((GDestroyNotify) msgpack_zone_free),
             .runs = g_ptr_array_new_with_free_func (run_free) };
  GError *failure = NULL;
  GStrv paths = NULL;
  gint64 line = 0;

  if ((self.reader = rp_row_reader_new (raw_path, error)) == NULL
      || (self.publication = rp_publication_new (folder, error)) == NULL)
    return NULL;

  if (take_rows (&self, &failure))
    paths = publish (&self, folder, &failure);
  else
    line = rp_row_reader_get_line (self.reader);

  if (paths == NULL && failure->domain == RP_TRACE_ERROR)
    {
      g_prefix_error (&failure, _ ("The rule “%s” is broken: "), self.rule);
      if (line > 0)
        g_prefix_error (&failure, _ ("Line %lld: "), (long long) line);
      rp_file_prefix_error (&failure, raw_path);
      if (rejection != NULL)
        *rejection = (RpRejection){ self.rule, line };
    }

  if (paths == NULL)
    g_propagate_error (error, failure);
  return paths;
}
