#include "config.h"

#include "ui/common/rp-dialogs.h"

#include <glib/gi18n.h>

#include "library/core/rp-tufreplay-db.h"
#include "model/chart/rp-chart.h"
#include "model/formats/rp-import.h"
#include "platform/rp-file-manager.h"
#include "ui/common/rp-ui-util.h"

/* Who is waiting for a dialog. */
typedef struct
{
  GtkWidget *widget; /* weak, or a window and its open dialog would keep each other alive */
  RpChooseMode mode;
  RpFileChosen chosen; /* at most one of these two is set */
  RpConfirmed confirmed;
  gpointer data;
  GDestroyNotify free_data;
} Asker;

static GSList *askers;

static Asker *
asker_new (Asker asker)
{
  Asker *copy = g_memdup2 (&asker, sizeof asker);

  g_object_add_weak_pointer (G_OBJECT (copy->widget), (gpointer *) &copy->widget);
  askers = g_slist_prepend (askers, copy);
  return copy;
}

static void
asker_free (Asker *asker)
{
  askers = g_slist_remove (askers, asker);
  g_clear_weak_pointer (&asker->widget);
  if (asker->free_data != NULL)
    asker->free_data (asker->data);
  g_free (asker);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Asker, asker_free)

gboolean
rp_widget_awaits_dialog (GtkWidget *widget)
{
  for (const GSList *item = askers; item != NULL; item = item->next)
    {
      const Asker *asker = item->data;

      if (asker->widget != NULL
          && (asker->widget == widget || gtk_widget_is_ancestor (asker->widget, widget)))
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_waiting (GtkWidget *widget)
{
  GtkRoot *root = widget != NULL ? gtk_widget_get_root (widget) : NULL;

  return root != NULL && gtk_widget_get_visible (GTK_WIDGET (root));
}

/* An answer may close the widget that takes it. */
static GtkWidget *
asker_dup_if_waiting (const Asker *asker)
{
  return is_waiting (asker->widget) ? g_object_ref (asker->widget) : NULL;
}

static GtkWindow *
get_window (GtkWidget *widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

static GtkFileFilter *
make_filter (const RpFileRequest *request)
{
  GtkFileFilter *filter = request->filter_name != NULL ? gtk_file_filter_new () : NULL;

  if (filter != NULL)
    gtk_file_filter_set_name (filter, request->filter_name);
  for (guint i = 0; filter != NULL && request->suffixes[i] != NULL; i++)
    gtk_file_filter_add_suffix (filter, request->suffixes[i]);
  for (guint i = 0; request->mode == RP_CHOOSE_REPLAY && rp_replay_get_suffix (i) != NULL; i++)
    gtk_file_filter_add_suffix (filter, rp_replay_get_suffix (i));
  if (request->mode == RP_CHOOSE_REPLAY)
    gtk_file_filter_add_suffix (filter, "zip");

  return filter;
}

/* Returns the folder to start in, or NULL. `name` stays NULL unless a file is to be saved. */
static GFile *
split_suggestion (const RpFileRequest *request, char **name)
{
  const char *path = request->suggested_name;
  g_autofree char *folder =
    path != NULL && g_path_is_absolute (path) ? g_path_get_dirname (path) : NULL;

  if (path != NULL && request->mode == RP_CHOOSE_SAVE)
    *name = g_filename_display_basename (path);

  return folder != NULL && g_file_test (folder, G_FILE_TEST_IS_DIR) ? g_file_new_for_path (folder)
                                                                    : NULL;
}

static void
deliver_file (const Asker *asker, GFile *file)
{
  g_autoptr (GtkWidget) widget = asker_dup_if_waiting (asker);

  if (file == NULL || widget == NULL)
    return;

  if (g_file_peek_path (file) == NULL)
    rp_show_error (widget, _ ("Cannot Use This Location"),
                   _ ("Reprise works with files on this computer."));
  else
    asker->chosen (widget, g_file_peek_path (file));
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
file_chosen_cb (GObject *dialog, GAsyncResult *result, gpointer data)
{
  static GFile *(*const finish[]) (GtkFileDialog *, GAsyncResult *, GError **) = {
    gtk_file_dialog_open_finish, gtk_file_dialog_open_finish, gtk_file_dialog_select_folder_finish,
    gtk_file_dialog_save_finish
  };
  g_autoptr (Asker) asker = data;
  g_autoptr (GFile) file = finish[asker->mode](GTK_FILE_DIALOG (dialog), result, NULL);

  deliver_file (asker, file);
}

static void
show_chooser (const RpFileRequest *request, Asker *asker)
{
  static void (*const start[]) (GtkFileDialog *, GtkWindow *, GCancellable *, GAsyncReadyCallback,
                                gpointer) = { gtk_file_dialog_open, gtk_file_dialog_open,
                                              gtk_file_dialog_select_folder, gtk_file_dialog_save };
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  g_autoptr (GtkFileFilter) filter = make_filter (request);
  g_autofree char *name = NULL;
  g_autoptr (GFile) folder = split_suggestion (request, &name);

  gtk_file_dialog_set_initial_folder (dialog, folder);
  gtk_file_dialog_set_title (dialog, request->title);
  gtk_file_dialog_set_default_filter (dialog, filter);
  gtk_file_dialog_set_initial_name (dialog, name);
  asker->mode = request->mode;
  start[request->mode](dialog, get_window (asker->widget), NULL, file_chosen_cb, asker);
}

#else

static void
file_chosen_cb (GtkNativeDialog *dialog, int response, gpointer data)
{
  g_autoptr (Asker) asker = data;
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog)) : NULL;

  g_object_unref (dialog);
  deliver_file (asker, file);
}

static void
show_chooser (const RpFileRequest *request, Asker *asker)
{
  static const GtkFileChooserAction actions[] = { GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                  GTK_FILE_CHOOSER_ACTION_SAVE };
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
    request->title, get_window (asker->widget), actions[request->mode], NULL, NULL);
  g_autoptr (GtkFileFilter) filter = make_filter (request);
  g_autofree char *name = NULL;
  g_autoptr (GFile) folder = split_suggestion (request, &name);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  if (filter != NULL)
    gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), filter);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);

  g_signal_connect (dialog, "response", G_CALLBACK (file_chosen_cb), asker);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

#endif

void
rp_choose_file (GtkWidget *asker, const RpFileRequest *request, RpFileChosen chosen)
{
  show_chooser (request, asker_new ((Asker){ .widget = asker, .chosen = chosen }));
}

void
rp_choose_folder (GtkWidget *asker, const char *title, RpFileChosen chosen)
{
  rp_choose_file (asker, &(RpFileRequest){ .mode = RP_CHOOSE_FOLDER, .title = title }, chosen);
}

void
rp_choose_destination (GtkWidget *asker, const char *title, const char *suggested_name,
                       RpFileChosen chosen)
{
  rp_choose_file (
    asker, &(RpFileRequest){ RP_CHOOSE_SAVE, title, .suggested_name = suggested_name }, chosen);
}

/* Not every file manager can be asked to point at a file, but any can open its folder. */
static void
items_shown_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Asker) asker = data;
  g_autofree char *folder = g_path_get_dirname (asker->data);
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);

  if (!rp_file_manager_show_finish (result) && is_waiting (asker->widget))
    {
      g_autoptr (GAppLaunchContext) context = rp_widget_dup_launch_context (asker->widget);

      g_app_info_launch_default_for_uri_async (uri, context, NULL, NULL, NULL);
    }
}

void
rp_show_in_folder (GtkWidget *asker, const char *path)
{
  g_autofree char *holder = rp_run_path_dup_file (path);
  char *file = rp_chart_dup_file_path (holder);

  rp_file_manager_show_async (
    file, items_shown_cb,
    asker_new ((Asker){ .widget = asker, .data = file, .free_data = g_free }));
}

#if ADW_CHECK_VERSION(1, 5, 0)

typedef AdwAlertDialog Alert;
#define ALERT_TYPE ADW_TYPE_ALERT_DIALOG
#define ABOUT_TYPE ADW_TYPE_ABOUT_DIALOG
#define PREFERENCES_TYPE ADW_TYPE_PREFERENCES_DIALOG
#define preferences_add adw_preferences_dialog_add
#define alert_get_default_widget(alert) adw_dialog_get_default_widget (ADW_DIALOG (alert))
#define alert_add_response adw_alert_dialog_add_response
#define alert_set_response_appearance adw_alert_dialog_set_response_appearance

static void
present (gpointer dialog, GtkWidget *asker)
{
  adw_dialog_present (dialog, asker);
}

#else

typedef AdwMessageDialog Alert;
#define ALERT_TYPE ADW_TYPE_MESSAGE_DIALOG
#define ABOUT_TYPE ADW_TYPE_ABOUT_WINDOW
#define PREFERENCES_TYPE ADW_TYPE_PREFERENCES_WINDOW
#define preferences_add adw_preferences_window_add
#define alert_get_default_widget(alert) gtk_window_get_default_widget (GTK_WINDOW (alert))
#define alert_add_response adw_message_dialog_add_response
#define alert_set_response_appearance adw_message_dialog_set_response_appearance

static void
present (gpointer dialog, GtkWidget *asker)
{
  gtk_window_set_transient_for (dialog, get_window (asker));
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_present (dialog);
}

#endif

static void
confirmed_cb (const Asker *asker)
{
  g_autoptr (GtkWidget) widget = asker_dup_if_waiting (asker);

  if (widget != NULL)
    asker->confirmed (widget, asker->data);
}

static void
detour_cb (const Asker *asker)
{
  g_autoptr (GtkWidget) widget = asker_dup_if_waiting (asker);

  if (widget != NULL)
    gtk_widget_activate_action (widget, asker->data, NULL);
}

static void
release_asker (gpointer asker, GClosure *closure)
{
  asker_free (asker);
}

void
rp_ask (GtkWidget *asker, const RpQuestion *question, RpConfirmed confirmed)
{
  Alert *alert =
    g_object_new (ALERT_TYPE, "heading", question->heading, "body",
                  question->body != NULL ? question->body : "", "extra-child", question->extra,
                  "default-response", question->destructive ? "close" : "confirm", NULL);

  alert_add_response (alert, "close", _ ("_Cancel"));
  if (question->detour != NULL)
    {
      alert_add_response (alert, "detour", question->detour);
      g_signal_connect_data (alert, "response::detour", G_CALLBACK (detour_cb),
                             asker_new ((Asker){ .widget = asker,
                                                 .data = g_strdup (question->detour_action),
                                                 .free_data = g_free }),
                             release_asker, G_CONNECT_SWAPPED);
    }

  alert_add_response (alert, "confirm", question->action);
  alert_set_response_appearance (
    alert, "confirm", question->destructive ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  g_signal_connect_data (
    alert, "response::confirm", G_CALLBACK (confirmed_cb),
    asker_new ((Asker){ .widget = asker, .data = question->extra, .confirmed = confirmed }),
    release_asker, G_CONNECT_SWAPPED);

  present (alert, asker);
  if (question->extra != NULL && GTK_IS_EDITABLE (question->extra))
    gtk_widget_grab_focus (question->extra);
  /* With the focus on a check button, Enter would tick that and not go ahead. */
  else if (GTK_IS_CHECK_BUTTON (question->extra) && alert_get_default_widget (alert) != NULL)
    gtk_widget_grab_focus (alert_get_default_widget (alert));
}

void
rp_show_error (GtkWidget *asker, const char *heading, const char *message)
{
  g_autofree char *body = g_utf8_make_valid (message, -1);
  Alert *alert =
    g_object_new (ALERT_TYPE, "heading", heading, "body", body, "default-response", "close", NULL);

  alert_add_response (alert, "close", _ ("_Close"));
  present (alert, asker);
}

void
rp_show_about (GtkWidget *asker)
{
  present (
    g_object_new (ABOUT_TYPE, "application-name", _ ("Reprise"), "application-icon", APP_ID,
                  "version", PACKAGE_VERSION, "comments",
                  _ ("A replay manager for A Dance of Fire and Ice. An unofficial fan project."),
                  "translator-credits", _ ("The translations were made by a language model."),
                  "license-type", GTK_LICENSE_GPL_3_0, NULL),
    asker);
}

static gboolean
present_cb (GtkWindow *window)
{
  gtk_window_present (window);
  return G_SOURCE_REMOVE;
}

void
rp_present_soon (gpointer window)
{
  g_autoptr (GSource) source = g_timeout_source_new (1);

  /* The closure ends with the window. */
  g_source_set_closure (source, g_cclosure_new_object (G_CALLBACK (present_cb), window));
  g_source_attach (source, NULL);
}

typedef struct
{
  GtkWidget *asker;
  RpPageMaker make_page;
  gpointer object;
  gpointer dialog;
  guint n_pages;
} Preferences;

static Preferences coming;

/* A repeating source would leave no time for frames. */
static void
add_page_cb (gpointer data)
{
  gboolean is_wanted = is_waiting (coming.asker);
  g_autoptr (AdwPreferencesPage) page =
    is_wanted ? coming.make_page (coming.n_pages++, coming.object) : NULL;

  if (page != NULL)
    {
      preferences_add (coming.dialog, page);
      /* Or the text of every page is laid out before the first is shown. */
      g_object_set (gtk_widget_get_ancestor (GTK_WIDGET (page), ADW_TYPE_VIEW_STACK),
                    "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
      g_timeout_add_once (1, add_page_cb, NULL);
      return;
    }

  if (is_wanted)
    present (coming.dialog, coming.asker);
  else if (GTK_IS_WINDOW (coming.dialog))
    gtk_window_destroy (coming.dialog);

  g_clear_object (&coming.dialog);
  g_clear_object (&coming.object);
  g_clear_object (&coming.asker);
}

void
rp_show_preferences (GtkWidget *asker, RpPageMaker make_page, gpointer object)
{
  if (coming.dialog != NULL)
    return;

  coming = (Preferences){
    g_object_ref (asker), make_page, g_object_ref (object),
    g_object_ref_sink (g_object_new (PREFERENCES_TYPE, "search-enabled", FALSE, NULL)), 0
  };
  add_page_cb (NULL);
}

GtkWidget *
rp_colour_button_new (const char *title)
{
#if GTK_CHECK_VERSION(4, 10, 0)
  return gtk_color_dialog_button_new (g_object_new (GTK_TYPE_COLOR_DIALOG, "title", title, NULL));
#else
  return g_object_new (GTK_TYPE_COLOR_BUTTON, "title", title, "use-alpha", TRUE, "show-editor",
                       TRUE, "modal", TRUE, NULL);
#endif
}
