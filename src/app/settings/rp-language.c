#include "config.h"

#include "app/settings/rp-language.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/settings/rp-settings.h"
#include "app/settings/rp-shipped-folder.h"
#include "platform/rp-process.h"
#include "util/rp-retranslate.h"

const RpLanguage rp_languages[RP_N_LANGUAGES] = {
  { "cs", "Čeština", "Czech" },
  { "de", "Deutsch", "German" },
  { "en", "English", "English" },
  { "es", "Español", "Spanish" },
  { "fr", "Français", "French" },
  { "pl", "Polski", "Polish" },
  { "pt", "Português", "Portuguese" },
  { "ro", "Română", "Romanian" },
  { "vi", "Tiếng Việt", "Vietnamese" },
  { "ru", "Русский", "Russian" },
  { "ja", "日本語", "Japanese" },
  { "zh_CN", "简体中文", "ChineseSimplified" },
  { "zh_TW", "繁體中文", "ChineseTraditional" },
  { "ko", "한국어", "Korean" },
};

/* LANGUAGE as Reprise was started with it; may be NULL. */
static char *desktop_languages;

void
rp_language_remember_game (GSettings *settings, const char *unity_name)
{
  g_autofree char *known = g_settings_get_string (settings, "game-language");

  for (guint i = 0; i < RP_N_LANGUAGES; i++)
    if (g_str_equal (unity_name, rp_languages[i].unity_name)
        && !g_str_equal (known, rp_languages[i].code))
      g_settings_set_string (settings, "game-language", rp_languages[i].code);
}

/* NULL for the desktop's. */
static const RpLanguage *
find_chosen (void)
{
  g_autofree char *choice = rp_settings_peek_string ("language");
  g_autofree char *code = g_strcmp0 (choice, RP_LANGUAGE_OF_GAME) == 0
                            ? rp_settings_peek_string ("game-language")
                            : g_strdup (choice);

  for (guint i = 0; i < RP_N_LANGUAGES; i++)
    if (g_strcmp0 (code, rp_languages[i].code) == 0)
      return &rp_languages[i];

  return NULL;
}

void
rp_language_init (void)
{
  g_autofree char *catalogues = rp_dup_shipped_folder ("po", LOCALEDIR_FROM_BINDIR);
  const RpLanguage *language = find_chosen ();

  desktop_languages = g_strdup (g_getenv ("LANGUAGE"));

  /* Unlike a locale, this needs nothing installed, and leaves numbers to the desktop's custom. */
  if (language != NULL)
    g_setenv ("LANGUAGE", language->code, TRUE);

  setlocale (LC_ALL, "");
  rp_process_bind_catalogues (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  rp_retranslate_init (catalogues);
}

void
rp_language_withhold_from (GAppLaunchContext *context)
{
  if (desktop_languages != NULL)
    g_app_launch_context_setenv (context, "LANGUAGE", desktop_languages);
  else
    g_app_launch_context_unsetenv (context, "LANGUAGE");
}

GStrv
rp_language_dup_environ_without_choice (void)
{
  return desktop_languages != NULL
           ? g_environ_setenv (g_get_environ (), "LANGUAGE", desktop_languages, TRUE)
           : g_environ_unsetenv (g_get_environ (), "LANGUAGE");
}

void
rp_language_switch_off (void)
{
  /* On Windows, gettext goes by the environment and not by the locale. */
  if (rp_process_is_on_windows)
    g_setenv ("LANGUAGE", "C", TRUE);
  setlocale (LC_MESSAGES, "C");
  setlocale (LC_NUMERIC, "C");
  setlocale (LC_TIME, "C");
}
