#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "model/replay/rp-keys.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

#define N_KEY_CODES 256
#define VK_F1 112

struct _RpRecordingPreferences
{
  AdwPreferencesPage parent_instance;

  AdwComboRow *save_key;
  AdwComboRow *discard_key;
  AdwActionRow *copy_row;
  GtkWidget *clear_button;

  GSettings *settings;
  guint8 key_codes[N_KEY_CODES]; /* of the two lists' items */
  guint n_keys;
};

G_DEFINE_FINAL_TYPE (RpRecordingPreferences, rp_recording_preferences, ADW_TYPE_PREFERENCES_PAGE)

static void
select_key (RpRecordingPreferences *self, AdwComboRow *row, guint code)
{
  for (guint i = 0; i < self->n_keys; i++)
    if (self->key_codes[i] == code)
      adw_combo_row_set_selected (row, i);
}

static void
settings_changed_cb (RpRecordingPreferences *self)
{
  g_autofree char *path = rp_settings_dup_path (self->settings, "copy-folder");
  g_autofree char *folder = *path != '\0' ? rp_path_dup_display (path) : NULL;

  adw_action_row_set_subtitle (self->copy_row, folder != NULL ? folder : _ ("None"));
  gtk_widget_set_visible (self->clear_button, folder != NULL);
  select_key (self, self->save_key, g_settings_get_uint (self->settings, "save-key"));
  select_key (self, self->discard_key, g_settings_get_uint (self->settings, "discard-key"));
}

/* Taking the other hotkey's key swaps the two. */
static void
key_selected_cb (RpRecordingPreferences *self, GParamSpec *spec, AdwComboRow *row)
{
  guint keys[] = { g_settings_get_uint (self->settings, "save-key"),
                   g_settings_get_uint (self->settings, "discard-key") };
  guint index = row == self->discard_key, selected = adw_combo_row_get_selected (row);

  if (selected >= self->n_keys || self->key_codes[selected] == keys[index])
    return;

  if (self->key_codes[selected] == keys[!index])
    keys[!index] = keys[index];
  keys[index] = self->key_codes[selected];
  g_settings_set_uint (self->settings, "save-key", keys[0]);
  g_settings_set_uint (self->settings, "discard-key", keys[1]);
}

static void
set_copy_folder (GtkWidget *widget, const char *path)
{
  rp_settings_set_path (RP_RECORDING_PREFERENCES (widget)->settings, "copy-folder", path);
}

static void
choose_copy_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_folder (widget, _ ("Folder for Second Copies"), set_copy_folder);
}

static void
clear_copy_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  set_copy_folder (widget, "");
}

static void
rp_recording_preferences_finalize (GObject *object)
{
  g_object_unref (RP_RECORDING_PREFERENCES (object)->settings);

  G_OBJECT_CLASS (rp_recording_preferences_parent_class)->finalize (object);
}

static void
rp_recording_preferences_class_init (RpRecordingPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_recording_preferences_finalize;

  gtk_widget_class_set_template_from_resource (
    widget_class, RP_RESOURCE ("preferences/rp-recording-preferences.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRecordingPreferences, save_key);
  gtk_widget_class_bind_template_child (widget_class, RpRecordingPreferences, discard_key);
  gtk_widget_class_bind_template_child (widget_class, RpRecordingPreferences, copy_row);
  gtk_widget_class_bind_template_child (widget_class, RpRecordingPreferences, clear_button);

  gtk_widget_class_install_action (widget_class, "recording.choose-copy", NULL, choose_copy_action);
  gtk_widget_class_install_action (widget_class, "recording.clear-copy", NULL, clear_copy_action);
}

static void
rp_recording_preferences_init (RpRecordingPreferences *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));

  /* The function keys come first, as nobody plays with them. */
  for (guint i = 0; i < N_KEY_CODES; i++)
    {
      guint8 code = (VK_F1 + i) % N_KEY_CODES;

      if (rp_game_is_hotkey (code))
        {
          self->key_codes[self->n_keys++] = code;
          gtk_string_list_take (names, rp_key_dup_name (code));
        }
    }

  adw_combo_row_set_model (self->save_key, G_LIST_MODEL (names));
  adw_combo_row_set_model (self->discard_key, G_LIST_MODEL (names));

  self->settings = rp_settings_dup ();
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (settings_changed_cb), self,
                           G_CONNECT_SWAPPED);
  settings_changed_cb (self);
  g_signal_connect_swapped (self->save_key, "notify::selected", G_CALLBACK (key_selected_cb), self);
  g_signal_connect_swapped (self->discard_key, "notify::selected", G_CALLBACK (key_selected_cb),
                            self);
}
