/* Moving between the pages of runs, charts and traces, without losing an unsaved edit. */

#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "trace/rp-trace.h"
#include "ui/chart/rp-chart-page.h"
#include "ui/common/rp-ui-util.h"
#include "ui/trace/rp-trace-page.h"

/* Returns whether there is more to free. */
static gboolean
free_some (gpointer data)
{
  RpWindow *self = data;
  GtkWidget *page = self->removed_pages->data;

  if (gtk_widget_get_parent (page) != NULL)
    gtk_stack_remove (self->pages, page);
  else
    {
      self->removed_pages = g_slist_remove (self->removed_pages, page);
      g_object_unref (page);
    }

  if (self->removed_pages == NULL)
    g_clear_handle_id (&self->freeing_source, g_source_remove);

  return self->removed_pages != NULL;
}

void
rp_window_free_removed_pages (RpWindow *self)
{
  while (self->removed_pages != NULL)
    free_some (self);
}

/* Taking a page out of the window and freeing it each take as long as making one. So they wait
 * until the next page is on screen, which the caller shows. */
void
rp_window_remove_page (RpWindow *self, gpointer *page)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));

  if (*page == NULL)
    return;

  /* GTK moves the focus only later, and a split button's half then calls its freed parent. */
  if (focus != NULL && gtk_widget_is_ancestor (focus, *page))
    gtk_root_set_focus (GTK_ROOT (self), NULL);

  self->removed_pages = g_slist_append (self->removed_pages, g_object_ref (g_steal_pointer (page)));
  if (self->freeing_source == 0)
    self->freeing_source = g_idle_add (free_some, self);
}

void
rp_window_close_run (RpWindow *self)
{
  rp_window_remove_page (self, (gpointer *) &self->over_page);
  rp_window_remove_page (self, (gpointer *) &self->under_page);
  rp_window_remove_page (self, (gpointer *) &self->run_page);
  self->editor = NULL;
  g_clear_object (&self->blank_page);
  g_clear_pointer (&self->follower, rp_run_follower_free);
}

static void
discard_confirmed (GtkWidget *widget, GtkWidget *extra)
{
  RpWindow *self = RP_WINDOW (widget);
  g_autofree char *path = g_steal_pointer (&self->pending_path);
  RpFileChosen again = self->after_discarding;

  /* Another launch may have asked a second time, and been answered first. */
  self->after_discarding = NULL;
  if (again == NULL)
    return;

  if (self->editor != NULL)
    rp_editor_discard (self->editor);
  again (widget, path);
}

gboolean
rp_window_may_leave (RpWindow *self, RpFileChosen again, const char *path)
{
  if (self->editor == NULL || !rp_editor_is_unsaved (self->editor))
    return TRUE;

  self->after_discarding = again;
  g_free (self->pending_path);
  self->pending_path = g_strdup (path);
  rp_ask (GTK_WIDGET (self),
          &(RpQuestion){ .heading = _ ("Discard Your Edits?"),
                         .body = _ ("They have not been saved. The original replay is unchanged."),
                         .action = _ ("_Discard"),
                         .destructive = TRUE },
          discard_confirmed);
  return FALSE;
}

static void revised_cb (RpWindow *self, const RpRunPageData *loaded);
static void edit_saved_cb (RpWindow *self, const char *path);

static void
show_file_notice (RpWindow *self, RpRunPage *page)
{
  rp_run_page_show_file_notice (page, rp_run_follower_get_notice (self->follower),
                                rp_run_follower_has_newer (self->follower));
}

/* Follows the start of loading, which a thread does meanwhile. */
static void
make_blank_page (RpWindow *self)
{
  if (self->blank_page == NULL)
    self->blank_page = g_object_ref_sink (rp_run_page_new ());
}

static RpRunPage *
add_run_page (RpWindow *self, RpEditor *editor, const RpRunPageData *loaded)
{
  g_autoptr (RpRunPage) page = NULL;

  make_blank_page (self);
  page = g_steal_pointer (&self->blank_page);
  rp_run_page_set_run (page, self->library, self->game, self->queue, editor, loaded);

  self->editor = editor;
  g_signal_connect_object (editor, "revising", G_CALLBACK (make_blank_page), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "revised", G_CALLBACK (revised_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "saved", G_CALLBACK (edit_saved_cb), self, G_CONNECT_SWAPPED);

  show_file_notice (self, page);
  gtk_stack_add_child (self->pages, GTK_WIDGET (page));
  return page;
}

/* A page that covers the run's stays on top. */
static void
show_newer_run (RpWindow *self)
{
  g_autoptr (RpRunPageData) loaded = rp_run_follower_take_newer (self->follower);
  RpRunPage *page;

  if (loaded == NULL)
    return;

  page = add_run_page (self, rp_editor_new (self->library, loaded->opened), loaded);
  rp_run_page_take_over (page, self->run_page);
  if (self->over_page == NULL)
    {
      GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));
      gboolean has_focus =
        focus == NULL || gtk_widget_is_ancestor (focus, GTK_WIDGET (self->run_page));

      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (page));
      if (has_focus)
        gtk_widget_grab_focus (GTK_WIDGET (page));
    }

  rp_window_remove_page (self, (gpointer *) &self->run_page);
  self->run_page = page;
}

static void
run_changed_cb (gpointer data)
{
  RpWindow *self = data;

  if (rp_run_follower_has_newer (self->follower) && !rp_run_page_is_in_use (self->run_page))
    show_newer_run (self);
  else
    show_file_notice (self, self->run_page);
}

static void
show_run (RpWindow *self, RpEditor *editor, const RpRunPageData *loaded, gboolean keeps_place)
{
  RpRunPage *page = add_run_page (self, editor, loaded);

  if (keeps_place && self->run_page != NULL)
    rp_run_page_take_over (page, self->run_page);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (page));
  if (RP_IS_CHART_PAGE (self->over_page))
    {
      rp_window_remove_page (self, (gpointer *) &self->under_page);
      self->under_page = g_steal_pointer (&self->over_page);
    }

  rp_window_remove_page (self, (gpointer *) &self->over_page);
  rp_window_remove_page (self, (gpointer *) &self->run_page);
  self->run_page = page;
  gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
revised_cb (RpWindow *self, const RpRunPageData *loaded)
{
  gtk_root_set_focus (GTK_ROOT (self), NULL);
  show_run (self, rp_editor_new_successor (self->editor), loaded, FALSE);
  rp_run_page_show_editor (self->run_page);
}

static void open_run (RpWindow *self, const char *path, const char *picked_chart,
                      const char *rival);

static void
edit_saved_cb (RpWindow *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);

  rp_toast (GTK_WIDGET (self), text);
  open_run (self, path, NULL, NULL);
}

/* Returns whether the run is shown. */
static gboolean
finish_loading (RpWindow *self, GAsyncResult *result, gboolean keeps_place)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRunPageData) loaded = rp_library_service_load_run_finish (result, &error);

  if (rp_error_is_cancelled (error))
    return FALSE;

  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  if (loaded == NULL)
    {
      rp_show_error (GTK_WIDGET (self),
                     error->domain == RP_CHART_ERROR ? _ ("Cannot Use This Chart")
                     : error->domain == RP_LIBRARY_ERROR
                         || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT)
                       ? _ ("Nothing to Compare With")
                       : _ ("Cannot Open This File"),
                     error->message);
      return FALSE;
    }

  g_clear_pointer (&self->follower, rp_run_follower_free);
  self->follower = rp_run_follower_new (self->library, loaded->opened, run_changed_cb, self);
  show_run (self, rp_editor_new (self->library, loaded->opened), loaded, keeps_place);
  return TRUE;
}

static void
run_loaded_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  finish_loading (self, result, FALSE);
}

static void
attempt_loaded_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  finish_loading (self, result, TRUE);
}

static void
death_loaded_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  if (finish_loading (self, result, FALSE))
    gtk_widget_activate_action (GTK_WIDGET (RP_WINDOW (self)->run_page), "run.last-seconds", NULL);
}

static void
open_run (RpWindow *self, const char *path, const char *picked_chart, const char *rival)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "progress");
  rp_library_service_load_run_async (self->library, path, picked_chart, rival,
                                     rp_cancellable_renew (&self->loading), run_loaded_cb, self);
  make_blank_page (self);
}

void
rp_window_go_back (RpWindow *self)
{
  g_cancellable_cancel (self->loading);
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);

  if (self->library_page != NULL)
    gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->library_page));
  else
    gtk_stack_set_visible_child_name (self->pages, "failure");
  rp_window_close_run (self);
}

static void
cover (RpWindow *self, GtkWidget *page)
{
  if (self->run_page != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self->run_page), "watch.pause", NULL);

  gtk_stack_add_child (self->pages, page);
  gtk_stack_set_visible_child (self->pages, page);
  rp_window_remove_page (self, (gpointer *) &self->over_page);
  self->over_page = page;
}

/* The player's own file never opens in the demo, where its tags would not last. */
void
rp_window_open_replay (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->is_restoring || !rp_window_may_leave (self, rp_window_open_replay, path))
    return;

  rp_window_show_library (self, RP_LIBRARY_PLAYER);
  if (rp_trace_has_extension (path))
    cover (self, rp_trace_page_new (self->library, path, "", ""));
  else
    open_run (self, path, NULL, NULL);
}

void
rp_window_link_chart (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->run_page != NULL && rp_window_may_leave (self, rp_window_link_chart, path))
    open_run (self, rp_run_page_get_run (self->run_page)->path, path, NULL);
}

static void
open_library_run (GtkWidget *widget, const char *path)
{
  if (!RP_WINDOW (widget)->is_restoring
      && rp_window_may_leave (RP_WINDOW (widget), open_library_run, path))
    open_run (RP_WINDOW (widget), path, NULL, NULL);
}

static void
open_run_action (GtkWidget *widget, const char *name, GVariant *path)
{
  open_library_run (widget, g_variant_get_bytestring (path));
}

static void
open_death (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (!self->is_restoring && rp_window_may_leave (self, open_death, path))
    rp_library_service_load_run_async (self->library, path, NULL, NULL,
                                       rp_cancellable_renew (&self->loading), death_loaded_cb,
                                       self);
}

static void
open_death_action (GtkWidget *widget, const char *name, GVariant *path)
{
  open_death (widget, g_variant_get_bytestring (path));
}

static void
open_trace_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);
  const char *path, *expected_path, *problem;

  g_variant_get (parameter, "(^&ay^&ay&s)", &path, &expected_path, &problem);
  if (self->library == NULL)
    return;

  rp_library_service_check_for_changes (self->library);
  cover (self, rp_trace_page_new (self->library, path, expected_path, problem));
}

static void
open_chart_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);
  gint64 level, group;

  g_variant_get (parameter, "(xx)", &level, &group);
  cover (self, rp_chart_page_new (self->library, level, group));
}

static void
compare_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const char *path, *rival;

  g_variant_get (parameter, "(^&ay^&ay)", &path, &rival);
  open_run (RP_WINDOW (widget), path, NULL, rival);
}

/* Opens another attempt at the same place in the level. Its rival may be empty, for none. */
static void
switch_run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);
  const char *path, *rival;

  g_variant_get (parameter, "(^&ay^&ay)", &path, &rival);
  if (!self->is_restoring && rp_window_may_leave (self, open_library_run, path))
    {
      rp_library_service_load_run_async (self->library, path, NULL, *rival != '\0' ? rival : NULL,
                                         rp_cancellable_renew (&self->loading), attempt_loaded_cb,
                                         self);
      make_blank_page (self);
    }
}

void
rp_window_activate_again (GtkWidget *widget, const char *action)
{
  gtk_widget_activate_action (widget, action, NULL);
}

static void
reload_run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->follower != NULL && rp_window_may_leave (self, rp_window_activate_again, name))
    show_newer_run (self);
}

static void
reload_trace_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (RP_IS_TRACE_PAGE (self->over_page))
    cover (self, rp_trace_page_new_successor (RP_TRACE_PAGE (self->over_page)));
}

static void
back_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->over_page != NULL && self->run_page != NULL)
    {
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->run_page));
      rp_window_remove_page (self, (gpointer *) &self->over_page);
    }
  else if (!rp_window_may_leave (self, rp_window_activate_again, name))
    return;
  else if (self->under_page != NULL)
    {
      GtkWidget *chart_page = g_steal_pointer (&self->under_page);

      gtk_stack_set_visible_child (self->pages, chart_page);
      rp_window_close_run (self);
      self->over_page = chart_page;
    }
  else
    rp_window_go_back (self);
}

/* Closes the open pages, and goes to the search or to the videos. */
static void
leave_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (!rp_window_may_leave (self, rp_window_activate_again, name))
    return;

  rp_window_go_back (self);
  if (g_str_equal (name, "win.videos"))
    {
      rp_queue_take (self->queue, NULL);
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->queue_page));
    }
  else if (self->library_page != NULL)
    rp_library_page_focus_search (self->library_page);
}

void
rp_window_install_page_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.open-run", "ay", open_run_action);
  gtk_widget_class_install_action (widget_class, "win.open-death", "ay", open_death_action);
  gtk_widget_class_install_action (widget_class, "win.open-trace", "(ayays)", open_trace_action);
  gtk_widget_class_install_action (widget_class, "win.open-chart", "(xx)", open_chart_action);
  gtk_widget_class_install_action (widget_class, "win.compare", "(ayay)", compare_action);
  gtk_widget_class_install_action (widget_class, "win.switch-run", "(ayay)", switch_run_action);
  gtk_widget_class_install_action (widget_class, "win.reload-run", NULL, reload_run_action);
  gtk_widget_class_install_action (widget_class, "win.reload-trace", NULL, reload_trace_action);
  gtk_widget_class_install_action (widget_class, "win.back", NULL, back_action);
  gtk_widget_class_install_action (widget_class, "win.search", NULL, leave_action);
  gtk_widget_class_install_action (widget_class, "win.videos", NULL, leave_action);
}
