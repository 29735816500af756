#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "app/settings/rp-language.h"
#include "app/settings/rp-settings.h"
#include "ui/common/rp-ui-util.h"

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

static gboolean
choice_to_row (GValue *row, GVariant *choice, gpointer unused)
{
  for (guint i = 0; i < ROW_FIRST_LANGUAGE + RP_N_LANGUAGES; i++)
    if (g_str_equal (g_variant_get_string (choice, NULL), get_choice (i)))
      g_value_set_uint (row, i);
  return TRUE;
}

static GVariant *
row_to_choice (const GValue *row, const GVariantType *type, gpointer unused)
{
  return g_variant_new_string (get_choice (g_value_get_uint (row)));
}

static char *
dup_hint (RpGeneralPreferences *self, guint row)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autofree char *game_language = g_settings_get_string (settings, "game-language");

  return g_strdup (row == ROW_GAME && *game_language == '\0'
                     ? _ ("The game’s language is unknown until it has run with the hook")
                     : _ ("Takes effect when Reprise next starts"));
}

static void
rp_general_preferences_class_init (RpGeneralPreferencesClass *klass)
{
  gtk_widget_class_set_template_from_resource (
    GTK_WIDGET_CLASS (klass), RP_RESOURCE ("preferences/rp-general-preferences.ui"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), RpGeneralPreferences,
                                        language_row);
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (klass), dup_hint);
}

static void
rp_general_preferences_init (RpGeneralPreferences *self)
{
  g_autoptr (GtkStringList) names =
    gtk_string_list_new ((const char *const[]){ [ROW_DESKTOP] = C_ ("language", "The Desktop’s"),
                                                [ROW_GAME] = C_ ("language", "The Game’s"),
                                                NULL });
  g_autoptr (GSettings) settings = rp_settings_dup ();

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < RP_N_LANGUAGES; i++)
    gtk_string_list_append (names, rp_languages[i].name);
  adw_combo_row_set_model (self->language_row, G_LIST_MODEL (names));
  g_settings_bind_with_mapping (settings, "language", self->language_row, "selected",
                                G_SETTINGS_BIND_NO_SENSITIVITY, choice_to_row, row_to_choice, NULL,
                                NULL);
}
