#include "library/core/rp-steam.h"

#include "util/rp-file.h"
#include "util/rp-json.h"

#define MODS_FOLDER RP_STEAM_GAME_FOLDER "/Mods"
#define PROTON_PREFIX "steamapps/compatdata/977950/pfx"
#define LAUNCH_OPTION_KEY "/UserLocalConfigStore/Software/Valve/Steam/apps/977950/LaunchOptions"
#define YCH_FOLDER "YCH ADOFAI Replays"
#define TUFREPLAY_DATABASE "Data/tufreplay.sqlite"
#define MOD_ID "com.spectre.replay"
#define MAX_SETTINGS_SIZE ((gsize) 4 * 1024 * 1024)

static void
add_directory (GPtrArray *found, const char *path)
{
  g_autofree char *resolved = rp_file_resolve (path);

  if (g_file_test (resolved, G_FILE_TEST_IS_DIR)
      && !g_ptr_array_find_with_equal_func (found, resolved, g_str_equal, NULL))
    g_ptr_array_add (found, g_steal_pointer (&resolved));
}

static void
add_extra_libraries (GPtrArray *found, const char *steam)
{
  g_autofree char *path = g_build_filename (steam, "steamapps", "libraryfolders.vdf", NULL);
  /* Newer files say "path" "/x", older ones "1" "/x". */
  g_autoptr (GRegex) entry = g_regex_new (
    "\"(?:path|[0-9]+)\"[ \t]+\"((?:/|[A-Za-z]:)(?:[^\"\\\\]|\\\\.)*)\"", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    return;

  for (g_regex_match (entry, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *escaped = g_match_info_fetch (match, 1);
      g_autofree char *library = g_strcompress (escaped);

      if (g_path_is_absolute (library))
        add_directory (found, library);
    }
}

GStrv
rp_steam_find_libraries (void)
{
  g_auto (GStrv) installs = rp_folder_list_steam_installs ();
  GPtrArray *found = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (char **steam = installs; *steam != NULL; steam++)
    {
      add_directory (found, *steam);
      add_extra_libraries (found, *steam);
    }

  return (GStrv) g_ptr_array_free (found, FALSE);
}

static char *
find_latest_account (void)
{
  g_auto (GStrv) libraries = rp_steam_find_libraries ();
  char *latest = NULL;
  gint64 latest_time = 0;

  for (guint i = 0; libraries[i] != NULL; i++)
    {
      g_autofree char *folder = g_build_filename (libraries[i], "userdata", NULL);
      g_auto (GStrv) accounts = rp_folder_list (folder, NULL, NULL);

      for (guint k = 0; accounts != NULL && accounts[k] != NULL; k++)
        {
          g_autofree char *path = g_build_filename (accounts[k], "config", "localconfig.vdf", NULL);
          RpFileStatus status;

          if (rp_file_query (path, &status, NULL) && status.modified >= latest_time)
            {
              latest_time = status.modified;
              g_free (latest);
              latest = g_steal_pointer (&path);
            }
        }
    }

  return latest;
}

/* A VDF file is pairs of a quoted key and either a quoted value or more pairs in braces. Steam
 * varies the keys' letter case. */
static char *
find_vdf_value (const char *text, gsize size, const char *wanted)
{
  GScanner *scanner = g_scanner_new (NULL);
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (gsize));
  gboolean has_key = FALSE;
  char *value = NULL;
  GTokenType token;

  g_scanner_input_text (scanner, text, size);
  while (value == NULL && (token = g_scanner_get_next_token (scanner)) != G_TOKEN_EOF)
    if (token == G_TOKEN_STRING && !has_key)
      {
        g_array_append_val (starts, path->len);
        g_string_append_printf (path, "/%s", scanner->value.v_string);
        has_key = TRUE;
      }
    else if (token == G_TOKEN_STRING && g_ascii_strcasecmp (path->str, wanted) == 0)
      value = g_strdup (scanner->value.v_string);
    else if (token == G_TOKEN_LEFT_CURLY)
      has_key = FALSE;
    else if ((token == G_TOKEN_STRING || token == G_TOKEN_RIGHT_CURLY) && starts->len > 0)
      {
        g_string_truncate (path, g_array_index (starts, gsize, starts->len - 1));
        g_array_set_size (starts, starts->len - 1);
        has_key = FALSE;
      }

  g_scanner_destroy (scanner);
  return value != NULL ? value : g_strdup ("");
}

char *
rp_steam_dup_launch_option (void)
{
  g_autofree char *path = find_latest_account ();
  g_autofree char *text = NULL;
  gsize size;

  return path != NULL && g_file_get_contents (path, &text, &size, NULL)
           ? find_vdf_value (text, size, LAUNCH_OPTION_KEY)
           : NULL;
}

static char *
find_below (const char *base, const char *subfolder, const char *relative)
{
  g_autofree char *folder = g_build_filename (base, subfolder, NULL);
  g_autofree char *path = rp_file_find_in_any_case (folder, relative);

  return path != NULL ? rp_file_resolve (path) : NULL;
}

/* Unconfirmed: that Proton's drives are where Wine usually has them. */
static char *
find_on_drive (const char *path, const char *library)
{
  g_autofree char *drive =
    g_ascii_tolower (path[0]) == 'c'
      ? g_strdup (PROTON_PREFIX "/drive_c")
      : g_strdup_printf (PROTON_PREFIX "/dosdevices/%c:", g_ascii_tolower (path[0]));

  return find_below (library, drive, path + 3);
}

char *
rp_steam_translate_path (const char *recorded, const char *const *libraries)
{
  g_autofree char *path = g_strdelimit (g_strdup (recorded), "\\", '/');
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *in_steam = strstr (lower, "/steamapps/");
  gboolean has_drive = g_ascii_isalpha (path[0]) && g_str_has_prefix (path + 1, ":/");
  char *found = NULL;

  if (path[0] == '/')
    found = find_below ("/", NULL, path);
  /* On Windows itself. A path of the network's is never followed: that would log the user in. */
  else if (has_drive && g_path_is_absolute (path))
    found = g_file_test (path, G_FILE_TEST_EXISTS) ? rp_file_resolve (path) : NULL;
  else if (g_str_has_prefix (lower, "z:/"))
    found = find_below ("/", NULL, path + 2);

  for (; found == NULL && *libraries != NULL; libraries++)
    {
      if (has_drive)
        found = find_on_drive (path, *libraries);
      /* Workshop charts lie in the same place in any Steam library. */
      if (found == NULL && in_steam != NULL)
        found = find_below (*libraries, NULL, path + (in_steam - lower));
    }

  return found;
}

static char *
read_setting (const char *folder, const char *file_name, const char *pointer)
{
  g_autofree char *path = rp_file_find_in_any_case (folder, file_name);
  g_autoptr (json_object) root = path != NULL ? rp_json_load (path, MAX_SETTINGS_SIZE, NULL) : NULL;
  json_object *value;

  if (root == NULL || json_pointer_get (root, pointer, &value) != 0
      || !json_object_is_type (value, json_type_string))
    return NULL;

  return g_strdup (json_object_get_string (value));
}

/* The other mods are known only by the names of their folders. */
static gboolean
is_replay_mod (const char *mod)
{
  g_autofree char *id = read_setting (mod, "info.json", "/Id");
  g_autofree char *folder = g_path_get_basename (mod);
  g_autofree char *name = g_ascii_strdown (folder, -1);

  return g_strcmp0 (id, MOD_ID) == 0 || g_str_equal (name, "spectre")
         || g_str_has_prefix (name, "creplay");
}

static void
add_mod_folders (GPtrArray *found, const char *mod, const char *const *libraries)
{
  g_autofree char *recorded = NULL;
  g_autofree char *save_folder = NULL;
  g_autofree char *resolved = NULL;

  if (!is_replay_mod (mod))
    return;

  /* Even with another save folder, this one has the backups and the earlier runs. */
  add_directory (found, mod);

  recorded = read_setting (mod, "Configs.json", "/Strings/savepath");
  save_folder = recorded != NULL ? rp_steam_translate_path (recorded, libraries) : NULL;
  resolved = rp_file_resolve (mod);
  if (save_folder != NULL && !rp_file_is_within (save_folder, resolved))
    add_directory (found, save_folder);
}

/* The database alone, as the mod's folder holds much else. */
static void
add_tufreplay_database (GPtrArray *found, const char *mod)
{
  g_autofree char *path = find_below (mod, NULL, TUFREPLAY_DATABASE);

  if (path != NULL && !g_ptr_array_find_with_equal_func (found, path, g_str_equal, NULL))
    g_ptr_array_add (found, g_steal_pointer (&path));
}

static void
add_ych_folder (GPtrArray *found, const char *base, const char *documents)
{
  g_autofree char *folder = g_build_filename (base, documents, YCH_FOLDER, NULL);

  add_directory (found, folder);
}

GStrv
rp_steam_find_replay_folders (void)
{
  g_auto (GStrv) libraries = rp_steam_find_libraries ();
  const char *documents = g_get_user_special_dir (G_USER_DIRECTORY_DOCUMENTS);
  GPtrArray *found = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; libraries[i] != NULL; i++)
    {
      g_autofree char *folder = find_below (libraries[i], NULL, MODS_FOLDER);
      g_auto (GStrv) mods = folder != NULL ? rp_folder_list (folder, NULL, NULL) : NULL;

      for (guint k = 0; mods != NULL && mods[k] != NULL; k++)
        {
          add_mod_folders (found, mods[k], (const char *const *) libraries);
          add_tufreplay_database (found, mods[k]);
        }

      add_ych_folder (found, libraries[i], PROTON_PREFIX "/drive_c/users/steamuser/Documents");
    }

  /* Mono may take the home folder for Documents. */
  add_ych_folder (found, g_get_home_dir (), ".");
  add_ych_folder (found, documents != NULL ? documents : g_get_home_dir (),
                  documents != NULL ? "." : "Documents");

  return (GStrv) g_ptr_array_free (found, FALSE);
}
