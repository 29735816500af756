#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "app/game/rp-game-session.h"
#include "app/game/rp-game-setup.h"
#include "game/link/rp-doctor.h"
#include "game/self-test/rp-self-test.h"
#include "platform/rp-process.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpGamePreferences
{
  AdwPreferencesPage parent_instance;

  AdwPreferencesGroup *setup_group;
  AdwActionRow *folder_row;
  GtkWidget *reset_button;
  AdwActionRow *hook_row;
  GtkWidget *install_button;
  GtkWidget *switch_on_button;
  GtkWidget *uninstall_button;
  AdwActionRow *option_row;
  GtkButton *copy_button;
  AdwActionRow *link_row;
  GtkButton *report_button;
  AdwActionRow *self_test_row;
  GtkButton *self_test_button;
  GtkWidget *show_report_button;

  RpGame *game;
  GCancellable *self_test; /* while it runs */
  char *report_path;
};

G_DEFINE_FINAL_TYPE (RpGamePreferences, rp_game_preferences, ADW_TYPE_PREFERENCES_PAGE)

static void
take_subtitle (AdwActionRow *row, char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  adw_action_row_set_subtitle (row, valid);
  g_free (text);
}

static void
update (RpGamePreferences *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = rp_game_find_folder (self->game, &error);
  gboolean has_hook = folder != NULL && rp_game_folder_has_hook (folder);

  take_subtitle (self->folder_row,
                 folder != NULL ? rp_path_dup_display (folder) : g_strdup (error->message));
  adw_action_row_set_subtitle (self->hook_row, has_hook ? _ ("Installed") : _ ("Not installed"));
  take_subtitle (self->option_row, has_hook && !rp_process_is_on_windows
                                     ? rp_game_folder_dup_launch_option (folder)
                                     : g_strdup (""));

  gtk_widget_set_visible (self->reset_button, *rp_game_get_options (self->game)->folder != '\0');
  gtk_widget_set_visible (self->install_button, !has_hook);
  gtk_widget_set_visible (self->switch_on_button, rp_game_get_fault (self->game) != NULL);
  gtk_widget_set_visible (self->uninstall_button, has_hook);
  gtk_widget_set_sensitive (GTK_WIDGET (self->option_row), has_hook);
  gtk_widget_action_set_enabled (widget, "game.install", folder != NULL);
  gtk_widget_action_set_enabled (widget, "game.copy-report", folder != NULL);
  gtk_widget_action_set_enabled (widget, "game.copy-option", has_hook);
  gtk_widget_action_set_enabled (widget, "game.self-test", has_hook || self->self_test != NULL);
  gtk_widget_action_set_enabled (widget, "game.launch",
                                 has_hook && rp_game_get_status (self->game) == NULL);
}

/* The Link row shows a failure. */
static void
connect_to_game (RpGamePreferences *self)
{
  rp_game_connect (self->game, NULL);
  update (self);
}

static void
set_folder (GtkWidget *widget, const char *path)
{
  RpGamePreferences *self = RP_GAME_PREFERENCES (widget);
  g_autoptr (GError) error = NULL;

  if (!rp_game_choose_folder (self->game, path, &error))
    rp_show_error (widget, _ ("Cannot Use This Folder"), error->message);
  connect_to_game (self);
}

static void
choose_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_folder (widget, _ ("Choose the Game’s Folder"), set_folder);
}

static void
reset_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  set_folder (widget, "");
}

static void
install_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;

  if (rp_game_install (RP_GAME_PREFERENCES (widget)->game, &error))
    connect_to_game (RP_GAME_PREFERENCES (widget));
  else
    rp_show_error (widget, _ ("Could Not Install the Hook"), error->message);
}

static void
uninstalled_cb (GObject *game, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpGamePreferences) self = data;
  g_autoptr (GError) error = NULL;

  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  /* A hook that stays needs the link again. */
  connect_to_game (self);
  if (!rp_game_uninstall_finish (result, &error))
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Uninstall the Hook"), error->message);
}

static void
uninstall (GtkWidget *widget, GtkWidget *extra)
{
  rp_game_uninstall_async (RP_GAME_PREFERENCES (widget)->game, uninstalled_cb,
                           g_object_ref (widget));
}

static void
uninstall_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const RpQuestion question = {
    .heading = _ ("Uninstall the Hook?"),
    .body =
      rp_process_is_on_windows
        ? NULL
        : _ (
          "Also take it out of the game’s launch options in Steam, or the game will not start. Your recordings stay."),
    .action = _ ("_Uninstall"),
    .destructive = TRUE,
  };

  rp_ask (widget, &question, uninstall);
}

static void
copy_option_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpGamePreferences *self = RP_GAME_PREFERENCES (widget);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget),
                          adw_action_row_get_subtitle (self->option_row));
  gtk_button_set_icon_name (self->copy_button, "object-select-symbolic");
}

static void
launch_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GAppLaunchContext) context = rp_widget_dup_launch_context (widget);
  g_autoptr (GError) error = NULL;

  if (!rp_game_launch (context, &error))
    rp_show_error (widget, _ ("Could Not Start Steam"), error->message);
}

static void
examined_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpGamePreferences) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (json_object) report = rp_game_examine_finish (result, &error);
  g_autofree char *text = report != NULL ? rp_doctor_format (report) : NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (text != NULL)
    {
      gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
      gtk_button_set_label (self->report_button, _ ("Copied"));
    }
  else
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Check the Game"), error->message);
}

static void
copy_report_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_game_examine_async (RP_GAME_PREFERENCES (widget)->game, NULL, examined_cb,
                         g_object_ref (widget));
}

static void
self_tested_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpGamePreferences) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (json_object) outcome = rp_self_test_finish (result, &error);

  g_clear_object (&self->self_test);
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  g_free (self->report_path);
  self->report_path = g_strdup (rp_json_get_text (outcome, "report"));
  gtk_button_set_label (self->self_test_button, _ ("_Start"));
  gtk_widget_set_visible (self->show_report_button, outcome != NULL);
  take_subtitle (self->self_test_row,
                 outcome != NULL ? rp_self_test_summarize (outcome) : g_strdup (error->message));
}

static void
self_test_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpGamePreferences *self = RP_GAME_PREFERENCES (widget);

  if (self->self_test != NULL)
    {
      g_cancellable_cancel (self->self_test);
      return;
    }

  self->self_test = g_cancellable_new ();
  gtk_button_set_label (self->self_test_button, _ ("_Cancel"));
  rp_self_test_run (self->game, self->self_test, self_tested_cb, g_object_ref (self));
}

static void
show_report_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_show_in_folder (widget, RP_GAME_PREFERENCES (widget)->report_path);
}

static void
rp_game_preferences_unroot (GtkWidget *widget)
{
  g_cancellable_cancel (RP_GAME_PREFERENCES (widget)->self_test);

  GTK_WIDGET_CLASS (rp_game_preferences_parent_class)->unroot (widget);
}

static void
rp_game_preferences_finalize (GObject *object)
{
  RpGamePreferences *self = RP_GAME_PREFERENCES (object);

  g_object_unref (self->game);
  g_free (self->report_path);

  G_OBJECT_CLASS (rp_game_preferences_parent_class)->finalize (object);
}

static void
rp_game_preferences_class_init (RpGamePreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_game_preferences_finalize;
  widget_class->unroot = rp_game_preferences_unroot;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("preferences/rp-game-preferences.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, setup_group);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, folder_row);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, reset_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, hook_row);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, install_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, uninstall_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, option_row);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, copy_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, link_row);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, report_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, switch_on_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, self_test_row);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, self_test_button);
  gtk_widget_class_bind_template_child (widget_class, RpGamePreferences, show_report_button);

  gtk_widget_class_install_action (widget_class, "game.choose-folder", NULL, choose_folder_action);
  gtk_widget_class_install_action (widget_class, "game.reset-folder", NULL, reset_folder_action);
  gtk_widget_class_install_action (widget_class, "game.install", NULL, install_action);
  gtk_widget_class_install_action (widget_class, "game.uninstall", NULL, uninstall_action);
  gtk_widget_class_install_action (widget_class, "game.copy-option", NULL, copy_option_action);
  gtk_widget_class_install_action (widget_class, "game.launch", NULL, launch_action);
  gtk_widget_class_install_action (widget_class, "game.copy-report", NULL, copy_report_action);
  gtk_widget_class_install_action (widget_class, "game.self-test", NULL, self_test_action);
  gtk_widget_class_install_action (widget_class, "game.show-report", NULL, show_report_action);
}

static void
rp_game_preferences_init (RpGamePreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  if (!rp_process_is_on_windows)
    return;

  gtk_widget_set_visible (GTK_WIDGET (self->option_row), FALSE);
  adw_preferences_group_set_description (
    self->setup_group,
    _ (
      "A hook inside the game plays and records runs. Install it, and launch the game. The hook has been tested against a stand-in, not the real game."));
}

AdwPreferencesPage *
rp_game_preferences_new (RpGame *game)
{
  RpGamePreferences *self = g_object_new (RP_TYPE_GAME_PREFERENCES, NULL);

  self->game = g_object_ref (game);
  g_object_bind_property (game, "link-state", self->link_row, "subtitle", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (game, "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  connect_to_game (self);
  return ADW_PREFERENCES_PAGE (self);
}
