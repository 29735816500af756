#include "ui/trace/rp-trace-query.h"

#include <glib/gi18n.h>

#include "app/library/rp-loaded-trace.h"
#include "trace/rp-trace-inspect.h"
#include "ui/common/rp-ui-util.h"

struct _RpTraceQuery
{
  AdwBin parent_instance;

  GtkEntry *entry;
  GtkLabel *status;
  GtkListBox *rows;

  RpTrace *trace;
  GCancellable *asking;
};

G_DEFINE_FINAL_TYPE (RpTraceQuery, rp_trace_query, ADW_TYPE_BIN)

/* Hundreds of action rows would take too long to make and to lay out. */
static void
add_match (RpTraceQuery *self, const char *text, GVariant *place)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_INSCRIPTION, "text", text, "text-overflow",
                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "wrap-mode", PANGO_WRAP_CHAR,
                  "margin-start", 12, "margin-end", 12, "margin-top", 8, "margin-bottom", 8, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, "action-target", place,
                                 "action-name", "trace.go-to", NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_list_box_append (self->rows, row);
}

static void
answered_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (json_object) report = rp_trace_query_finish (result, &error);
  json_object *rows = json_object_object_get (report, "rows");
  long long count = rp_json_get_int (report, "match_count");
  RpTraceQuery *self = data;

  if (rp_error_is_cancelled (error))
    return;

  rp_label_take_text (self->status,
                      error != NULL ? g_utf8_make_valid (error->message, -1)
                      : count > RP_QUERY_DEFAULT_LIMIT
                        ? g_strdup_printf (ngettext ("The first %d of %lld match",
                                                     "The first %d of %lld matches", count),
                                           RP_QUERY_DEFAULT_LIMIT, count)
                        : g_strdup_printf (ngettext ("%lld match", "%lld matches", count), count));
  gtk_widget_set_visible (GTK_WIDGET (self->rows), count > 0);

  for (gsize i = 0; rows != NULL && i < json_object_array_length (rows); i++)
    {
      json_object *row = json_object_array_get_idx (rows, i);
      gint64 tick = rp_json_get_int (row, "tick_index"), uid = rp_json_get_int (row, "uid");
      g_autofree char *title = g_strdup_printf (_ ("Tick %lld"), (long long) tick);
      g_autofree char *entity =
        uid != 0
          ? g_strdup_printf ("%s %" G_GINT64_FORMAT, rp_json_get_text (row, "pool_kind"), uid)
          : NULL;
      g_autofree char *text = g_strjoin (" · ", title, entity, NULL);

      add_match (self, text, g_variant_new ("(xx)", tick, uid));
    }
}

static void
activated_cb (RpTraceQuery *self)
{
  rp_list_box_clear (self->rows);
  gtk_widget_set_visible (GTK_WIDGET (self->rows), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->status), TRUE);
  gtk_label_set_text (self->status, _ ("Searching…"));
  rp_trace_query_async (self->trace, gtk_editable_get_text (GTK_EDITABLE (self->entry)),
                        rp_cancellable_renew (&self->asking), answered_cb, self);
}

void
rp_trace_query_set_trace (RpTraceQuery *self, RpTrace *trace)
{
  self->trace = rp_trace_ref (trace);
  gtk_entry_set_placeholder_text (self->entry, trace->game->example_query);
}

static void
rp_trace_query_dispose (GObject *object)
{
  RpTraceQuery *self = RP_TRACE_QUERY (object);

  rp_cancellable_clear (&self->asking);
  g_clear_pointer (&self->trace, rp_trace_unref);

  G_OBJECT_CLASS (rp_trace_query_parent_class)->dispose (object);
}

static void
rp_trace_query_class_init (RpTraceQueryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_trace_query_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("trace/rp-trace-query.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTraceQuery, entry);
  gtk_widget_class_bind_template_child (widget_class, RpTraceQuery, status);
  gtk_widget_class_bind_template_child (widget_class, RpTraceQuery, rows);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
rp_trace_query_init (RpTraceQuery *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rp_trace_query_take_over (RpTraceQuery *self, RpTraceQuery *previous)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry),
                         gtk_editable_get_text (GTK_EDITABLE (previous->entry)));
}
