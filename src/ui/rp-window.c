#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "demo/rp-demo.h"
#include "game/rp-collector.h"
#include "library/rp-backups.h"
#include "trace/rp-trace.h"
#include "ui/rp-chart-page.h"
#include "ui/rp-dialogs.h"
#include "ui/rp-geometry.h"
#include "ui/rp-preferences.h"
#include "ui/rp-task.h"
#include "ui/rp-trace-page.h"
#include "ui/rp-ui-util.h"

G_DEFINE_FINAL_TYPE (RpWindow, rp_window, ADW_TYPE_APPLICATION_WINDOW)

static void
remove_page (RpWindow *self, gpointer *page)
{
  if (*page != NULL)
    gtk_stack_remove (self->pages, g_steal_pointer (page));
}

static void
close_run (RpWindow *self)
{
  remove_page (self, (gpointer *) &self->over_page);
  remove_page (self, (gpointer *) &self->under_page);
  remove_page (self, (gpointer *) &self->run_page);
  self->editor = NULL;
  g_clear_object (&self->follower);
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

static void
close_library (RpWindow *self)
{
  g_cancellable_cancel (self->loading);
  g_cancellable_cancel (self->transfer);
  if (self->damage_toast != NULL)
    adw_toast_dismiss (self->damage_toast);
  g_clear_weak_pointer (&self->damage_toast);
  close_run (self);
  remove_page (self, (gpointer *) &self->library_page);

  if (self->store != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->store, self);
      rp_store_close (self->store);
      g_clear_object (&self->store);
    }
}

static void
store_failed_cb (RpWindow *self, const char *message)
{
  rp_show_error (GTK_WIDGET (self), _ ("Could Not Update the Library"), message);
}

static void
store_damaged_cb (RpWindow *self)
{
  if (self->damage_toast != NULL)
    return;

  g_set_weak_pointer (&self->damage_toast,
                      g_object_new (ADW_TYPE_TOAST, "title", _ ("The library is damaged"),
                                    "button-label", _ ("_Restore from Backup"), "action-name",
                                    "win.restore-library", "timeout", 0, NULL));
  adw_toast_overlay_add_toast (self->toasts, self->damage_toast);
}

static void
enable_library_actions (RpWindow *self, gboolean enabled)
{
  static const char *const actions[] = { "win.rescan", "win.export-annotations",
                                         "win.import-annotations" };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i], enabled);
}

static void
show_failure (RpWindow *self, const GError *error)
{
  rp_status_page_show_text (self->failure, error->message);
  gtk_widget_set_visible (self->restore_button,
                          g_error_matches (error, RP_LIBRARY_ERROR, RP_LIBRARY_ERROR_DAMAGED));
  gtk_stack_set_visible_child_name (self->pages, "failure");
}

/* Returns whether the library is open. If it is not, files can still be opened on a stand-in. */
static gboolean
show_library (RpWindow *self, RpLibraryKind kind)
{
  g_autoptr (GError) error = NULL;

  if (self->store != NULL && rp_store_get_kind (self->store) == kind)
    return TRUE;
  if (self->is_restoring)
    return FALSE;

  close_library (self);
  self->store = rp_store_new (kind, &error);

  /* What is imported into the demo would go when the demo does. */
  enable_library_actions (self, self->store != NULL && kind == RP_LIBRARY_PLAYER);

  if (self->store == NULL)
    self->store = rp_store_new (RP_LIBRARY_STAND_IN, NULL);

  g_signal_connect_swapped (self->store, "failed", G_CALLBACK (store_failed_cb), self);
  g_signal_connect_swapped (self->store, "damaged", G_CALLBACK (store_damaged_cb), self);
  if (error != NULL)
    {
      show_failure (self, error);
      return FALSE;
    }

  self->library_page = rp_library_page_new (self->store);
  gtk_stack_add_child (self->pages, GTK_WIDGET (self->library_page));
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->library_page));
  rp_library_page_focus_search (self->library_page);

  return TRUE;
}

static void revised_cb (RpWindow *self, const RpLoadedRun *loaded);
static void edit_saved_cb (RpWindow *self, const char *path);

static void
show_file_notice (RpWindow *self, RpRunPage *page)
{
  rp_run_page_show_file_notice (page, rp_run_follower_get_notice (self->follower),
                                rp_run_follower_has_newer (self->follower));
}

static RpRunPage *
add_run_page (RpWindow *self, RpEditor *editor, const RpLoadedRun *loaded)
{
  RpRunPage *page = rp_run_page_new (
    self->store, self->game, rp_videos_page_get_settings (self->videos_page), editor, loaded);

  self->editor = editor;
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
  g_autoptr (RpLoadedRun) loaded = rp_run_follower_take_newer (self->follower);
  RpRunPage *page;

  if (loaded == NULL)
    return;

  page = add_run_page (self, rp_editor_new (self->store, loaded->opened), loaded);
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

  remove_page (self, (gpointer *) &self->run_page);
  self->run_page = page;
}

static void
run_changed_cb (RpWindow *self)
{
  if (rp_run_follower_has_newer (self->follower) && !rp_run_page_is_in_use (self->run_page))
    show_newer_run (self);
  else
    show_file_notice (self, self->run_page);
}

static void
show_run (RpWindow *self, RpEditor *editor, const RpLoadedRun *loaded)
{
  RpRunPage *page = add_run_page (self, editor, loaded);

  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (page));
  if (RP_IS_CHART_PAGE (self->over_page))
    {
      remove_page (self, (gpointer *) &self->under_page);
      self->under_page = g_steal_pointer (&self->over_page);
    }

  remove_page (self, (gpointer *) &self->over_page);
  remove_page (self, (gpointer *) &self->run_page);
  self->run_page = page;
  gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
revised_cb (RpWindow *self, const RpLoadedRun *loaded)
{
  gtk_root_set_focus (GTK_ROOT (self), NULL);
  show_run (self, rp_editor_new_successor (self->editor), loaded);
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

static void
run_loaded_cb (GObject *store, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpLoadedRun) loaded = rp_store_finish (result, &error);
  RpWindow *self = data;

  if (rp_error_is_cancelled (error))
    return;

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
      return;
    }

  g_clear_object (&self->follower);
  self->follower = rp_run_follower_new (self->store, loaded->opened);
  g_signal_connect_swapped (self->follower, "changed", G_CALLBACK (run_changed_cb), self);
  show_run (self, rp_editor_new (self->store, loaded->opened), loaded);
}

static void
open_run (RpWindow *self, const char *path, const char *picked_chart, const char *rival)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "progress");
  rp_store_load_run (self->store, path, picked_chart, rival, rp_cancellable_renew (&self->loading),
                     run_loaded_cb, self);
}

static void
go_back (RpWindow *self)
{
  g_cancellable_cancel (self->loading);
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);

  if (self->library_page != NULL)
    gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->library_page));
  else
    gtk_stack_set_visible_child_name (self->pages, "failure");
  close_run (self);
}

static void
cover (RpWindow *self, GtkWidget *page)
{
  if (self->run_page != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self->run_page), "watch.pause", NULL);

  gtk_stack_add_child (self->pages, page);
  gtk_stack_set_visible_child (self->pages, page);
  remove_page (self, (gpointer *) &self->over_page);
  self->over_page = page;
}

void
rp_window_add_source (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (rp_window_may_leave (self, rp_window_add_source, path)
      && show_library (self, RP_LIBRARY_PLAYER))
    {
      go_back (self);
      rp_store_set_source (self->store, path, TRUE);
    }
}

/* The player's own file never opens in the demo, where its tags would not last. */
void
rp_window_open_replay (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->is_restoring || !rp_window_may_leave (self, rp_window_open_replay, path))
    return;

  show_library (self, RP_LIBRARY_PLAYER);
  if (rp_trace_has_extension (path))
    cover (self, rp_trace_page_new (self->store, path, "", ""));
  else
    open_run (self, path, NULL, NULL);
}

void
rp_window_link_chart (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->run_page != NULL && rp_window_may_leave (self, rp_window_link_chart, path))
    open_run (self, rp_run_page_get_path (self->run_page), path, NULL);
}

/* The command line may have changed the library or the settings, or let go of the game. */
static void
active_changed_cb (RpWindow *self)
{
  if (self->store != NULL)
    rp_store_check_for_changes (self->store);
  if (self->reporter == NULL)
    return;

  rp_game_settings_reload (rp_game_get_settings (self->game));
  rp_game_connect (self->game, NULL);
}

/* A real run ends the demo's turn, unless the user is busy on another page. */
static void
run_saved_cb (RpWindow *self)
{
  g_autofree char *folder = rp_collector_dup_folder ();

  if (gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->library_page))
    show_library (self, RP_LIBRARY_PLAYER);
  if (self->store != NULL && rp_store_get_kind (self->store) == RP_LIBRARY_PLAYER)
    rp_store_set_source (self->store, folder, TRUE);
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
open_trace_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);
  const char *path, *expected_path, *problem;

  g_variant_get (parameter, "(^&ay^&ay&s)", &path, &expected_path, &problem);
  if (self->store == NULL)
    return;

  rp_store_check_for_changes (self->store);
  cover (self, rp_trace_page_new (self->store, path, expected_path, problem));
}

static void
open_chart_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);
  gint64 level, group;

  g_variant_get (parameter, "(xx)", &level, &group);
  cover (self, rp_chart_page_new (self->store, rp_videos_page_get_settings (self->videos_page),
                                  level, group));
}

static void
compare_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const char *path, *rival;

  g_variant_get (parameter, "(^&ay^&ay)", &path, &rival);
  open_run (RP_WINDOW (widget), path, NULL, rival);
}

static void
activate_again (GtkWidget *widget, const char *action)
{
  gtk_widget_activate_action (widget, action, NULL);
}

static void
reload_run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->follower != NULL && rp_window_may_leave (self, activate_again, name))
    show_newer_run (self);
}

static void
reload_trace_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (RP_IS_TRACE_PAGE (self->over_page))
    cover (self, rp_trace_page_new_successor (RP_TRACE_PAGE (self->over_page)));
}

static gboolean
rp_window_close_request (GtkWindow *window)
{
  return !rp_window_may_leave (RP_WINDOW (window), activate_again, "window.close")
         || GTK_WINDOW_CLASS (rp_window_parent_class)->close_request (window);
}

static void
add_source_action (GtkWidget *widget, const char *name, GVariant *path)
{
  rp_window_add_source (widget, g_variant_get_bytestring (path));
}

static void
show_file_action (GtkWidget *widget, const char *name, GVariant *path)
{
  rp_show_in_folder (widget, g_variant_get_bytestring (path));
}

static void
toast_action (GtkWidget *widget, const char *name, GVariant *text)
{
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (text, NULL), -1);

  adw_toast_overlay_add_toast (RP_WINDOW (widget)->toasts, adw_toast_new (markup));
}

static void
back_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (self->over_page != NULL && self->run_page != NULL)
    {
      gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->run_page));
      remove_page (self, (gpointer *) &self->over_page);
    }
  else if (!rp_window_may_leave (self, activate_again, name))
    return;
  else if (self->under_page != NULL)
    {
      GtkWidget *chart_page = g_steal_pointer (&self->under_page);

      gtk_stack_set_visible_child (self->pages, chart_page);
      close_run (self);
      self->over_page = chart_page;
    }
  else
    go_back (self);
}

static void
search_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (!rp_window_may_leave (self, activate_again, name))
    return;

  go_back (self);
  if (self->library_page != NULL)
    rp_library_page_focus_search (self->library_page);
}

static void
rescan_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_store_scan (RP_WINDOW (widget)->store);
}

static void
videos_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpWindow *self = RP_WINDOW (widget);

  if (!rp_window_may_leave (self, activate_again, name))
    return;

  go_back (self);
  rp_videos_page_resume (self->videos_page, NULL);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->videos_page));
}

static void
preferences_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_preferences_present (widget, RP_WINDOW (widget)->game,
                          rp_videos_page_get_settings (RP_WINDOW (widget)->videos_page));
}

static void
show_demo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  show_library (RP_WINDOW (widget), RP_LIBRARY_DEMO);
}

static void
remove_demo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;

  show_library (RP_WINDOW (widget), RP_LIBRARY_PLAYER);
  if (rp_demo_remove (&error))
    rp_toast (widget, _ ("Demo removed"));
  else
    rp_show_error (widget, _ ("Could Not Remove the Demo"), error->message);
}

static gpointer
restore (gpointer data, GError **error)
{
  return rp_library_restore (error);
}

static void
end_restoring (GtkWidget *widget, const char *heading, const char *message)
{
  RpWindow *self = RP_WINDOW (gtk_widget_get_root (widget));

  self->is_restoring = FALSE;
  show_library (self, RP_LIBRARY_PLAYER);
  rp_show_error (GTK_WIDGET (self), heading, message);
}

static void
restored (GtkWidget *widget, gpointer restoration, gpointer data)
{
  g_autofree char *sentences = rp_restoration_describe (restoration);

  end_restoring (widget, _ ("Library Restored"), sentences);
}

static void
not_restored (GtkWidget *widget, const GError *error)
{
  end_restoring (widget, _ ("Could Not Restore the Library"), error->message);
}

static void
restore_library_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  static const RpTask task = { restore, restored, not_restored,
                               NULL,    g_free,   (GDestroyNotify) rp_restoration_free };
  RpWindow *self = RP_WINDOW (widget);

  if (self->is_restoring || !rp_window_may_leave (self, activate_again, name))
    return;

  close_library (self);
  enable_library_actions (self, FALSE);
  self->is_restoring = TRUE;
  gtk_stack_set_visible_child_name (self->pages, "failure");
  rp_task_run (&task, GTK_WIDGET (self->failure), NULL);
}

static void
rp_window_dispose (GObject *object)
{
  RpWindow *self = RP_WINDOW (object);

  close_library (self);
  g_clear_object (&self->reporter);

  g_clear_object (&self->loading);
  g_clear_object (&self->transfer);
  g_clear_pointer (&self->pending_path, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), RP_TYPE_WINDOW);

  G_OBJECT_CLASS (rp_window_parent_class)->dispose (object);

  /* Only now, or a render in the game would fail rather than wait for the next start. */
  if (self->game != NULL)
    rp_game_disconnect (self->game);
  g_clear_object (&self->game);
}

static void
rp_window_class_init (RpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = rp_window_close_request;

  g_type_ensure (RP_TYPE_VIDEOS_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("rp-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, restore_button);
  gtk_widget_class_bind_template_child (widget_class, RpWindow, videos_page);
  gtk_widget_class_bind_template_callback (widget_class, active_changed_cb);

  rp_window_install_file_actions (widget_class);
  gtk_widget_class_install_action (widget_class, "win.open-run", "ay", open_run_action);
  gtk_widget_class_install_action (widget_class, "win.open-trace", "(ayays)", open_trace_action);
  gtk_widget_class_install_action (widget_class, "win.open-chart", "(xx)", open_chart_action);
  gtk_widget_class_install_action (widget_class, "win.compare", "(ayay)", compare_action);
  gtk_widget_class_install_action (widget_class, "win.reload-run", NULL, reload_run_action);
  gtk_widget_class_install_action (widget_class, "win.reload-trace", NULL, reload_trace_action);
  gtk_widget_class_install_action (widget_class, "win.add-source", "ay", add_source_action);
  gtk_widget_class_install_action (widget_class, "win.show-file", "ay", show_file_action);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", toast_action);
  gtk_widget_class_install_action (widget_class, "win.back", NULL, back_action);
  gtk_widget_class_install_action (widget_class, "win.search", NULL, search_action);
  gtk_widget_class_install_action (widget_class, "win.rescan", NULL, rescan_action);
  gtk_widget_class_install_action (widget_class, "win.restore-library", NULL,
                                   restore_library_action);
  gtk_widget_class_install_action (widget_class, "win.videos", NULL, videos_action);
  gtk_widget_class_install_action (widget_class, "win.preferences", NULL, preferences_action);
  gtk_widget_class_install_action (widget_class, "win.show-demo", NULL, show_demo_action);
  gtk_widget_class_install_action (widget_class, "win.remove-demo", NULL, remove_demo_action);
}

static void
rp_window_init (RpWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rp_window_accept_drops (self);
}

RpWindow *
rp_window_new (GtkApplication *application, RpLibraryKind kind)
{
  RpWindow *self = g_object_new (RP_TYPE_WINDOW, "application", application, NULL);

  rp_geometry_remember (GTK_WINDOW (self));
  self->reporter = rp_game_reporter_new (GTK_WIDGET (self), self->toasts);
  self->game = g_object_ref (rp_game_reporter_get_game (self->reporter));
  g_signal_connect_object (self->game, "saved", G_CALLBACK (run_saved_cb), self, G_CONNECT_SWAPPED);

  rp_videos_page_set_game (self->videos_page, self->game);
  rp_videos_page_resume (self->videos_page, NULL);
  show_library (self, kind);
  return self;
}

RpVideosPage *
rp_window_get_videos_page (RpWindow *self)
{
  return self->videos_page;
}

void
rp_window_announce_jobs (RpWindow *self, guint n_jobs)
{
  g_autofree char *title = g_strdup_printf (
    ngettext ("%u video added to the queue", "%u videos added to the queue", n_jobs), n_jobs);

  adw_toast_overlay_add_toast (self->toasts,
                               g_object_new (ADW_TYPE_TOAST, "title", title, "button-label",
                                             _ ("_Show"), "action-name", "win.videos", NULL));
}
