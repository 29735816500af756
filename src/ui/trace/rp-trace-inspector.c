#include "ui/trace/rp-trace-inspector.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/library/rp-tick-view.h"
#include "ui/common/rp-ui-util.h"

struct _RpTraceInspector
{
  AdwBin parent_instance;

  GtkLabel *heading;
  GtkDropDown *chooser;
  GtkStringList *choices;
  GtkTextView *view;

  RpLoadedTrace *loaded;
  RpPlayhead *playhead;
  GCancellable *reading; /* NULL while no tick is being read */
  RpTickView *shown;     /* NULL at first, and while the choices are being replaced */
  gint64 uid;            /* of the entity that is wanted, or 0 */
};

G_DEFINE_FINAL_TYPE (RpTraceInspector, rp_trace_inspector, ADW_TYPE_BIN)

static void read_tick (RpTraceInspector *self);

static gint64
get_tick (RpTraceInspector *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);

  return (gint64) fmin (floor (rp_playhead_get_time (self->playhead) + 0.5), series->end - 0.5);
}

static gint64
get_shown_uid (RpTraceInspector *self)
{
  return self->shown != NULL ? self->shown->uid : 0;
}

static void
read_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpTickView *view = rp_tick_view_read_finish (result, NULL);
  RpTraceInspector *self = data;
  g_autofree char *text = NULL;

  if (view == NULL)
    return;

  text = g_utf8_make_valid (view->text->str, -1);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), text, -1);
  /* A key press can bring on a frame before the view has laid out its text. It would then do so
   * while it is drawn, which is too late for its scrollbar. */
  gtk_widget_queue_resize (GTK_WIDGET (self->view));
  rp_label_take_text (self->heading, g_strdup_printf (_ ("Tick %lld"), (long long) view->tick));
  if (view->uid != get_shown_uid (self))
    rp_playhead_select (self->playhead, view->first_tick - 0.5, view->last_tick + 0.5);

  g_clear_pointer (&self->shown, rp_tick_view_free);
  gtk_string_list_splice (self->choices, 0, g_list_model_get_n_items (G_LIST_MODEL (self->choices)),
                          (const char *const *) view->names->pdata);
  for (guint i = 0; i < view->uids->len; i++)
    if (g_array_index (view->uids, gint64, i) == self->uid)
      gtk_drop_down_set_selected (self->chooser, i);
  self->shown = view;

  g_clear_object (&self->reading);
  if (view->tick != get_tick (self) || view->uid != self->uid)
    read_tick (self);
}

/* One at a time, so that scrubbing skips ticks rather than queues them. */
static void
read_tick (RpTraceInspector *self)
{
  if (self->reading == NULL)
    rp_tick_view_read_async (self->loaded, get_tick (self), self->uid,
                             self->uid != get_shown_uid (self),
                             rp_cancellable_renew (&self->reading), read_cb, self);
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

  if (self->shown != NULL && chosen < self->shown->uids->len)
    rp_trace_inspector_follow (self, g_array_index (self->shown->uids, gint64, chosen));
}

void
rp_trace_inspector_set_trace (RpTraceInspector *self, RpLoadedTrace *loaded, RpPlayhead *playhead)
{
  self->loaded = rp_loaded_trace_ref (loaded);
  self->playhead = g_object_ref (playhead);

  gtk_widget_set_visible (GTK_WIDGET (self->chooser), loaded->trace->game->pools[0] != NULL);
  g_signal_connect_object (playhead, "notify::time", G_CALLBACK (read_tick), self,
                           G_CONNECT_SWAPPED);
  read_tick (self);
}

static void
rp_trace_inspector_dispose (GObject *object)
{
  RpTraceInspector *self = RP_TRACE_INSPECTOR (object);

  rp_cancellable_clear (&self->reading);
  g_clear_object (&self->playhead);
  g_clear_pointer (&self->shown, rp_tick_view_free);
  g_clear_pointer (&self->loaded, rp_loaded_trace_unref);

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
