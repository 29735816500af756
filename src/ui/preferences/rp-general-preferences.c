#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "util/rp-language.h"

enum
{
  ROW_DESKTOP,
  ROW_GAME,
  ROW_FIRST_LANGUAGE,
};

struct _RpGeneralPreferences
{
  AdwPreferencesPage parent_instance;

  AdwComboRow *language_row;
};

G_DEFINE_FINAL_TYPE (RpGeneralPreferences, rp_general_preferences, ADW_TYPE_PREFERENCES_PAGE)

static const char *
get_choice (guint row)
{
  return row == ROW_DESKTOP ? RP_LANGUAGE_OF_DESKTOP
         : row == ROW_GAME  ? RP_LANGUAGE_OF_GAME
                            : rp_languages[row - ROW_FIRST_LANGUAGE].code;
}

static void
show_hint (RpGeneralPreferences *self)
{
  gboolean awaits_game =
    adw_combo_row_get_selected (self->language_row) == ROW_GAME && rp_language_get_game () == NULL;

  adw_action_row_set_subtitle (
    ADW_ACTION_ROW (self->language_row),
    awaits_game ? _ ("The game’s language is unknown until it has run with the hook")
                : _ ("Takes effect when Reprise next starts"));
}

static void
language_changed_cb (RpGeneralPreferences *self)
{
  g_autoptr (GError) error = NULL;

  show_hint (self);
  if (!rp_language_choose (get_choice (adw_combo_row_get_selected (self->language_row)), &error))
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Save the Preferences"), error->message);
}

static void
rp_general_preferences_class_init (RpGeneralPreferencesClass *klass)
{
  gtk_widget_class_set_template_from_resource (
    GTK_WIDGET_CLASS (klass), RP_RESOURCE ("preferences/rp-general-preferences.ui"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), RpGeneralPreferences,
                                        language_row);
}

static void
rp_general_preferences_init (RpGeneralPreferences *self)
{
  g_autoptr (GtkStringList) names =
    gtk_string_list_new ((const char *const[]){ [ROW_DESKTOP] = C_ ("language", "The Desktop’s"),
                                                [ROW_GAME] = C_ ("language", "The Game’s"),
                                                NULL });
  g_autofree char *choice = rp_language_dup_choice ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < RP_N_LANGUAGES; i++)
    gtk_string_list_append (names, rp_languages[i].name);
  adw_combo_row_set_model (self->language_row, G_LIST_MODEL (names));

  for (guint row = 0; row < ROW_FIRST_LANGUAGE + RP_N_LANGUAGES; row++)
    if (g_str_equal (choice, get_choice (row)))
      adw_combo_row_set_selected (self->language_row, row);

  show_hint (self);
  g_signal_connect_swapped (self->language_row, "notify::selected",
                            G_CALLBACK (language_changed_cb), self);
}
