#include "ui/library/rp-trace-list.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-ui-util.h"

struct _RpTraceList
{
  AdwBin parent_instance;

  GtkStack *views;
  GtkListView *view;
  AdwStatusPage *empty;

  GPtrArray *rows;
  GCancellable *searching;
};

G_DEFINE_FINAL_TYPE (RpTraceList, rp_trace_list, ADW_TYPE_BIN)

static const char *
describe_kind (const char *kind)
{
  return g_str_equal (kind, "replay")     ? _ ("Made from a replay")
         : g_str_equal (kind, "playback") ? _ ("Captured from a playback")
                                          : _ ("Captured from play");
}

static void
bind_cb (RpTraceList *self, GtkListItem *item)
{
  const RpTraceRow *row = self->rows->pdata[gtk_list_item_get_position (item)];
  g_autofree char *ticks =
    g_strdup_printf (ngettext ("%ld tick", "%ld ticks", row->n_ticks), (long) row->n_ticks);
  g_autofree char *date = rp_describe_recent_date (row->date);
  g_autofree char *tags = row->tags[0] != NULL ? g_strjoinv (", ", row->tags) : NULL;

  rp_list_item_take_lines (item, g_utf8_make_valid (row->title, -1),
                           g_strjoin (" · ", describe_kind (row->kind), ticks, date, tags, NULL),
                           rp_path_dup_display (row->path));
}

static void
activated_cb (RpTraceList *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-trace", "(^ay^ays)",
                              ((const RpTraceRow *) self->rows->pdata[position])->path, "", "");
}

static void
found_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *rows = rp_library_service_search_traces_finish (result, &error);
  RpTraceList *self = data;

  if (rp_error_is_cancelled (error))
    return;

  gtk_list_view_set_model (self->view, NULL);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  self->rows = rows;
  rp_list_view_set_length (self->view, rows != NULL ? rows->len : 0);
  rp_status_page_show_text (self->empty, error != NULL ? error->message : _ ("Try fewer words."));
  gtk_stack_set_visible_child_name (self->views, rows != NULL && rows->len > 0 ? "rows" : "empty");
}

void
rp_trace_list_search (RpTraceList *self, RpLibraryService *library, const char *query)
{
  rp_library_service_search_traces_async (library, query, rp_cancellable_renew (&self->searching),
                                          found_cb, self);
}

static void
rp_trace_list_dispose (GObject *object)
{
  RpTraceList *self = RP_TRACE_LIST (object);

  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  g_clear_pointer (&self->rows, g_ptr_array_unref);

  G_OBJECT_CLASS (rp_trace_list_parent_class)->dispose (object);
}

static void
rp_trace_list_class_init (RpTraceListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_trace_list_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("library/rp-trace-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTraceList, views);
  gtk_widget_class_bind_template_child (widget_class, RpTraceList, view);
  gtk_widget_class_bind_template_child (widget_class, RpTraceList, empty);
  gtk_widget_class_bind_template_callback (widget_class, rp_list_item_set_up_lines);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
rp_trace_list_init (RpTraceList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
