#include "ui/trace/rp-trace-inspector.h"

#include <glib/gi18n.h>
#include <math.h>

#include "trace/rp-trace-diff.h"
#include "trace/rp-trace-inspect.h"
#include "ui/common/rp-ui-util.h"

struct _RpTraceInspector
{
  AdwBin parent_instance;

  GtkLabel *heading;
  GtkDropDown *chooser;
  GtkStringList *choices;
  GtkTextView *view;

  RpTrace *trace;
  RpTrace *expected; /* may be NULL */
  RpPlayhead *playhead;
  GCancellable *cancellable;
  GArray *uids; /* of the choices */
  gint64 uid;
  gint64 selected_uid; /* whose life the timeline shows */
  gboolean is_reading;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (RpTraceInspector, rp_trace_inspector, ADW_TYPE_BIN)

/* One tick, read on a thread. */
typedef struct
{
  RpTrace *trace;
  RpTrace *expected;
  gint64 tick;
  gint64 uid;
  gboolean finds_life;

  GString *text;
  GArray *uids;
  GPtrArray *names;
  RpTimeRange life;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  rp_trace_unref (reading->trace);
  g_clear_pointer (&reading->expected, rp_trace_unref);
  g_string_free (reading->text, TRUE);
  g_array_unref (reading->uids);
  g_ptr_array_unref (reading->names);
  g_free (reading);
}

static void
add_choice (Reading *reading, gint64 uid, char *name)
{
  g_array_append_val (reading->uids, uid);
  g_ptr_array_add (reading->names, name);
}

static void
describe_record (Reading *reading, const RpValue *record)
{
  g_autoptr (GPtrArray) entities = rp_trace_list_entities (reading->trace, record);
  g_autoptr (json_object) focus =
    reading->expected != NULL
      ? rp_trace_focus (reading->expected, reading->trace, reading->tick, NULL)
      : NULL;
  const RpValue *shown = reading->uid == 0 ? rp_value_find (record, "channels") : NULL;

  if (rp_json_get_boolean (focus, "diverged"))
    {
      g_string_append (reading->text, _ ("Differs from what is expected:"));
      rp_trace_describe_mismatches (reading->text, focus);
      g_string_append (reading->text, "\n\n");
    }

  for (guint i = 0; i < entities->len; i++)
    {
      g_autofree char *pool = rp_value_dup_text (entities->pdata[i], "pool_kind");
      gint64 uid = rp_value_int (entities->pdata[i], "uid");

      add_choice (reading, uid, g_strdup_printf ("%s %ld", pool, (long) uid));
      if (uid == reading->uid)
        shown = entities->pdata[i];
    }

  if (shown != NULL)
    rp_trace_describe_value (reading->text, shown);
  else
    {
      add_choice (reading, reading->uid, g_strdup_printf ("%ld", (long) reading->uid));
      g_string_append (reading->text, _ ("This entity does not exist at this tick."));
    }
}

static void
read_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  g_auto (RpTraceCursor) cursor = { .trace = reading->trace };
  g_autoptr (GError) error = NULL;
  const RpValue *record = rp_trace_cursor_get (&cursor, reading->tick, &error);
  g_autoptr (json_object) life =
    reading->finds_life && reading->uid != 0
      ? rp_trace_report_entity (reading->trace, reading->uid, RP_ALL_TICKS, cancellable, NULL)
      : NULL;

  add_choice (reading, 0, g_strdup (_ ("Whole Tick")));
  if (record != NULL)
    describe_record (reading, record);
  else
    g_string_assign (reading->text, error->message);

  if (life != NULL)
    reading->life = (RpTimeRange){ (double) rp_json_get_int (life, "spawn_tick") - 0.5,
                                   (double) rp_json_get_int (life, "despawn_tick") + 0.5 };
  g_task_return_boolean (task, TRUE);
}

static void read_tick (RpTraceInspector *self);

static gint64
get_tick (RpTraceInspector *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);

  return (gint64) fmin (floor (rp_playhead_get_time (self->playhead) + 0.5), series->end - 0.5);
}

static void
show_choices (RpTraceInspector *self, Reading *reading)
{
  g_clear_pointer (&self->uids, g_array_unref);
  self->uids = g_array_ref (reading->uids);
  g_ptr_array_add (reading->names, NULL);

  self->is_updating = TRUE;
  gtk_string_list_splice (self->choices, 0, g_list_model_get_n_items (G_LIST_MODEL (self->choices)),
                          (const char *const *) reading->names->pdata);
  for (guint i = 0; i < self->uids->len; i++)
    if (g_array_index (self->uids, gint64, i) == self->uid)
      gtk_drop_down_set_selected (self->chooser, i);
  self->is_updating = FALSE;
}

static void
read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  Reading *reading = g_task_get_task_data (G_TASK (result));
  RpTraceInspector *self = data;
  g_autofree char *text = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  text = g_utf8_make_valid (reading->text->str, -1);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), text, -1);
  rp_label_take_text (self->heading, g_strdup_printf (_ ("Tick %ld"), (long) reading->tick));
  show_choices (self, reading);
  if (reading->finds_life)
    rp_playhead_select (self->playhead, reading->life.start, reading->life.end);

  self->selected_uid = reading->uid;
  self->is_reading = FALSE;
  if (reading->tick != get_tick (self) || reading->uid != self->uid)
    read_tick (self);
}

/* One at a time, so that scrubbing skips ticks rather than queues them. */
static void
read_tick (RpTraceInspector *self)
{
  g_autoptr (GTask) task = NULL;
  Reading *reading;

  if (self->is_reading)
    return;

  reading = g_new (Reading, 1);
  *reading = (Reading){ rp_trace_ref (self->trace),
                        self->expected != NULL ? rp_trace_ref (self->expected) : NULL,
                        get_tick (self),
                        self->uid,
                        self->uid != self->selected_uid,
                        g_string_new (NULL),
                        g_array_new (FALSE, FALSE, sizeof (gint64)),
                        g_ptr_array_new_with_free_func (g_free),
                        { NAN, NAN } };
  self->is_reading = TRUE;
  task = g_task_new (NULL, self->cancellable, read_cb, self);
  g_task_set_task_data (task, reading, reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

void
rp_trace_inspector_follow (RpTraceInspector *self, gint64 uid)
{
  self->uid = uid;
  read_tick (self);
}

static void
chosen_cb (RpTraceInspector *self)
{
  guint chosen = gtk_drop_down_get_selected (self->chooser);

  if (!self->is_updating && self->uids != NULL && chosen < self->uids->len)
    rp_trace_inspector_follow (self, g_array_index (self->uids, gint64, chosen));
}

void
rp_trace_inspector_set_trace (RpTraceInspector *self, const RpLoadedTrace *loaded,
                              RpPlayhead *playhead)
{
  self->trace = rp_trace_ref (loaded->trace);
  self->expected = loaded->expected != NULL ? rp_trace_ref (loaded->expected) : NULL;
  self->playhead = g_object_ref (playhead);
  self->cancellable = g_cancellable_new ();

  gtk_widget_set_visible (GTK_WIDGET (self->chooser), self->trace->game->pools[0] != NULL);
  g_signal_connect_object (playhead, "moved", G_CALLBACK (read_tick), self, G_CONNECT_SWAPPED);
  read_tick (self);
}

static void
rp_trace_inspector_dispose (GObject *object)
{
  RpTraceInspector *self = RP_TRACE_INSPECTOR (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->playhead);
  g_clear_pointer (&self->uids, g_array_unref);
  g_clear_pointer (&self->trace, rp_trace_unref);
  g_clear_pointer (&self->expected, rp_trace_unref);

  G_OBJECT_CLASS (rp_trace_inspector_parent_class)->dispose (object);
}

static void
rp_trace_inspector_class_init (RpTraceInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_trace_inspector_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("trace/rp-trace-inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTraceInspector, heading);
  gtk_widget_class_bind_template_child (widget_class, RpTraceInspector, chooser);
  gtk_widget_class_bind_template_child (widget_class, RpTraceInspector, choices);
  gtk_widget_class_bind_template_child (widget_class, RpTraceInspector, view);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
}

static void
rp_trace_inspector_init (RpTraceInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
