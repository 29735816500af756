#include "ui/library/rp-chart-list.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-ui-util.h"

struct _RpChartList
{
  AdwBin parent_instance;

  GtkStack *views;
  GtkListView *view;

  GArray *rows;
  GCancellable *searching;
};

G_DEFINE_FINAL_TYPE (RpChartList, rp_chart_list, ADW_TYPE_BIN)

static void
bind_cb (RpChartList *self, GtkListItem *item)
{
  const RpLevelRow *row =
    &g_array_index (self->rows, RpLevelRow, gtk_list_item_get_position (item));
  g_autofree char *attempts =
    g_strdup_printf (ngettext ("%u attempt", "%u attempts", row->n_runs), row->n_runs);
  g_autofree char *clears =
    g_strdup_printf (ngettext ("%u clear", "%u clears", row->n_clears), row->n_clears);
  g_autofree char *best =
    row->best_x_accuracy >= 0 ? rp_describe_percent (row->best_x_accuracy) : NULL;
  g_autofree char *artist = rp_describe_artist (row->artist),
                  *date = rp_describe_recent_date (row->date);

  rp_list_item_take_lines (item, rp_describe_song (row->song),
                           g_strjoin (" · ", attempts, clears, best, NULL),
                           g_strjoin (" · ", artist, date, NULL));
}

static void
activated_cb (RpChartList *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-chart", "(xx)",
                              g_array_index (self->rows, RpLevelRow, position).key, (gint64) 0);
}

/* The library's page reports a search that cannot be read. */
static void
found_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  GArray *rows = rp_library_service_search_levels_finish (result, NULL);
  RpChartList *self = data;

  if (rows == NULL)
    return;

  gtk_list_view_set_model (self->view, NULL);
  g_clear_pointer (&self->rows, g_array_unref);
  self->rows = rows;
  rp_list_view_set_length (self->view, rows->len);
  gtk_stack_set_visible_child_name (self->views, rows->len > 0 ? "rows" : "empty");
}

void
rp_chart_list_search (RpChartList *self, RpLibraryService *library, const char *query)
{
  rp_library_service_search_levels_async (library, query, rp_cancellable_renew (&self->searching),
                                          found_cb, self);
}

static void
rp_chart_list_dispose (GObject *object)
{
  RpChartList *self = RP_CHART_LIST (object);

  g_cancellable_cancel (self->searching);
  g_clear_object (&self->searching);
  g_clear_pointer (&self->rows, g_array_unref);

  G_OBJECT_CLASS (rp_chart_list_parent_class)->dispose (object);
}

static void
rp_chart_list_class_init (RpChartListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_chart_list_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("library/rp-chart-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpChartList, views);
  gtk_widget_class_bind_template_child (widget_class, RpChartList, view);
  gtk_widget_class_bind_template_callback (widget_class, rp_list_item_set_up_lines);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
rp_chart_list_init (RpChartList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
