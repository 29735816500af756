#include "rp-test-game.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <utime.h>

#include "game/link/rp-game-folder.h"
#include "game/recording/rp-collector.h"
#include "library/core/rp-steam.h"
#include "library/scan/rp-watcher.h"
#include "platform/rp-folders.h"
#include "platform/rp-portal.h"

/* This program is linked so that no lock works in the game's folder, as if that came through the
 * document portal. The stand-in game is another program, and locks as it does on the host. */
int __real_flock (int fd, int operation);
int __wrap_flock (int fd, int operation);

int
__wrap_flock (int fd, int operation)
{
  g_autofree char *link = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autofree char *path = g_file_read_link (link, NULL);

  if (path == NULL || strstr (path, RP_STEAM_GAME_FOLDER) == NULL)
    return __real_flock (fd, operation);

  errno = ENOSYS;
  return -1;
}

static char *
dup_portal_path (const char *relative)
{
  return g_build_filename (g_get_user_runtime_dir (), "doc", "1a2b3c4d", relative, NULL);
}

static json_object *
load_manifest (void)
{
  return rp_test_load_json (rp_test_data ("../../flatpak/io.github.reprise.Reprise.json"));
}

static void
test_steam_is_granted (void)
{
  g_autoptr (json_object) manifest = load_manifest ();
  const char *grants = json_object_to_json_string_ext (rp_test_get (manifest, "/finish-args"),
                                                       JSON_C_TO_STRING_NOSLASHESCAPE);
  g_auto (GStrv) installs = rp_folder_list_steam_installs ();

  g_assert_true (
    g_strv_contains ((const char *const *) installs, rp_test_home (".steam/debian-installation")));
  /* The first is in the data folder, which is the sandbox's own. */
  for (char **path = installs + 1; *path != NULL; path++)
    {
      const char *install = *path + strlen (g_get_home_dir ()) + 1;
      g_autofree char *library = g_strdup_printf ("\"--filesystem=~/%s/steamapps:ro\"", install);
      g_autofree char *game =
        g_strdup_printf ("\"--filesystem=~/%s/" RP_STEAM_GAME_FOLDER "\"", install);

      rp_assert_contains (grants, library);
      rp_assert_contains (grants, game);
    }
}

/* The sandbox need not have the link ~/.steam/steam that leads there. */
static void
test_debians_steam (void)
{
  const char *folder = rp_test_home (".steam/debian-installation/" RP_STEAM_GAME_FOLDER);
  g_autofree char *found = NULL;

  rp_stand_in_set_up (folder, "r150");
  found = rp_game_folder_find (NULL, NULL);
  g_assert_cmpstr (found, ==, folder);
}

static void
test_tags_have_commits (void)
{
  g_autoptr (json_object) manifest = load_manifest ();
  json_object *modules = rp_test_get (manifest, "/modules");

  for (gsize i = 0; i < json_object_array_length (modules); i++)
    {
      json_object *source = rp_test_get (json_object_array_get_idx (modules, i), "/sources/0");

      if (json_object_object_get (source, "tag") != NULL)
        g_assert_true (
          g_regex_match_simple ("^[0-9a-f]{40}$", rp_test_get_string (source, "/commit"), 0, 0));
    }
}

static void
test_portal_paths (void)
{
  g_assert_true (rp_portal_holds ("/run/flatpak/doc/1a2b3c4d/Replays"));
  g_assert_false (rp_portal_holds ("/run/flatpak/documents"));
  g_assert_false (rp_portal_holds (rp_test_home ("doc/1a2b3c4d")));
}

static void
test_launch_option_has_host_path (void)
{
  /* The portal's first versions to tell the path end it with a NUL. */
  static const char host_path[] = "/mnt/게임/A Dance of Fire and Ice";
  g_autofree char *folder = dup_portal_path ("A Dance of Fire and Ice");
  g_autofree char *option = NULL;

  rp_stand_in_set_up (folder, "r150");
  if (setxattr (folder, "user.document-portal.host-path", host_path, sizeof host_path, 0) != 0)
    {
      g_test_skip ("needs extended attributes in the temporary folder");
      return;
    }

  option = rp_game_folder_dup_launch_option (folder);
  g_assert_cmpstr (option, ==, "\"/mnt/게임/A Dance of Fire and Ice/Reprise/run\" %command%");
}

static void
test_launch_option_without_host_path (void)
{
  g_autofree char *folder = dup_portal_path ("game");
  const char *host_folder = rp_test_home ("games/A Dance of Fire and Ice");
  g_autoptr (GString) command = NULL;
  g_autofree char *option = NULL;

  rp_stand_in_set_up (folder, "r150");
  g_assert_true (rp_game_folder_install (folder, NULL));
  option = rp_game_folder_dup_launch_option (folder);

  /* As Steam starts it: in the game's folder, and where the portal's path does not exist. */
  rp_test_move (folder, host_folder);
  command = g_string_new (option);
  g_string_replace (command, "%command%", "\"$PWD/probe/ADanceOfFireAndIce\"", 1);
  shell_succeeds (
    "cd '%s'; mkdir probe; printf '#!/bin/sh\\ngrep -c -m1 libreprise-hook /proc/$$/maps' > probe/ADanceOfFireAndIce; chmod +x probe/*",
    host_folder);
  assert_prints ("1", "cd '%s'; %s", host_folder, command->str);
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
test_new_runs_are_noticed (void)
{
  g_autofree char *folder = dup_portal_path ("Replays"), *run = dup_portal_path ("Replays/a.sprp");
  g_autofree char *subfolder = dup_portal_path ("Replays/backup");
  g_autoptr (RpWatcher) watcher = rp_watcher_new ();
  guint n_changes = 0;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_signal_connect_swapped (watcher, "changed", G_CALLBACK (count_cb), &n_changes);
  rp_watcher_set_directories (watcher, (const char *const[]){ folder, NULL });
  rp_test_wait_for (n_changes == 1);

  rp_test_write_text (run, "half");
  rp_test_wait_for (n_changes == 2);
  /* In place, which leaves the folder's own time as it is. */
  shell_succeeds ("echo ' and the rest' >> '%s'", run);
  rp_test_wait_for (n_changes == 3);
  g_assert_no_errno (g_mkdir (subfolder, 0700));
  rp_test_wait_for (n_changes == 4);
}

static gint64
get_time_of_change (const char *path)
{
  GStatBuf status;

  g_assert_no_errno (g_stat (path, &status));
  return status.st_mtime;
}

static void
test_crashed_run_is_saved_without_locks (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (RpCollection) while_alive = NULL;
  g_autofree char *part = NULL;
  struct utimbuf long_ago = { 1700000000, 1700000000 }, ahead = { 4000000000, 4000000000 };

  rp_test_game_launch (test, TRUE);
  rp_stand_in_say (test->game, RP_ROBOT ";halt 5;play %s", test->chart);
  rp_stand_in_expect (test->game, "halted");
  part = shell (
    "until [ -s '%s'/Reprise/spool/*.part ]; do sleep 0.05; done; ls '%s'/Reprise/spool/*.part",
    test->folder, test->folder);

  /* A game that stands still keeps showing that it lives. */
  g_assert_no_errno (g_utime (part, &long_ago));
  rp_test_wait_for (get_time_of_change (part) != long_ago.modtime);
  while_alive = rp_collect (test->folder, rp_game_get_options (test->app), NULL, NULL);
  g_assert_cmpuint (while_alive->saved->len, ==, 0);
  g_assert_true (while_alive->has_undecided);

  /* The app's first look after the crash comes too early to tell. */
  rp_stand_in_kill (test->game);
  g_assert_no_errno (g_utime (part, &ahead));
  rp_test_wait_for (rp_game_get_status (test->app) == NULL && !rp_game_is_collecting (test->app));
  g_assert_cmpuint (test->saved->len, ==, 0);
  g_assert_no_errno (g_utime (part, &long_ago));
  rp_test_wait_for (test->saved->len == 1);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/flatpak/steam-is-granted", test_steam_is_granted);
  g_test_add_func ("/flatpak/debians-steam", test_debians_steam);
  g_test_add_func ("/flatpak/tags-have-commits", test_tags_have_commits);
  g_test_add_func ("/flatpak/portal/paths", test_portal_paths);
  g_test_add_func ("/flatpak/portal/launch-option-has-host-path", test_launch_option_has_host_path);
  g_test_add_func ("/flatpak/portal/launch-option-without-host-path",
                   test_launch_option_without_host_path);
  g_test_add_func ("/flatpak/portal/new-runs-are-noticed", test_new_runs_are_noticed);
  g_test_add_func ("/flatpak/portal/crashed-run-is-saved-without-locks",
                   test_crashed_run_is_saved_without_locks);

  return g_test_run ();
}
