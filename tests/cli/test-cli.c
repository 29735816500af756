#include "rp-test-cli.h"

#include "library/core/rp-library.h"

#define RUN rp_test_data ("replays/clear-r150.sprp")
#define CHART rp_test_data ("replays/charts/basic.adofai")

static void
test_info (void)
{
  g_autoptr (json_object) info = cli_json (0, "info", RUN, "--chart", CHART, "--json");
  g_auto (RpOutput) text = cli (0, "info", RUN, "--chart", CHART);

  g_assert_cmpstr (rp_test_get_string (info, "/song"), ==, "불과 얼음 ~練習曲~ 🔥");
  g_assert_cmpstr (rp_test_get_string (info, "/artist"), ==, "Zoë & 氷の楽団");
  rp_assert_near (rp_test_get_number (info, "/hit_count"), 55, 0);
  rp_assert_near (rp_test_get_number (info, "/key_event_count"), 115, 0);
  rp_assert_near (rp_test_get_number (info, "/rate"), 1, 0);
  rp_assert_near (rp_test_get_number (info, "/counts/XPerfect"), 35, 0);
  rp_assert_near (rp_test_get_number (info, "/accuracy"), 0.9505545454545454, 1e-12);
  rp_assert_near (rp_test_get_number (info, "/x_accuracy"), 0.9575471698113207, 1e-12);
  rp_assert_near (rp_test_get_number (info, "/timing/unstable_rate"), 320.234, 0.001);
  rp_assert_near (rp_test_get_number (info, "/timing_landed/n"), 52, 0);
  g_assert_cmpuint (json_object_array_length (rp_test_get (info, "/edits")), ==, 0);

  rp_assert_contains (text.out, "불과 얼음");
  rp_assert_contains (text.out, "95.75%");
  g_assert_cmpstr (text.err, ==, "");
}

static void
test_unknown_is_null (void)
{
  g_autoptr (json_object) info =
    cli_json (0, "info", "--json", rp_test_data ("replays/format-v1.psprp"));
  g_autoptr (json_object) hits =
    cli_json (0, "hits", "--json", rp_test_data ("replays/official-level.sprp"));

  g_assert_null (rp_test_get (info, "/timing"));
  g_assert_null (rp_test_get (info, "/counts"));
  g_assert_null (rp_test_get (info, "/x_accuracy"));
  g_assert_null (rp_test_get (hits, "/0/error_ms"));
  g_assert_null (rp_test_get (hits, "/0/song_time"));
  g_assert_null (rp_test_get (hits, "/0/judgement"));
  rp_assert_near (rp_test_get_number (hits, "/0/error_deg"), -5.4925, 1e-4);
  rp_assert_near (rp_test_get_number (hits, "/0/estimated_song_time"), 2.3817, 0.01);
  g_assert_false (rp_library_exists (RP_LIBRARY_PLAYER));
}

static void
test_hits (void)
{
  g_autoptr (json_object) hits = cli_json (0, "hits", RUN, "--chart", CHART, "--json");
  g_auto (RpOutput) csv = cli (0, "hits", RUN, "--chart", CHART, "--csv");
  g_auto (GStrv) lines = g_strsplit (csv.out, "\n", -1);

  g_assert_cmpuint (json_object_array_length (hits), ==, 55);
  g_assert_cmpstr (rp_test_get_string (hits, "/10/judgement"), ==, "TooEarly");
  rp_assert_near (rp_test_get_number (hits, "/11/floor"), 10, 0);
  rp_assert_near (rp_test_get_number (hits, "/11/song_time"), 5.160275, 1e-6);
  g_assert_null (rp_test_get (hits, "/21/key"));

  g_assert_cmpuint (g_strv_length (lines), ==, 57);
  g_assert_true (g_str_has_prefix (lines[0], "floor,error_deg,error_ms,song_time,judgement,key"));
  g_assert_cmpstr (lines[1], ==, "0,-4.5903,-10.2006,1.589799,XPerfect,70,,");
}

static void
test_chart (void)
{
  g_autoptr (json_object) info = cli_json (0, "chart", "info", CHART, "--json");
  g_autoptr (json_object) floors = cli_json (0, "chart", "floors", CHART, "--json");

  rp_assert_near (rp_test_get_number (info, "/floors"), 55, 0);
  rp_assert_near (rp_test_get_number (info, "/last_floor_time"), 16.08, 1e-6);
  g_assert_null (rp_test_get (floors, "/0/time"));
  rp_assert_near (rp_test_get_number (floors, "/1/time"), 0.48, 1e-9);
  rp_assert_near (rp_test_get_number (floors, "/5/x"), 4, 0);
  rp_assert_near (rp_test_get_number (floors, "/5/y"), 1, 0);
}

static void
test_refusals (void)
{
  g_auto (RpOutput) misfit =
    cli (1, "info", RUN, "--chart", rp_test_data ("replays/charts/short.adofai"), "--json");
  g_auto (RpOutput) damaged = cli (1, "hits", rp_test_data ("replays/damaged/container-v4.sprp"));
  g_auto (RpOutput) misnamed =
    cli (0, "info", rp_test_data ("replays/damaged/plain-named-sprp.sprp"));

  g_assert_cmpstr (misfit.out, ==, "");
  rp_assert_contains (misfit.err, "short.adofai: The chart does not fit");
  rp_assert_contains (damaged.err, "newer version");
  rp_assert_contains (misnamed.err, "The mod would refuse");
}

static void
test_usage (void)
{
  static const char *const commands[][3] = {
    { "info" },  { "hits" }, { "chart" }, { "chart", "info" }, { "chart", "floors" },
    { "index" }, { "list" }, { "tag" },   { "tag", "add" }
  };
  static const char *const wrong[][5] = { { NULL },
                                          { "dance" },
                                          { "info" },
                                          { "chart", "dance" },
                                          { "tag", "add", "pb" },
                                          { "list", "-tag:pb" },
                                          { "list", "xacc:lots" },
                                          { "hits", "x", "--csv", "--json" } };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_auto (RpOutput) help =
        cli (0, commands[i][0], commands[i][1] != NULL ? commands[i][1] : "--help", "--help");

      rp_assert_contains (help.out, commands[i][0]);
      rp_assert_contains (help.out, "--json");
    }

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_auto (RpOutput) output = rp_test_run ("RP_CLI", 2, wrong[i]);

      rp_assert_contains (output.err, "--help");
    }
}

static void
assert_listed (const char *query, gsize count)
{
  g_autoptr (json_object) rows = cli_json (0, "list", "--json", "--", query);

  g_assert_cmpuint (json_object_array_length (rows), ==, count);
}

static void
test_tag_replaced_file (void)
{
  const char *path = rp_test_home ("runs/a.sprp");

  rp_test_copy (RUN, path);
  cli_succeeds ("index", rp_test_home ("runs"));
  cli_succeeds ("tag", "add", "old", path);
  assert_listed ("tag:old", 1);

  /* The index still has the first run under this path. */
  rp_test_copy (rp_test_data ("replays/official-level.sprp"), path);
  cli_succeeds ("tag", "add", "new", path);
  assert_listed ("tag:new", 0);
  cli_succeeds ("index");
  assert_listed ("tag:new", 1);
}

static void
test_library (void)
{
  g_autoptr (json_object) report = cli_json (1, "index", "--json", rp_test_data ("replays"));
  g_auto (RpOutput) tagged =
    cli (1, "tag", "add", "최고", rp_test_data ("replays/damaged/bad-mac.sprp"), RUN);
  g_autoptr (json_object) rows = cli_json (0, "list", "--json", "불", "tag:최고");
  g_autoptr (json_object) info = cli_json (0, "info", "--json", RUN);
  g_auto (RpOutput) exported = cli (0, "tag", "export", rp_test_home ("tags.json"));
  g_auto (RpOutput) not_replaced = cli (1, "tag", "export", rp_test_home ("tags.json"));
  g_auto (RpOutput) untagged = cli (0, "tag", "remove", "최고", RUN);

  rp_assert_near (rp_test_get_number (report, "/added"), 11, 0);
  rp_assert_near (rp_test_get_number (report, "/failed"), 4, 0);
  rp_assert_contains (tagged.err, "bad-mac.sprp");
  g_assert_cmpuint (json_object_array_length (rows), ==, 1);
  g_assert_cmpstr (rp_test_get_string (rows, "/0/id"), ==, rp_test_get_string (info, "/id"));
  g_assert_cmpstr (rp_test_get_string (rows, "/0/tags/0"), ==, "최고");
  g_assert_true (
    g_str_has_suffix (rp_test_get_string (rows, "/0/chart"), G_DIR_SEPARATOR_S "basic.adofai"));
  rp_assert_near (rp_test_get_number (info, "/timing/n"), 53, 0);
  rp_assert_contains (exported.out, "of 1 run");
  rp_assert_contains (not_replaced.err, "exists");
  g_assert_cmpstr (untagged.err, ==, "");

  assert_listed ("tag:최고", 0);
  json_object_put (cli_json (0, "tag", "import", "--json", rp_test_home ("tags.json")));
  assert_listed ("tag:최고", 1);
  assert_listed ("-tag:최고 불", 1);

  json_object_put (cli_json (0, "index", "--json", "--forget", rp_test_data ("replays")));
  assert_listed ("", 0);
}

static void
test_text_cannot_steer_the_terminal (void)
{
  g_autoptr (RpRun) run = rp_test_load_run (RUN);
  /* Windows allows no such name. */
  const char *path =
    rp_test_home (rp_process_is_on_windows ? "runs/[2J.sprp" : "runs/\033[2J.sprp");
  g_auto (RpOutput) info = { 0 };
  g_auto (RpOutput) list = { 0 };

  rp_run_set_string (&run->meta.song_name, "a\033]0;title\a\xc2\x9b"
                                           "b");
  rp_test_save_run (run, path);
  json_object_put (cli_json (0, "index", "--json", rp_test_home ("runs")));
  info = cli (0, "info", path);
  list = cli (0, "list");

  rp_assert_contains (info.out, "a ]0;title b");
  rp_assert_contains (list.out, "[2J.sprp");
  g_assert_null (strpbrk (list.out, "\033\a"));
}

static void
test_window_without_a_display (void)
{
  g_auto (RpOutput) demo = { 0 };
  g_auto (RpOutput) own = { 0 };

  if (rp_test_skip_on_windows ("there is always a display"))
    return;

  g_unsetenv ("DISPLAY");
  g_unsetenv ("WAYLAND_DISPLAY");
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  demo = rp_test_run ("RP_WINDOW", 0, (const char *const[]){ NULL });
  own = rp_test_run ("RP_WINDOW", 0, (const char *const[]){ rp_test_data ("replays"), NULL });

  rp_assert_contains (demo.err, "no display");
  rp_assert_contains (demo.out, "Reprise Demo");
  rp_assert_contains (own.out, "AR-X");
  g_assert_null (strstr (own.out, "Reprise Demo"));
}

static void
test_bad_link_makes_no_library (void)
{
  g_autofree char *library =
    g_build_filename (g_get_user_data_dir (), "reprise", "library.db", NULL);
  g_auto (RpOutput) output =
    cli (1, "chart", "link", rp_test_data ("replays/charts/basic.adofai"), "missing.sprp");

  rp_assert_contains (output.err, "missing.sprp");
  g_assert_false (g_file_test (library, G_FILE_TEST_EXISTS));

  cli_succeeds ("list");
  g_assert_true (g_file_test (library, G_FILE_TEST_EXISTS));
}

/* Root first gives up its right to write anywhere. */
static void
test_imports_from_a_read_only_folder (void)
{
  const char *config = g_get_user_config_dir ();
  g_autofree char *output = shell (
    "config='%s/reprise'; mkdir -p \"$config\"; cp '%s'/* \"$config\"; chmod 500 \"$config\";"
    "limited=; [ $(id -u) != 0 ] || limited='setpriv --bounding-set=-dac_override';"
    "strip () { $limited \"$RP_CLI\" chart strip '%s' --remove 'My way' \"$@\" 2>&1; };"
    "strip -o a.adofai; strip -o b.adofai --save-preset new || true; chmod 700 \"$config\"",
    config, rp_test_data ("released-settings"), CHART);

  if (rp_test_skip_on_windows ("a folder’s read-only mark does not stop writing"))
    return;

  rp_assert_contains (output, "a.adofai: 1 event removed");
  rp_assert_contains (output, "preferences.ini: The file cannot be written");
  assert_prints ("presets.json settings.ini video.json", "ls -A '%s/reprise'", config);
}

/* The dynamic linker names each library that it loads. */
static void
test_only_media_commands_load_ffmpeg (void)
{
#define LOADED_BY(arguments)                                                                       \
  "LD_DEBUG=files WINEDEBUG=+loaddll \"$RP_CLI\" " arguments " >log 2>&1;"                         \
  "grep -o 'avcodec\\|libgstreamer\\|libpango' log | sort -u"

  assert_prints ("", LOADED_BY ("--help"));
  assert_prints ("", LOADED_BY ("list"));
  assert_prints ("avcodec libgstreamer libpango", LOADED_BY ("queue list"));
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/cli/info", test_info);
  g_test_add_func ("/cli/unknown-is-null", test_unknown_is_null);
  g_test_add_func ("/cli/tag-replaced-file", test_tag_replaced_file);
  g_test_add_func ("/cli/hits", test_hits);
  g_test_add_func ("/cli/chart", test_chart);
  g_test_add_func ("/cli/refusals", test_refusals);
  g_test_add_func ("/cli/usage", test_usage);
  g_test_add_func ("/cli/library", test_library);
  g_test_add_func ("/cli/text-cannot-steer-the-terminal", test_text_cannot_steer_the_terminal);
  g_test_add_func ("/cli/only-media-commands-load-ffmpeg", test_only_media_commands_load_ffmpeg);
  g_test_add_func ("/cli/window-without-a-display", test_window_without_a_display);
  g_test_add_func ("/cli/bad-link-makes-no-library", test_bad_link_makes_no_library);
  g_test_add_func ("/cli/imports-from-a-read-only-folder", test_imports_from_a_read_only_folder);

  return g_test_run ();
}
