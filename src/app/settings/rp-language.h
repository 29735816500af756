#pragma once

#include <gio/gio.h>

/* The game's fourteen languages, and the user's choice among them. */

typedef struct
{
  const char *code;       /* of the catalogue */
  const char *name;       /* in itself */
  const char *unity_name; /* in UnityEngine.SystemLanguage */
} RpLanguage;

#define RP_N_LANGUAGES 14
extern const RpLanguage rp_languages[RP_N_LANGUAGES];

/* The setting "language" is one of these, or a language's code. */
#define RP_LANGUAGE_OF_DESKTOP "desktop"
#define RP_LANGUAGE_OF_GAME "game"

/* Sets "game-language" from the name that the hook reports. */
void rp_language_remember_game (GSettings *settings, const char *unity_name);

/* Sets up the locale and gettext. It changes the environment, so it comes first in main(). */
void rp_language_init (void);
/* Keeps the choice from reaching the programs that `context` launches. */
void rp_language_withhold_from (GAppLaunchContext *context);
/* The same for a program that is to replace this one. */
GStrv rp_language_dup_environ_without_choice (void);
/* English, with the C locale's numbers and dates. For before any thread starts. */
void rp_language_switch_off (void);
