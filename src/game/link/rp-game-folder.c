#include "game/link/rp-game-folder.h"

#include <glib/gi18n.h>

#include "game/link/rp-launch-option.h"
#include "game/rp-game-resources.h"
#include "library/core/rp-steam.h"
#include "platform/rp-memory.h"
#include "platform/rp-portal.h"
#include "platform/rp-process.h"
#include "shared/rp-protocol.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define LINUX_DATA "ADanceOfFireAndIce_Data"
#define WINDOWS_DATA "A Dance of Fire and Ice_Data"
#define N_RECENT_SAVES 10
#define N_MONTHLY_SAVES 6
#define SAVE_FOLDER "User"
#define PERSISTENT_DATA "7th Beat Games" G_DIR_SEPARATOR_S "A Dance of Fire and Ice"
#define PROTON_DATA "../../compatdata/977950/pfx/drive_c/users/steamuser/AppData/LocalLow"
#define RUN_SCRIPT "run"
#define MAX_FILE_SIZE ((gsize) 256 * 1024 * 1024)

#define LINUX_HOOK "libreprise-hook.so"
#define WINDOWS_HOOK "version.dll"
#define OLD_WINDOWS_HOOK "version.dll.old"

/* clang-format off */
G_DEFINE_QUARK (rp-game-error-quark, rp_game_error)
/* clang-format on */

gboolean
rp_game_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (RP_GAME_ERROR, RP_GAME_ERROR_REFUSED, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
rp_game_folder_has (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

gboolean
rp_game_folder_is_for_windows (const char *folder)
{
  return !rp_game_folder_has (folder, LINUX_DATA "/Managed")
         && rp_game_folder_has (folder, WINDOWS_DATA "/Managed");
}

static gboolean
holds_game (const char *folder)
{
  return rp_game_folder_is_for_windows (folder)
         || (!rp_process_is_on_windows && rp_game_folder_has (folder, LINUX_DATA "/Managed"));
}

char *
rp_game_folder_find (const char *chosen, GError **error)
{
  g_auto (GStrv) libraries = NULL;

  if (!rp_text_is_empty (chosen))
    {
      if (holds_game (chosen))
        return rp_file_resolve (chosen);

      g_set_error (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_FOUND,
                   _ ("This is not the game’s folder, which has “%s” in it"),
                   rp_process_is_on_windows ? WINDOWS_DATA : LINUX_DATA);
      rp_file_prefix_error (error, chosen);
      return NULL;
    }

  libraries = rp_steam_find_libraries ();
  for (guint i = 0; libraries[i] != NULL; i++)
    {
      g_autofree char *folder = g_build_filename (libraries[i], RP_STEAM_GAME_FOLDER, NULL);

      if (holds_game (folder))
        return rp_file_resolve (folder);
    }

  g_set_error_literal (
    error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_FOUND,
    _ ("A Dance of Fire and Ice is in none of Steam’s libraries. Choose its folder."));
  return NULL;
}

char *
rp_game_folder_dup_assembly_path (const char *folder, const char *assembly)
{
  g_autofree char *name = g_strconcat (assembly, ".dll", NULL);

  return g_build_filename (folder,
                           rp_game_folder_is_for_windows (folder) ? WINDOWS_DATA : LINUX_DATA,
                           "Managed", name, NULL);
}

char *
rp_game_folder_dup_hook_path (const char *folder, const char *name)
{
  return g_build_filename (folder, RP_HOOK_FOLDER, name, NULL);
}

/* Other mod loaders use that name too, but not the name of our gate. */
static gboolean
has_windows_hook (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, WINDOWS_HOOK, NULL);
  g_autoptr (GBytes) library = rp_file_read (path, MAX_FILE_SIZE, NULL);

  return library != NULL && g_bytes_get_size (library) > 0
         && rp_memory_find (g_bytes_get_data (library, NULL), g_bytes_get_size (library),
                            RP_GATE_NAME, sizeof RP_GATE_NAME)
              != NULL;
}

gboolean
rp_game_folder_has_hook (const char *folder)
{
  return rp_game_folder_is_for_windows (folder)
           ? has_windows_hook (folder)
           : rp_game_folder_has (folder, RP_HOOK_FOLDER "/" LINUX_HOOK);
}

/* NULL if Reprise was built without that file. */
static GBytes *
look_up_file (const char *name)
{
  g_autofree char *path = g_strconcat ("/io/github/reprise/Reprise/hook/", name, NULL);

  return g_resource_lookup_data (rp_game_get_resource (), path, 0, NULL);
}

/* By renaming, so that a game that is running keeps the library it has mapped. */
static gboolean
install_file (const char *name, const char *into, GError **error)
{
  g_autofree char *path = g_build_filename (into, name, NULL);
  g_autoptr (GBytes) wanted = look_up_file (name);
  g_autoptr (GBytes) present = rp_file_read (path, MAX_FILE_SIZE, NULL);
  gboolean is_current = present != NULL && g_bytes_equal (present, wanted);

  return ((is_current || rp_file_publish (path, wanted, TRUE, error))
          && rp_file_make_executable (path, error))
         || rp_file_prefix_error (error, path);
}

static gboolean
install_for_windows (const char *folder, const char *ours, GError **error)
{
  g_autofree char *path = g_build_filename (folder, WINDOWS_HOOK, NULL);
  g_autofree char *aside = g_build_filename (ours, OLD_WINDOWS_HOOK, NULL);
  g_autoptr (GBytes) hook = look_up_file (WINDOWS_HOOK);

  if (hook == NULL)
    return rp_game_refuse (
      error,
      _ (
        "This is the game’s Windows build, and this Reprise was built without the hook for Proton. Switch off Proton for the game in Steam, or build Reprise with mingw-w64."));
  if (rp_game_folder_has (folder, WINDOWS_HOOK) && !has_windows_hook (folder))
    return rp_game_refuse (
      error,
      _ (
        "The game’s folder has a version.dll of another mod, and the hook needs that name. Move it away first."));

  if (!rp_file_make_directory (ours, error))
    return FALSE;
  if (install_file (WINDOWS_HOOK, folder, NULL))
    return TRUE;

  /* Windows cannot replace a library that a running game has loaded, but it can move it. */
  if (rp_process_is_on_windows)
    rp_file_move (path, aside, TRUE, NULL);
  return install_file (WINDOWS_HOOK, folder, error);
}

gboolean
rp_game_folder_install (const char *folder, GError **error)
{
  g_autofree char *ours = rp_game_folder_dup_hook_path (folder, NULL);

  if (rp_game_folder_is_for_windows (folder))
    return install_for_windows (folder, ours, error);

  return rp_file_make_directory (ours, error) && install_file (LINUX_HOOK, ours, error)
         && install_file (RUN_SCRIPT, ours, error);
}

/* Windows cannot delete a library that a running game has loaded. */
static gboolean
delete_windows_hook (const char *folder, GError **error)
{
  g_autofree char *library = g_build_filename (folder, WINDOWS_HOOK, NULL);
  g_autofree char *aside = rp_game_folder_dup_hook_path (folder, OLD_WINDOWS_HOOK);

  if (rp_file_delete (aside, error)
      && (!has_windows_hook (folder) || rp_file_delete (library, error)))
    return TRUE;

  if (rp_process_is_on_windows)
    g_prefix_error (error, "%s ", _ ("If the game is running, close it first."));
  return FALSE;
}

/* The files of both builds go, as Steam may have changed one for the other. */
gboolean
rp_game_folder_uninstall (const char *folder, GError **error)
{
  const char *const files[] = { LINUX_HOOK,  RUN_SCRIPT,      RP_LINK_FILE, RP_SETTINGS_FILE,
                                RP_LOG_FILE, RP_OLD_LOG_FILE, RP_WORK_FILE, RP_OFF_FILE };
  g_autofree char *stage = rp_game_folder_dup_hook_path (folder, RP_LEVEL_COPY_FOLDER);
  g_autofree char *spool = rp_game_folder_dup_hook_path (folder, RP_SPOOL_FOLDER);
  g_autofree char *ours = rp_game_folder_dup_hook_path (folder, NULL);

  if (!delete_windows_hook (folder, error))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = rp_game_folder_dup_hook_path (folder, files[i]);

      if (!rp_file_delete (path, error))
        return FALSE;
    }

  if (!rp_file_remove_tree (stage, error))
    return FALSE;

  rp_folder_remove_empty (spool, NULL);
  rp_folder_remove_empty (ours, NULL);
  return TRUE;
}

/* Steam cannot follow a path of the portal's. Where the real one is unknown, a relative one does,
 * as Steam starts a game in its folder. */
static char *
dup_folder_for_steam (const char *folder)
{
  char *host_path;

  if (!rp_portal_holds (folder))
    return g_strdup (folder);

  host_path = rp_portal_dup_host_path (folder);
  return host_path != NULL ? host_path : g_strdup (".");
}

/* Where Steam's settings cannot be read, as in a Flatpak, Doorstop's files speak for them. */
static char *
dup_present_option (const char *folder)
{
  char *option = rp_steam_dup_launch_option ();

  if (option != NULL)
    return option;

  return g_strdup (!rp_game_folder_is_for_windows (folder)
                       && rp_game_folder_has (folder, "libdoorstop.so")
                       && rp_game_folder_has (folder, "run.sh")
                     ? "./run.sh %command%"
                     : "");
}

/* Steam gives the option to a shell. */
char *
rp_game_folder_dup_launch_option (const char *folder)
{
  g_autofree char *for_steam = dup_folder_for_steam (folder);
  g_autofree char *script = rp_game_folder_dup_hook_path (for_steam, RUN_SCRIPT);
  g_autofree char *quoted = strpbrk (script, "\"$`\\") != NULL ? g_shell_quote (script)
                                                               : g_strdup_printf ("\"%s\"", script);
  g_autofree char *present = dup_present_option (folder);
  const char *const libraries[] = { "winhttp", "version", NULL };

  if (rp_process_is_on_windows)
    return NULL;

  return rp_game_folder_is_for_windows (folder) ? rp_launch_option_add_overrides (
           present, libraries + !rp_game_folder_has (folder, "winhttp.dll"))
                                                : rp_launch_option_add_script (present, quoted);
}

char *
rp_game_dup_backup_folder (void)
{
  return rp_folder_dup_path (RP_FOLDER_DATA, "Save Backups");
}

/* Their names, the oldest first. Anything else in the folder is the user's. */
static GPtrArray *
list_save_backups (const char *backups)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (backups, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (g_regex_match_simple ("^\\d{4}-\\d\\d-\\d\\d (\\d\\d\\.){3}\\d{6}$", name, G_REGEX_RAW, 0))
      g_ptr_array_add (names, g_strdup (name));

  g_ptr_array_sort (names, rp_text_compare_items);
  return names;
}

/* The oldest is from before Reprise first played, and a damaged save may be noticed late. So the
 * oldest stays, and so does the last of each of some months before the recent ones. */
static void
prune_save_backups (const char *backups, const char *just_made)
{
  g_autoptr (GPtrArray) names = list_save_backups (backups);
  const char *month = "";
  guint n_kept = 0;

  for (guint i = names->len; i-- > 1;)
    {
      const char *name = names->pdata[i];
      g_autofree char *path = g_build_filename (backups, name, NULL);

      if (n_kept < N_RECENT_SAVES
          || (n_kept < N_RECENT_SAVES + N_MONTHLY_SAVES
              && strncmp (name, month, strlen ("YYYY-MM")) != 0))
        {
          month = name;
          n_kept++;
        }
      else if (!g_str_equal (name, just_made))
        rp_file_remove_tree (path, NULL);
    }
}

static void
add_saves (GPtrArray *found, const char *directory)
{
  g_autoptr (GDir) listing = g_dir_open (directory, 0, NULL);
  const char *name;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (rp_file_has_extension (name, ".sav"))
      g_ptr_array_add (found, g_build_filename (directory, name, NULL));
}

/* Unconfirmed: that outside a Steam library the game saves below Unity's persistent data path. */
GPtrArray *
rp_game_folder_list_saves (const char *folder)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *own = g_build_filename (folder, SAVE_FOLDER, NULL);
  g_autofree char *local_low = rp_folder_dup_local_low ();
  g_autofree char *persistent =
    local_low != NULL ? g_build_filename (local_low, PERSISTENT_DATA, NULL)
    : rp_game_folder_is_for_windows (folder)
      ? g_build_filename (folder, PROTON_DATA, PERSISTENT_DATA, NULL)
      : g_build_filename (g_get_user_config_dir (), "unity3d", PERSISTENT_DATA, NULL);
  g_autofree char *below = g_build_filename (persistent, SAVE_FOLDER, NULL);

  add_saves (found, own);
  add_saves (found, persistent);
  add_saves (found, below);
  return found;
}

/* Those from elsewhere have the same names, so they go into a folder named as theirs is. */
static char *
dup_copy_path (const char *save, const char *backup)
{
  const char *persistent = g_strrstr (save, G_DIR_SEPARATOR_S PERSISTENT_DATA G_DIR_SEPARATOR_S);

  return g_build_filename (backup,
                           persistent != NULL ? persistent : strrchr (save, G_DIR_SEPARATOR), NULL);
}

gboolean
rp_game_folder_back_up_saves (const char *folder, gboolean *has_copied, GError **error)
{
  g_autoptr (GPtrArray) saves = rp_game_folder_list_saves (folder);
  g_autofree char *backups = rp_game_dup_backup_folder ();
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *stamp = g_date_time_format (now, "%Y-%m-%d %H.%M.%S.%f");
  g_autofree char *backup = g_build_filename (backups, stamp, NULL);

  for (guint i = 0; i < saves->len; i++)
    {
      g_autofree char *to = dup_copy_path (saves->pdata[i], backup);
      g_autofree char *parent = g_path_get_dirname (to);
      g_autoptr (GBytes) save = rp_file_read (saves->pdata[i], MAX_FILE_SIZE, error);

      if (save == NULL || !rp_file_make_directory (parent, error)
          || !rp_file_publish (to, save, FALSE, error))
        {
          g_prefix_error (error, "%s ",
                          _ ("The game’s save could not be copied aside, so nothing was played."));
          return FALSE;
        }
    }

  *has_copied = saves->len > 0;
  prune_save_backups (backups, stamp);
  return TRUE;
}

char *
rp_game_folder_dup_fault (const char *folder)
{
  g_autofree char *path = rp_game_folder_dup_hook_path (folder, RP_OFF_FILE);
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && *text != '\0'
           ? g_strstrip (rp_text_printable (text))
           : NULL;
}

char *
rp_game_explain_fault (const char *fault)
{
  /* Translators: %s names a part of the hook, in English. */
  return g_strdup_printf (
    _ (
      "The hook is off because the game died during its work (%s). Switch it on in the preferences, or with “reprise-cli game install”."),
    fault);
}

gboolean
rp_game_folder_clear_fault (const char *folder, GError **error)
{
  g_autofree char *path = rp_game_folder_dup_hook_path (folder, RP_OFF_FILE);

  return rp_file_delete (path, error);
}
