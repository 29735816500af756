#include "config.h"

#include "ui/rp-application.h"

#include <glib/gi18n.h>

#include "app/library/rp-demo.h"
#include "ui/common/rp-dialogs.h"
#include "ui/rp-window.h"
#include "ui/video/rp-job-notifier.h"

struct _RpApplication
{
  AdwApplication parent_instance;

  RpGameSession *game_session;
  RpLibraryService *library; /* NULL while none is open */
  RpQueue *queue;
  guint inhibit_cookie; /* while a job runs */
};

G_DEFINE_FINAL_TYPE (RpApplication, rp_application, ADW_TYPE_APPLICATION)

RpLibraryService *
rp_application_open_library (RpApplication *self, RpLibraryKind kind, GError **error)
{
  rp_application_close_library (self, self->library);
  self->library = rp_library_service_new (kind, error);
  if (self->library == NULL)
    self->library = rp_library_service_new (RP_LIBRARY_STAND_IN, NULL);

  return self->library;
}

void
rp_application_close_library (RpApplication *self, RpLibraryService *library)
{
  if (library == NULL || library != self->library)
    return;

  rp_library_service_close (library);
  g_clear_object (&self->library);
}

static RpWindow *
find_window (GApplication *application)
{
  for (GList *item = gtk_application_get_windows (GTK_APPLICATION (application)); item != NULL;
       item = item->next)
    if (RP_IS_WINDOW (item->data))
      return item->data;

  return NULL;
}

/* The application stays until its window has gone and the running job has stopped. */
static void
drop_unused_queue (RpApplication *self)
{
  if (find_window (G_APPLICATION (self)) != NULL || rp_queue_get_running (self->queue) != NULL)
    return;

  g_signal_handlers_disconnect_by_data (self->queue, self);
  g_clear_object (&self->queue);
  g_application_release (G_APPLICATION (self));
}

/* The queue asks the portal by itself. GTK also reaches a session manager where there is none. */
static void
keep_awake (RpApplication *self, GParamSpec *spec, RpQueue *queue)
{
  if (rp_queue_get_running (queue) != NULL && self->inhibit_cookie == 0)
    self->inhibit_cookie = gtk_application_inhibit (
      GTK_APPLICATION (self), NULL, GTK_APPLICATION_INHIBIT_SUSPEND, _ ("Making videos"));
  else if (rp_queue_get_running (queue) == NULL && self->inhibit_cookie != 0)
    {
      gtk_application_uninhibit (GTK_APPLICATION (self), self->inhibit_cookie);
      self->inhibit_cookie = 0;
    }
}

RpQueue *
rp_application_get_queue (RpApplication *self)
{
  if (self->queue != NULL)
    return self->queue;

  g_application_hold (G_APPLICATION (self));
  self->queue = rp_queue_new ();
  g_signal_connect_swapped (self->queue, "notify::running", G_CALLBACK (keep_awake), self);
  g_signal_connect_swapped (self->queue, "notify::running", G_CALLBACK (drop_unused_queue), self);
  rp_job_notifier_watch (self->queue);
  return self->queue;
}

static void
rp_application_activate (GApplication *application)
{
  RpWindow *window = find_window (application);

  if (window == NULL)
    window = rp_window_new (GTK_APPLICATION (application), rp_demo_choose_library ());

  gtk_window_present (GTK_WINDOW (window));
}

static void
rp_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  RpWindow *window = find_window (application);

  if (window == NULL)
    window = rp_window_new (GTK_APPLICATION (application), RP_LIBRARY_PLAYER);

  gtk_window_present (GTK_WINDOW (window));
  rp_window_open_files (window, files, n_files);
}

static void
about_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  rp_show_about (GTK_WIDGET (find_window (application)));
}

static void
show_videos_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_application_activate (application);
  gtk_widget_activate_action (GTK_WIDGET (find_window (application)), "win.videos", NULL);
}

/* Closing the window, unlike quitting outright, lets it finish saving. */
static void
quit_activated (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  RpWindow *window = find_window (application);

  if (window != NULL)
    gtk_window_close (GTK_WINDOW (window));
}

static void
rp_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { .name = "about", .activate = about_activated },
    { .name = "show-videos", .activate = show_videos_activated },
    { .name = "quit", .activate = quit_activated },
  };
  static const char *const accelerators[][3] = {
    { "app.quit", "<Control>q" },
    { "window.close", "<Control>w" },
    { "win.open", "<Control>o" },
    { "win.choose-folder", "<Control><Shift>o" },
    { "win.rescan", "F5" },
    { "win.show-help-overlay", "<Control>question" },
    { "win.fullscreen", "F11" },
    { "win.search", "<Control>f" },
    { "win.back", "<Alt>Left" },
    { "win.videos", "<Control>j" },
    { "win.preferences", "<Control>comma" },
  };

  G_APPLICATION_CLASS (rp_application_parent_class)->startup (application);

  g_set_application_name (_ ("Reprise"));
  gtk_window_set_default_icon_name (APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  for (guint i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i][0],
                                           &accelerators[i][1]);
}

static void
rp_application_window_removed (GtkApplication *application, GtkWindow *window)
{
  RpApplication *self = RP_APPLICATION (application);

  GTK_APPLICATION_CLASS (rp_application_parent_class)->window_removed (application, window);
  if (!RP_IS_WINDOW (window))
    return;

  /* The queue comes first, or a render in the game would fail rather than wait for the next start.
   */
  rp_queue_pause (rp_application_get_queue (self));
  drop_unused_queue (self);
  g_clear_object (&self->game_session);
}

static void
rp_application_class_init (RpApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->activate = rp_application_activate;
  application_class->open = rp_application_open;
  application_class->startup = rp_application_startup;
  GTK_APPLICATION_CLASS (klass)->window_removed = rp_application_window_removed;
}

static void
rp_application_init (RpApplication *self)
{
}

RpApplication *
rp_application_new (void)
{
  return g_object_new (RP_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}

RpGameSession *
rp_application_get_game_session (RpApplication *self)
{
  if (self->game_session == NULL)
    self->game_session = rp_game_session_new (NULL, NULL);
  return self->game_session;
}
