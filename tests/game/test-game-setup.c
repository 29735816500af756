#include "rp-test-game.h"

#include <glib/gstdio.h>

#include "platform/rp-memory.h"
#include "shared/rp-catalog.h"
#include "util/rp-file.h"

#define FOLDER ".local/share/Steam/steamapps/common/A Dance of Fire and Ice"
#define FLATPAK_FOLDER ".var/app/com.valvesoftware.Steam/" FOLDER

/* Every file's name and digest. */
static char *
describe_tree (const char *folder)
{
  const char *const argv[] = { "-c",
                               "cd \"$0\" && find . -type d -print -o -exec cksum {} + | sort",
                               folder, NULL };
  g_autoptr (GSubprocess) process = rp_test_spawn ("sh", argv);
  g_auto (RpOutput) output = rp_test_finish (process, 0);

  return g_strdup (output.out);
}

static void
test_install_touches_only_our_files (void)
{
  const char *folder = rp_test_home (rp_process_is_on_windows ? FOLDER : FLATPAK_FOLDER);
  g_autofree char *notes = rp_game_folder_dup_hook_path (folder, "notes.txt");
  g_auto (RpOutput) absent = cli (1, "game", "install");
  g_autofree char *option = g_strdup_printf ("\"%s/Reprise/run\" %%command%%", folder);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_autoptr (json_object) installed = NULL;

  rp_assert_contains (absent.err, "none of Steam’s libraries");
  rp_stand_in_set_up (folder, "r150");
  before = describe_tree (folder);

  installed = cli_json (0, "game", "install", "--json");
  g_assert_cmpstr (rp_test_get_string (installed, "/launch_option"), ==,
                   rp_process_is_on_windows ? NULL : option);
  cli_succeeds ("game", "record", "--once");
  cli_succeeds ("game", "uninstall");
  after = describe_tree (folder);
  g_assert_cmpstr (after, ==, before);

  rp_test_write_text (rp_test_home (notes), "the player's");
  cli_succeeds ("game", "uninstall");
  g_assert_true (g_file_test (notes, G_FILE_TEST_EXISTS));
}

static void
test_chosen_folder (void)
{
  const char *folder = rp_test_home ("it's $HOME/game");
  g_auto (RpOutput) wrong = cli (1, "game", "install", "--game", g_get_home_dir ());

  g_autoptr (json_object) installed = NULL;
  g_autoptr (json_object) report = NULL;
  g_autofree char *script = g_build_filename (folder, "Reprise", "run", NULL);
  g_auto (GStrv) words = NULL;

  rp_assert_contains (wrong.err, "not the game’s folder");

  rp_stand_in_set_up (folder, "r149");
  installed = cli_json (0, "game", "install", "--game", folder, "--json");
  if (!rp_process_is_on_windows)
    {
      g_assert_true (
        g_shell_parse_argv (rp_test_get_string (installed, "/launch_option"), NULL, &words, NULL));
      g_assert_cmpstr (words[0], ==, script);
    }

  report = cli_json (0, "game", "doctor", "--json");
  rp_assert_near (rp_test_get_number (report, "/build"), 149, 0);
}

static void
test_folder_in_any_script (void)
{
  const char *folder = rp_test_home ("민수/游戏 🔥/A Dance of Fire and Ice");
  g_autoptr (RpTestGame) test = NULL;
  g_auto (GStrv) loaded = NULL;

  rp_stand_in_set_up (folder, "r150");
  rp_stand_in_add_doorstop (folder);
  cli_succeeds ("game", "install", "--game", folder);
  test = rp_test_game_new_in (folder);
  rp_test_game_launch (test, TRUE);
  loaded = rp_stand_in_take (test->game, "mod loaded");
  g_assert_nonnull (loaded[0]);

  rp_test_game_start_playback (test, rp_test_game_record (test, "async true"), NULL, 0, FALSE);
  g_assert_cmpint (rp_test_game_finish_well (test)->totals.floor, ==, RP_COURSE_LAST_FLOOR);
}

/* Connecting brings the hook up to date, and Windows cannot replace a library that is loaded. */
static void
test_update_while_the_game_runs (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  const char *hook = rp_process_is_on_windows ? "version.dll" : "Reprise/libreprise-hook.so";

  shell_succeeds ("cp '%s/%s' current; echo older >>'%s/%s'", test->folder, hook, test->folder,
                  hook);
  rp_test_game_launch (test, FALSE);
  g_assert_true (rp_game_connect (test->app, NULL));
  g_assert_true (rp_game_install (test->app, NULL));
  shell_succeeds ("cmp current '%s/%s'", test->folder, hook);

  rp_test_wait_for (rp_test_game_is_linked (test));
  rp_test_game_record (test, "fps 60");
  rp_test_wait_for (!rp_game_is_collecting (test->app));
  rp_game_disconnect (test->app);
  rp_stand_in_quit (test->game);
  cli_succeeds ("game", "uninstall");
  g_assert_false (rp_game_folder_has (test->folder, RP_HOOK_FOLDER));
}

/* Windows cannot delete such a library either, so there nothing at all is deleted. */
static void
test_uninstall_while_the_game_runs (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_auto (RpOutput) output = { 0 };

  rp_test_game_launch (test, FALSE);
  output = cli (rp_process_is_on_windows ? 1 : 0, "game", "uninstall");
  g_assert_cmpint (strstr (output.err, "close it first") != NULL, ==, rp_process_is_on_windows);
  g_assert_cmpint (rp_game_folder_has_hook (test->folder), ==, rp_process_is_on_windows);
  g_assert_cmpint (rp_game_folder_has (test->folder, RP_HOOK_FOLDER "/" RP_SETTINGS_FILE), ==,
                   rp_process_is_on_windows);
}

static void
test_doctor_agrees_with_the_hook (gconstpointer variant)
{
  g_autoptr (RpTestGame) test = rp_test_game_new (variant);
  g_autoptr (json_object) report = cli_json (0, "game", "doctor", "--json");
  g_auto (RpOutput) text = cli (0, "game", "doctor");
  gboolean is_whole = !g_str_equal (variant, "no-guard");
  const RpHookStatus *status;
  guint bit = 0;

  rp_test_game_launch (test, TRUE);
  status = rp_game_link_get_status (rp_game_get_link (test->app));
  g_assert_cmpstr (status->missing, ==, is_whole ? "" : "scrMistakesManager.SaveCustom\n");
  rp_assert_near (rp_test_get_number (report, "/build"), status->build, 0);

  json_object_object_foreach (rp_test_get (report, "/features"), name, feature)
  {
    g_test_message ("%s", name);
    g_assert_cmpint (json_object_get_boolean (rp_test_get (feature, "/works")), ==,
                     (status->features >> bit++) & 1);
  }

  g_assert_cmpint (strstr (text.out, "missing: scrMistakesManager.SaveCustom") == NULL, ==,
                   is_whole);
  g_assert_null (strchr (text.out, '/'));
  rp_assert_contains (text.out, "stand-in");
}

static void
await_message (GSubprocess *process, const char *start)
{
  g_autoptr (GDataInputStream) lines =
    g_data_input_stream_new (g_subprocess_get_stderr_pipe (process));
  gboolean found = FALSE;

  g_filter_input_stream_set_close_base_stream (G_FILTER_INPUT_STREAM (lines), FALSE);
  while (!found)
    {
      g_autofree char *line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);

      g_assert_nonnull (line);
      found = g_str_has_prefix (line, start);
    }
}

static void
test_play_and_record_commands (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autoptr (GSubprocess) recording = cli_start ("game", "record", "--json");
  g_autoptr (GSubprocess) playing = NULL;
  g_autoptr (json_object) saved = NULL;
  g_autoptr (json_object) result = NULL;
  g_auto (RpOutput) busy = { 0 };
  g_auto (RpOutput) chartless = { 0 };

  await_message (recording, "Waiting for the game");
  busy = cli (1, "game", "record");
  rp_assert_contains (busy.err, "in use (reprise-cli game record");
  /* There, a child of that process has the link. */
  if (!rp_process_is_on_windows)
    rp_assert_contains (busy.err, g_subprocess_get_identifier (recording));

  rp_test_game_launch (test, FALSE);
  await_message (recording, "Connected to game build r150");
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  rp_stand_in_quit (test->game);
  saved = rp_test_parse_output (rp_test_finish (recording, 0));

  chartless = cli (1, "game", "play", rp_test_data ("replays/clear-r150.sprp"));
  rp_assert_contains (chartless.err, "chart, which was not found");

  playing = cli_start ("game", "play", rp_test_get_string (saved, "/0"), "--from", "17", "--json");
  rp_test_game_launch (test, FALSE);
  result = rp_test_parse_output (rp_test_finish (playing, 0));
  rp_assert_near (rp_test_get_number (result, "/hits"), RP_COURSE_LAST_FLOOR - 17, 0);
  rp_assert_near (rp_test_get_number (result, "/counts/Auto"), 2, 0);
}

static void
test_launch_goes_through_steam (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *applications = g_build_filename (g_get_user_data_dir (), "applications", NULL);
  g_autofree char *entry = g_build_filename (applications, "steam.desktop", NULL);
  g_autofree char *cache = g_build_filename (applications, "mimeapps.list", NULL);
  const char *script = rp_test_home ("steam.sh"), *asked = rp_test_home ("steam.sh.asked");
  g_autofree char *text =
    g_strdup_printf ("[Desktop Entry]\nType=Application\nName=Steam\nExec=sh %s %%u\n", script);
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *uri = NULL;
  g_auto (RpOutput) output = { 0 };

  rp_test_write_text (script, "printf %s \"$1\" >\"$0.new\" && mv \"$0.new\" \"$0.asked\"");
  rp_test_write_text (rp_test_home ("steam.bat"), "@sh \"%~dp0steam.sh\" %1");
  g_assert_true (rp_file_make_directory (applications, NULL));
  rp_test_write_text (entry, text);
  rp_test_write_text (cache, "[Default Applications]\nx-scheme-handler/steam=steam.desktop\n");

  process = cli_start ("game", "record", "--launch", "--game", test->folder);
  rp_test_wait_for (g_file_get_contents (asked, &uri, NULL, NULL));
  g_assert_cmpstr (uri, ==, "steam://rungameid/977950");
  rp_test_interrupt (process);
  output = rp_test_finish (process, 0);
  rp_assert_contains (output.err, "Waiting for the game");
}

static void
test_launch_option_keeps_other_preloads (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *script = rp_game_folder_dup_hook_path (test->folder, "run");
  const char *game = rp_test_home ("ADanceOfFireAndIce.x86_64");
  g_autoptr (GSubprocess) process = NULL;
  g_auto (RpOutput) output = { 0 };

  rp_test_write_text (game, "#!/bin/sh\nprintf '%s|' \"$LD_PRELOAD\" \"$@\"\n");
  g_assert_no_errno (g_chmod (game, 0755));

  process = rp_test_spawn (
    script, (const char *const[]){ "env", "LD_PRELOAD=libm.so.6", game, "two words", "", NULL });
  output = rp_test_finish (process, 0);
  g_assert_cmpstr (output.out, ==, "libreprise-hook.so:libm.so.6|two words||");
  g_assert_cmpstr (output.err, ==, "");
}

typedef struct
{
  RpMessage frame;
  RpGreeting greeting;
} Greeting;

static RpLinkFile
read_link_file (const char *path)
{
  g_autoptr (GBytes) bytes = rp_test_read (path);

  g_assert_cmpuint (g_bytes_get_size (bytes), ==, sizeof (RpLinkFile));
  return *(const RpLinkFile *) g_bytes_get_data (bytes, NULL);
}

/* Returns how many bytes the app answers with before it falls silent or hangs up. */
static gssize
greet (guint16 port, Greeting hello, Greeting *answer)
{
  g_autoptr (GSocket) socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string ("127.0.0.1", port);
  gssize count;

  g_assert_true (g_socket_connect (socket, address, NULL, NULL));
  g_assert_cmpint (g_socket_send (socket, (const char *) &hello, sizeof hello, NULL, NULL), ==,
                   sizeof hello);
  rp_test_wait_for (g_socket_condition_check (socket, G_IO_IN) != 0);
  count = g_socket_receive (socket, (char *) answer, sizeof *answer, NULL, NULL);
  return MAX (count, 0);
}

static void
test_client_without_the_secret (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *path = rp_game_folder_dup_hook_path (test->folder, RP_LINK_FILE);
  Greeting hello = { .frame = { RP_MESSAGE_HELLO, sizeof (RpGreeting) } }, answer;
  RpLinkFile link, next_link;
  GStatBuf status;

  rp_test_write_text (path, "left readable by someone");
  g_assert_no_errno (g_chmod (path, 0644));
  g_assert_true (rp_game_connect (test->app, NULL));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_true (rp_process_is_on_windows || (status.st_mode & 0777) == 0600);
  link = read_link_file (path);

  hello.greeting = link.hello;
  hello.greeting.secret[RP_SECRET_SIZE - 1] ^= 1;
  g_assert_cmpint (greet (link.port, hello, &answer), ==, 0);
  g_assert_cmpint (
    greet (link.port, (Greeting){ { RP_MESSAGE_HELLO, G_MAXUINT32 }, link.hello }, &answer), ==, 0);
  g_assert_cmpint (greet (link.port, (Greeting){ { RP_MESSAGE_UNLOADED, 0 }, link.hello }, &answer),
                   ==, 0);
  g_assert_cmpuint (rp_game_link_get_generation (rp_game_get_link (test->app)), ==, 0);

  hello.greeting = link.hello;
  g_assert_cmpint (greet (link.port, hello, &answer), ==, sizeof answer);
  g_assert_cmpmem (&answer.greeting, sizeof answer.greeting, &link.welcome, sizeof link.welcome);

  rp_game_disconnect (test->app);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_true (rp_game_connect (test->app, NULL));
  next_link = read_link_file (path);
  g_assert_cmpint (memcmp (next_link.hello.secret, link.hello.secret, RP_SECRET_SIZE), !=, 0);
}

static void
test_server_without_the_secret (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *path = rp_game_folder_dup_hook_path (test->folder, RP_LINK_FILE);
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) wanted = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;
  g_autoptr (GSocket) socket = NULL;
  g_autoptr (GBytes) file = NULL;
  g_auto (GStrv) loads = NULL;
  RpLinkFile link = { .hello = { RP_PROTOCOL_VERSION, { 1 } },
                      .welcome = { RP_PROTOCOL_VERSION, { 2 } } };
  Greeting hello, welcome = { { RP_MESSAGE_WELCOME, sizeof (RpGreeting) }, link.hello };
  struct
  {
    RpMessage frame;
    RpOpenRequest request;
  } command = { { RP_MESSAGE_OPEN, sizeof command.request },
                { .speed = 1, .kind = RP_LEVEL_KIND_OFFICIAL, .level = "1-X" } };

  g_assert_true (g_socket_listener_add_address (listener, wanted, G_SOCKET_TYPE_STREAM, 0, NULL,
                                                &address, NULL));
  link.port = g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address));
  file = g_bytes_new (&link, sizeof link);
  rp_test_write (path, file);
  rp_test_game_launch (test, FALSE);

  socket = g_socket_listener_accept_socket (listener, NULL, NULL, NULL);
  g_assert_cmpint (g_socket_receive (socket, (char *) &hello, sizeof hello, NULL, NULL), ==,
                   sizeof hello);
  g_socket_send (socket, (const char *) &welcome, sizeof welcome, NULL, NULL);
  g_socket_send (socket, (const char *) &command, sizeof command, NULL, NULL);
  g_assert_cmpint (g_socket_receive (socket, (char *) &hello, sizeof hello, NULL, NULL), <=, 0);

  rp_stand_in_say (test->game, "progress");
  g_assert_cmpstr (rp_stand_in_expect (test->game, "progress"), ==, " ");
  rp_stand_in_quit (test->game);
  loads = rp_stand_in_take (test->game, "loaded");
  g_assert_null (loads[0]);
}

static void
test_hook_ignores_other_programs (gconstpointer unused)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *other = g_build_filename (test->folder, "AnotherGame", NULL);
  g_autofree char *ours = rp_game_folder_dup_hook_path (test->folder, NULL);
  g_autofree char *spool = rp_game_folder_dup_hook_path (test->folder, RP_SPOOL_FOLDER);
  g_autofree char *launcher = NULL;
  g_autofree char *script = rp_game_folder_dup_hook_path (test->folder, "run");

  /* The launch option is made to preload the hook into a copy of the game under another name. */
  rp_stand_in_copy_part ("ADanceOfFireAndIce", test->folder, "AnotherGame");
  launcher = g_strdup_printf (
    "#!/bin/sh\nLD_LIBRARY_PATH='%s' LD_PRELOAD=libreprise-hook.so exec '%s'\n", ours, other);
  rp_test_write_text (script, launcher);
  g_assert_no_errno (g_chmod (script, 0755));

  rp_test_game_launch (test, FALSE);
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_stand_in_expect (test->game, "cleared");
  g_assert_cmpint (rp_stand_in_quit (test->game), ==, 0);
  g_assert_false (g_file_test (spool, G_FILE_TEST_EXISTS));
}

static void
test_surprising_assembly_runs_unhooked (void)
{
  g_autoptr (RpTestGame) test = rp_test_game_new ("r150");
  g_autofree char *path = rp_game_folder_dup_assembly_path (test->folder, "Assembly-CSharp");
  g_autoptr (GBytes) bytes = rp_test_read (path);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (bytes, 0, 300);
  g_autoptr (GError) error = NULL;
  g_autofree char *state = NULL;
  g_auto (RpOutput) doctor = { 0 };

  /* Mono reads tables of this other kind, and the weaver does not. */
  ((char *) rp_memory_find (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "#~\0",
                            4))[1] = '-';
  rp_test_write (path, bytes);
  rp_test_game_launch (test, TRUE);
  state = rp_game_dup_link_state (test->app);
  rp_assert_contains (state, "could not attach");

  rp_test_game_start_playback (test, rp_test_data ("replays/clear-r150.sprp"),
                               rp_test_data ("replays/charts/basic.adofai"), 0, FALSE);
  g_assert_null (rp_test_game_finish_playback (test, &error));
  rp_assert_contains (error->message, "could not attach");
  rp_stand_in_say (test->game, RP_ROBOT ";play %s", test->chart);
  rp_assert_contains (rp_stand_in_expect (test->game, "cleared"), "best=True");
  rp_stand_in_free (test->game);

  /* One that is past reading fails in Mono, as it would without us. */
  rp_test_write (path, cut);
  test->game = rp_stand_in_start (test->folder);
  g_assert_true (
    g_str_has_suffix (rp_stand_in_expect (test->game, "cannot load "), "Assembly-CSharp.dll"));
  doctor = cli (1, "game", "doctor");
  rp_assert_contains (doctor.err, "damaged");
}

static void
test_save_backups_are_pruned (void)
{
  g_autofree char *backups = rp_game_dup_backup_folder ();

  rp_test_write_text (rp_test_home ("game/User/data.sav"), "now");
  shell_succeeds (
    "mkdir -p '%s/mine'; cd '%s'; for day in $(seq -f '2020-%%02g-01' 9) $(seq -f '2020-09-%%g' 10 21); do mkdir \"$day 12.00.00.000000\"; done",
    backups, backups);
  g_assert_true (rp_game_folder_back_up_saves (rp_test_home ("game"), &(gboolean){ 0 }, NULL));

  assert_prints (
    "01-01 03-01 04-01 05-01 06-01 07-01 08-01 09-13 09-14 09-15 09-16 09-17 09-18 09-19 09-20 09-21 mine now",
    "cd '%s'; ls -d 2020* | cut -c6-10; ls -d mine; cat ./*/data.sav", backups);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_data_func ("/game/doctor/r149", "r149", test_doctor_agrees_with_the_hook);
  g_test_add_data_func ("/game/doctor/r150", "r150", test_doctor_agrees_with_the_hook);
  g_test_add_data_func ("/game/doctor/rdfile-in-tools", "rdfile-in-tools",
                        test_doctor_agrees_with_the_hook);
  g_test_add_data_func ("/game/doctor/no-guard", "no-guard", test_doctor_agrees_with_the_hook);
  g_test_add_func ("/game/install-touches-only-our-files", test_install_touches_only_our_files);
  g_test_add_func ("/game/chosen-folder", test_chosen_folder);
  g_test_add_func ("/game/folder-in-any-script", test_folder_in_any_script);
  g_test_add_func ("/game/update-while-the-game-runs", test_update_while_the_game_runs);
  g_test_add_func ("/game/uninstall-while-the-game-runs", test_uninstall_while_the_game_runs);
  g_test_add_func ("/game/play-and-record-commands", test_play_and_record_commands);
  g_test_add_func ("/game/launch-goes-through-steam", test_launch_goes_through_steam);
  g_test_add_func ("/game/client-without-the-secret", test_client_without_the_secret);
  g_test_add_func ("/game/server-without-the-secret", test_server_without_the_secret);
  rp_test_add_for_linux ("/game/hook-ignores-other-programs", NULL,
                         test_hook_ignores_other_programs, RP_NO_PRELOADS);
  g_test_add_func ("/game/surprising-assembly-runs-unhooked",
                   test_surprising_assembly_runs_unhooked);
  rp_test_add_for_linux ("/game/launch-option-keeps-other-preloads", NULL,
                         test_launch_option_keeps_other_preloads, RP_NO_PRELOADS);
  g_test_add_func ("/game/save-backups-are-pruned", test_save_backups_are_pruned);

  return g_test_run ();
}
