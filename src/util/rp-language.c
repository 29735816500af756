#include "config.h"

#include "util/rp-language.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "util/rp-file.h"
#include "util/rp-settings-file.h"

#define GROUP "language"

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

static char *
read_setting (const char *key)
{
  g_autoptr (GKeyFile) file = rp_settings_file_load (NULL);

  return file != NULL ? g_key_file_get_string (file, GROUP, key, NULL) : NULL;
}

static gboolean
write_setting (const char *key, const char *value, GError **error)
{
  g_autoptr (GKeyFile) file = rp_settings_file_load (error);

  if (file == NULL)
    return FALSE;

  g_key_file_set_string (file, GROUP, key, value);
  return rp_settings_file_save (file, error);
}

static const RpLanguage *
find_by_code (const char *code)
{
  for (guint i = 0; i < RP_N_LANGUAGES; i++)
    if (g_strcmp0 (code, rp_languages[i].code) == 0)
      return &rp_languages[i];

  return NULL;
}

char *
rp_language_dup_choice (void)
{
  char *choice = read_setting ("choice");

  return choice != NULL ? choice : g_strdup (RP_LANGUAGE_OF_DESKTOP);
}

gboolean
rp_language_choose (const char *choice, GError **error)
{
  return write_setting ("choice", choice, error);
}

gboolean
rp_language_remember_game (const char *unity_name, GError **error)
{
  for (guint i = 0; i < RP_N_LANGUAGES; i++)
    if (g_str_equal (unity_name, rp_languages[i].unity_name))
      return rp_language_get_game () == &rp_languages[i]
             || write_setting ("game", rp_languages[i].code, error);

  return TRUE;
}

const RpLanguage *
rp_language_get_game (void)
{
  g_autofree char *code = read_setting ("game");

  return find_by_code (code);
}

/* Relative to the program, so that it is found in the build folder and in an installation that was
 * moved. */
static char *
dup_catalogue_folder (void)
{
  g_autofree char *program = rp_file_resolve ("/proc/self/exe");
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *built = g_build_filename (folder, "..", "po", NULL);

  return g_file_test (built, G_FILE_TEST_IS_DIR)
           ? g_steal_pointer (&built)
           : g_build_filename (folder, LOCALEDIR_FROM_BINDIR, NULL);
}

void
rp_language_init (void)
{
  g_autofree char *catalogues = dup_catalogue_folder ();
  g_autofree char *choice = rp_language_dup_choice ();
  const RpLanguage *language =
    g_str_equal (choice, RP_LANGUAGE_OF_GAME) ? rp_language_get_game () : find_by_code (choice);

  desktop_languages = g_strdup (g_getenv ("LANGUAGE"));

  /* Unlike a locale, this needs nothing installed, and leaves numbers to the desktop's custom. */
  if (language != NULL)
    g_setenv ("LANGUAGE", language->code, TRUE);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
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
  setlocale (LC_MESSAGES, "C");
  setlocale (LC_NUMERIC, "C");
  setlocale (LC_TIME, "C");
}
