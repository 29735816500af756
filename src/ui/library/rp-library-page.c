#include "ui/library/rp-library-page.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "ui/library/rp-entry-list.h"
#include "ui/library/rp-run-columns.h"
#include "ui/library/rp-run-table.h"
#include "ui/library/rp-sidebar.h"

struct _RpLibraryPage
{
  AdwBin parent_instance;

  GtkSearchEntry *search_entry;
  GtkWidget *scan_box;
  GtkProgressBar *scan_bar;
  GtkWidget *demo_banner;
  GtkWidget *demo_offer;
  GtkWidget *welcome_offer;
  GtkRevealer *query_error_revealer;
  GtkLabel *query_error;
  RpSidebar *sidebar;
  GtkStack *views;
  RpRunTable *table;
  RpEntryList *problems;
  RpEntryList *traces;
  RpEntryList *charts;

  RpLibraryService *library;
  RpOverview *overview;    /* NULL until the first arrives */
  GCancellable *searching; /* each NULL while nothing is asked */
  GCancellable *surveying;
  GCancellable *listing; /* charts or traces */
  gboolean is_new_search;
  gboolean is_stale; /* the library changed while it was being asked */
  gboolean has_result;
  guint n_found;
};

G_DEFINE_FINAL_TYPE (RpLibraryPage, rp_library_page, ADW_TYPE_BIN)

static void library_changed_cb (RpLibraryPage *self);

static const char *
get_typed (RpLibraryPage *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->search_entry));
}

static char *
dup_query (RpLibraryPage *self)
{
  return g_strstrip (g_strjoin (" ", rp_sidebar_get_query (self->sidebar), get_typed (self), NULL));
}

static const char *
choose_view (RpLibraryPage *self)
{
  guint done, total;

  if (rp_sidebar_get_view (self->sidebar) != NULL)
    return rp_sidebar_get_view (self->sidebar);
  if (self->n_found > 0)
    return "runs";
  if (!self->has_result || self->overview == NULL)
    return "blank";
  if (self->overview->n_runs > 0)
    return "no-matches";
  if (self->overview->sources->len == 0
      && rp_library_service_get_kind (self->library) == RP_LIBRARY_PLAYER)
    return "welcome";

  return rp_library_service_get_scan_progress (self->library, &done, &total) || self->is_stale
             || self->surveying != NULL
           ? "scanning"
           : "no-replays";
}

static void
answer_arrived (RpLibraryPage *self)
{
  if (self->is_stale)
    library_changed_cb (self);

  gtk_stack_set_visible_child_name (self->views, choose_view (self));
}

static void
first_rows_painted_cb (GdkFrameClock *clock, RpLibraryPage *self)
{
  /* The launch benchmark listens for this. */
  g_debug ("First rows painted");
  g_signal_handlers_disconnect_by_func (clock, first_rows_painted_cb, self);
  rp_library_service_scan (self->library);
}

/* A scan takes every core, so it waits until what is already known is on screen. */
static void
start_first_scan (RpLibraryPage *self, guint n_rows)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

  if (n_rows > 0 && clock != NULL)
    g_signal_connect_object (clock, "after-paint", G_CALLBACK (first_rows_painted_cb), self, 0);
  else
    rp_library_service_scan (self->library);
}

static void
searched_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) keys = rp_library_service_search_finish (result, &error);
  RpLibraryPage *self = data;

  if (rp_error_is_cancelled (error))
    return;

  g_clear_object (&self->searching);
  gtk_revealer_set_reveal_child (self->query_error_revealer, keys == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "library.save-search",
                                 keys != NULL && *get_typed (self) != '\0');

  /* While a term is half typed, the last result stays. */
  if (keys == NULL)
    rp_label_take_text (self->query_error, g_utf8_make_valid (error->message, -1));
  else
    {
      if (!self->has_result)
        start_first_scan (self, keys->len);

      rp_run_table_set_keys (self->table, keys, !self->is_new_search);
      self->n_found = keys->len;
      self->has_result = TRUE;
      self->is_new_search = FALSE;
    }

  answer_arrived (self);
}

/* The search for runs reports a query that cannot be read. */
static void
charts_found_cb (GObject *library, GAsyncResult *result, gpointer list)
{
  g_autoptr (GArray) charts = rp_library_service_search_levels_finish (result, NULL);

  if (charts != NULL)
    rp_entry_list_show_charts (list, charts);
}

static void
traces_found_cb (GObject *library, GAsyncResult *result, gpointer list)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) traces = rp_library_service_search_traces_finish (result, &error);

  if (!rp_error_is_cancelled (error))
    rp_entry_list_show_traces (list, traces, error);
}

static void
search (RpLibraryPage *self)
{
  g_autofree char *query = dup_query (self);
  gboolean descending;
  RpSort sort;

  if (g_strcmp0 (rp_sidebar_get_view (self->sidebar), "traces") == 0)
    rp_library_service_search_traces_async (
      self->library, query, rp_cancellable_renew (&self->listing), traces_found_cb, self->traces);
  else if (g_strcmp0 (rp_sidebar_get_view (self->sidebar), "charts") == 0)
    rp_library_service_search_levels_async (
      self->library, query, rp_cancellable_renew (&self->listing), charts_found_cb, self->charts);

  rp_run_columns_get_sort (rp_run_table_get_sorter (self->table), &sort, &descending);
  rp_library_service_search_async (self->library, query, sort, descending,
                                   rp_cancellable_renew (&self->searching), searched_cb, self);
}

static void
search_anew_cb (RpLibraryPage *self)
{
  if (self->library == NULL)
    return;

  self->is_new_search = TRUE;
  search (self);
}

static void
show_offer (GtkWidget *button, const char *path)
{
  g_autofree char *where = path != NULL ? rp_path_dup_display (path) : NULL;

  gtk_widget_set_visible (button, path != NULL);
  gtk_widget_set_tooltip_text (button, where);

  if (path != NULL)
    {
      gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button),
                                              g_variant_new_bytestring (path));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.add-source");
    }
}

static void
surveyed_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  RpOverview *overview = rp_library_service_get_overview_finish (result, &error);
  RpLibraryPage *self = data;

  if (rp_error_is_cancelled (error))
    return;

  g_clear_object (&self->surveying);

  /* The search reports a library that cannot be read. */
  if (overview != NULL)
    {
      g_clear_pointer (&self->overview, rp_overview_free);
      self->overview = overview;

      rp_sidebar_update (self->sidebar, overview,
                         rp_library_service_get_kind (self->library) == RP_LIBRARY_DEMO);
      rp_entry_list_show_problems (self->problems, overview->problems);
      show_offer (self->demo_offer, overview->offers[0]);
      show_offer (self->welcome_offer, overview->offers[0]);
    }

  answer_arrived (self);
}

static void
library_changed_cb (RpLibraryPage *self)
{
  self->is_stale = self->searching != NULL || self->surveying != NULL;
  if (self->is_stale)
    return;

  search (self);
  rp_library_service_get_overview_async (self->library, rp_cancellable_renew (&self->surveying),
                                         surveyed_cb, self);
}

static void
scan_progress_cb (RpLibraryPage *self)
{
  guint done, total;
  g_autofree char *text = NULL;

  rp_library_service_get_scan_progress (self->library, &done, &total);
  text = g_strdup_printf (_ ("Reading files: %u of %u"), done, total);
  rp_widget_set_description (GTK_WIDGET (self->scan_bar), text);
  gtk_widget_set_visible (GTK_WIDGET (self->scan_bar), total > 0);
  gtk_stack_set_visible_child_name (self->views, choose_view (self));
}

/* Typing anywhere on the page starts a search. */
static void
search_started_cb (RpLibraryPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  gtk_editable_set_position (GTK_EDITABLE (self->search_entry), -1);
}

static void
stop_search_cb (RpLibraryPage *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
}

static void
search_named (GtkWidget *widget, GtkWidget *entry)
{
  g_autofree char *query = dup_query (RP_LIBRARY_PAGE (widget));
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));

  rp_library_service_set_saved_search (RP_LIBRARY_PAGE (widget)->library,
                                       *name != '\0' ? name : get_typed (RP_LIBRARY_PAGE (widget)),
                                       query);
}

static void
save_search_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", get_typed (RP_LIBRARY_PAGE (widget)),
                                   "activates-default", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Name"),
                                  -1);
  rp_ask (widget,
          &(RpQuestion){ .heading = _ ("Save This Search"),
                         .body = _ ("It will be listed in the sidebar under this name."),
                         .extra = entry,
                         .action = _ ("_Save") },
          search_named);
}

static void
put_search_back (gpointer library, GVariant *search)
{
  const char *name, *query;

  g_variant_get (search, "(^&ay^&ay)", &name, &query);
  rp_library_service_set_saved_search (library, name, query);
}

static void
remove_search_action (GtkWidget *widget, const char *name, GVariant *search_name)
{
  RpLibraryPage *self = RP_LIBRARY_PAGE (widget);

  for (guint i = 0; i < self->overview->searches->len; i++)
    {
      const RpOverviewItem *search = &g_array_index (self->overview->searches, RpOverviewItem, i);

      if (g_str_equal (search->name, g_variant_get_bytestring (search_name)))
        rp_toast_with_undo (widget, _ ("Saved search removed"), put_search_back, self->library,
                            g_variant_new ("(^ay^ay)", search->name, search->detail));
    }

  rp_library_service_set_saved_search (self->library, g_variant_get_bytestring (search_name), NULL);
}

static void
put_source_back (gpointer library, GVariant *path)
{
  rp_library_service_set_source (library, g_variant_get_bytestring (path), TRUE);
}

static void
forget_source_action (GtkWidget *widget, const char *name, GVariant *path)
{
  RpLibraryService *library = RP_LIBRARY_PAGE (widget)->library;

  rp_toast_with_undo (widget, _ ("Removed from the library"), put_source_back, library, path);
  rp_library_service_set_source (library, g_variant_get_bytestring (path), FALSE);
}

static void
cancel_scan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_library_service_cancel_scan (RP_LIBRARY_PAGE (widget)->library);
}

void
rp_library_page_focus_search (RpLibraryPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

static void
rp_library_page_dispose (GObject *object)
{
  RpLibraryPage *self = RP_LIBRARY_PAGE (object);

  rp_cancellable_clear (&self->searching);
  rp_cancellable_clear (&self->surveying);
  rp_cancellable_clear (&self->listing);
  g_clear_pointer (&self->overview, rp_overview_free);
  g_clear_object (&self->library);

  G_OBJECT_CLASS (rp_library_page_parent_class)->dispose (object);
}

static void
rp_library_page_class_init (RpLibraryPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_library_page_dispose;

  g_type_ensure (RP_TYPE_ENTRY_LIST);
  g_type_ensure (RP_TYPE_RUN_TABLE);
  g_type_ensure (RP_TYPE_SIDEBAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("library/rp-library-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, search_entry);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, scan_box);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, scan_bar);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, demo_banner);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, demo_offer);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, welcome_offer);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, query_error_revealer);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, query_error);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, views);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, table);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, problems);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, traces);
  gtk_widget_class_bind_template_child (widget_class, RpLibraryPage, charts);

  gtk_widget_class_bind_template_callback (widget_class, search_anew_cb);
  gtk_widget_class_bind_template_callback (widget_class, rp_run_table_focus_first);
  gtk_widget_class_bind_template_callback (widget_class, search_started_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);

  gtk_widget_class_install_action (widget_class, "library.save-search", NULL, save_search_action);
  gtk_widget_class_install_action (widget_class, "library.remove-search", "ay",
                                   remove_search_action);
  gtk_widget_class_install_action (widget_class, "library.forget-source", "ay",
                                   forget_source_action);
  gtk_widget_class_install_action (widget_class, "library.cancel-scan", NULL, cancel_scan_action);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK,
                                       "library.save-search", NULL);
}

static void
rp_library_page_init (RpLibraryPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_entry_set_key_capture_widget (self->search_entry, GTK_WIDGET (self));
}

RpLibraryPage *
rp_library_page_new (RpLibraryService *library, RpQueue *queue)
{
  RpLibraryPage *self = g_object_new (RP_TYPE_LIBRARY_PAGE, NULL);

  self->library = g_object_ref (library);
  rp_run_table_set_library (self->table, library, queue);
  gtk_widget_set_visible (self->demo_banner,
                          rp_library_service_get_kind (library) == RP_LIBRARY_DEMO);

  g_signal_connect_object (library, "changed", G_CALLBACK (library_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rp_run_table_get_sorter (self->table), "changed",
                           G_CALLBACK (search_anew_cb), self, G_CONNECT_SWAPPED);
  g_object_bind_property (library, "scanning", self->scan_box, "visible", G_BINDING_DEFAULT);
  g_object_bind_property (library, "scan-fraction", self->scan_bar, "fraction", G_BINDING_DEFAULT);
  g_signal_connect_object (library, "notify::scan-fraction", G_CALLBACK (scan_progress_cb), self,
                           G_CONNECT_SWAPPED);
  library_changed_cb (self);

  return self;
}
