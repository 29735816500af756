#include "game/link/rp-launch-option.h"

#include "shared/rp-protocol.h"

#define COMMAND "%command%"
#define OVERRIDES "WINEDLLOVERRIDES="
#define SHELL_WORD "(?:\"(?:[^\"\\\\]|\\\\.)*+\"|'[^']*+'|\\\\.|\\S)++"

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* The words keep their quotes. Our script is left out, as it may be in the wrong place or folder.
 * Steam puts an option that has no %command% after the command. */
static GPtrArray *
split (const char *option)
{
  GPtrArray *words = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GRegex) regex = g_regex_new (SHELL_WORD, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (strstr (option, COMMAND) == NULL)
    g_ptr_array_add (words, g_strdup (COMMAND));

  for (g_regex_match (regex, option, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 0);

      if (!matches ("/" RP_HOOK_FOLDER "/run[\"']?$", word))
        g_ptr_array_add (words, g_steal_pointer (&word));
    }

  return words;
}

/* The option may hold several commands. This is where the game's begins. */
static guint
find_start (GPtrArray *words)
{
  guint start = 0;

  for (guint i = 0; i < words->len && strstr (words->pdata[i], COMMAND) == NULL; i++)
    if (matches ("[;&|]$", words->pdata[i]))
      start = i + 1;

  return start;
}

/* It comes before other wrappers, since Doorstop's cannot start it. */
char *
rp_launch_option_add_script (const char *option, const char *script)
{
  g_autoptr (GPtrArray) words = split (option);
  guint place = find_start (words);

  while (place < words->len && matches ("^\\w+=", words->pdata[place]))
    place++;

  g_ptr_array_insert (words, (int) place, g_strdup (script));
  return g_strjoinv (" ", (GStrv) words->pdata);
}

/* With commas between them. */
static char *
list_missing (const char *setting, const char *const *libraries)
{
  GString *missing = g_string_new (NULL);

  for (; *libraries != NULL; libraries++)
    {
      g_autofree char *native = g_strdup_printf ("\\b%s(\\.dll)?(,[^=;]*)?=n", *libraries);

      if (!matches (native, setting))
        g_string_append_printf (missing, "%s%s", missing->len > 0 ? "," : "", *libraries);
    }

  return g_string_free (missing, FALSE);
}

char *
rp_launch_option_add_overrides (const char *option, const char *const *libraries)
{
  g_autoptr (GPtrArray) words = split (option);
  g_autofree char *missing = NULL;
  g_autofree char *setting = NULL;
  guint place = 0;

  while (place < words->len && !g_str_has_prefix (words->pdata[place], OVERRIDES))
    place++;

  setting = place < words->len ? g_ptr_array_steal_index (words, place) : NULL;
  missing = list_missing (setting != NULL ? setting : "", libraries);

  if (setting == NULL)
    g_ptr_array_insert (words, (int) find_start (words),
                        g_strdup_printf (OVERRIDES "\"%s=n,b\"", missing));
  else if (*missing == '\0')
    g_ptr_array_insert (words, (int) place, g_strdup (setting));
  else if (g_str_has_suffix (setting, "\""))
    g_ptr_array_insert (
      words, (int) place,
      g_strdup_printf ("%.*s;%s=n,b\"", (int) strlen (setting) - 1, setting, missing));
  else
    g_ptr_array_insert (words, (int) place, g_strdup_printf ("%s\";%s=n,b\"", setting, missing));

  return g_strjoinv (" ", (GStrv) words->pdata);
}
