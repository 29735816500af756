#include "rp-test.h"

#include <glib/gstdio.h>
#include <locale.h>

#include "library/browse/rp-annotations.h"
#include "library/browse/rp-search.h"
#include "model/formats/rp-replay-file.h"
#include "model/simulate/rp-composer.h"
#include "util/rp-file.h"

static const char *
keep (char *text)
{
  const char *kept = g_intern_string (text);

  g_free (text);
  return kept;
}

void
rp_test_init (int *argc, char ***argv)
{
  g_setenv ("TZ", "UTC", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
  /* No test may reach the developer's desktop, and none should have to list GStreamer's plugins. */
  if (g_getenv ("RP_HAS_OWN_BUS") == NULL)
    g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("GST_REGISTRY", RP_BUILD_ROOT "/gstreamer-registry.bin", TRUE);
  /* Nor should each compile the shaders anew. */
  g_setenv ("MESA_SHADER_CACHE_DIR", RP_BUILD_ROOT, TRUE);
  setlocale (LC_ALL, "");
  rp_test_prepare_system ();
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

gboolean
rp_test_skip_on_windows (const char *reason)
{
  if (rp_process_is_on_windows)
    g_test_skip_printf ("on Windows, %s", reason);

  return rp_process_is_on_windows;
}

const char *
rp_test_data (const char *relative)
{
  return keep (g_canonicalize_filename (relative, RP_SOURCE_ROOT "/tests/data"));
}

static const char *
get_shared (const char *relative)
{
  g_autofree char *path =
    g_build_filename (RP_SOURCE_ROOT, "..", "shared", "fixtures", relative, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? keep (rp_file_resolve (path)) : NULL;
}

const char *
rp_test_shared (const char *relative)
{
  const char *path = get_shared (relative);

  if (path == NULL)
    g_test_skip ("needs ../shared/fixtures");

  return path;
}

static void
skip_shared (gconstpointer folder)
{
  g_assert_null (rp_test_shared (folder));
}

static guint
add_folder (const char *prefix, const char *origin, const char *folder, GTestDataFunc test)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;
  guint count = 0;

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    if (g_str_has_suffix (name, ".expected.json"))
      {
        g_autofree char *test_path =
          g_strdup_printf ("%s/%s/%.*s", prefix, origin, (int) strcspn (name, "."), name);

        g_test_add_data_func (test_path, keep (g_build_filename (folder, name, NULL)), test);
        count++;
      }

  return count;
}

void
rp_test_add_fixtures (const char *prefix, const char *folder, GTestDataFunc test)
{
  const char *shared = get_shared (folder);

  add_folder (prefix, "own", rp_test_data (folder), test);

  if (shared != NULL)
    g_assert_cmpuint (add_folder (prefix, "shared", shared, test), >, 0);
  else
    g_test_add_data_func (keep (g_strconcat (prefix, "/shared", NULL)), folder, skip_shared);
}

const char *
rp_test_home (const char *relative)
{
  g_autofree char *path = g_canonicalize_filename (relative, g_get_home_dir ());
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  return g_intern_string (path);
}

const char *
rp_test_sibling (const char *path, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return keep (g_build_filename (folder, name, NULL));
}

GBytes *
rp_test_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  GBytes *contents = rp_file_read (path, G_MAXINT, &error);

  g_assert_no_error (error);
  return contents;
}

void
rp_test_write (const char *path, GBytes *contents)
{
  gsize size = g_bytes_get_size (contents);
  g_autoptr (GError) error = NULL;

  /* There, GLib fails to keep the mode of a file whose path is not ASCII. */
  if (rp_process_is_on_windows)
    rp_file_unlink (path, NULL);
  g_file_set_contents_full (path, size > 0 ? g_bytes_get_data (contents, NULL) : "", (gssize) size,
                            G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error);
  g_assert_no_error (error);
}

void
rp_test_write_text (const char *path, const char *text)
{
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));

  rp_test_write (path, contents);
}

void
rp_test_copy (const char *from, const char *to)
{
  g_autoptr (GBytes) contents = rp_test_read (from);

  rp_test_write (to, contents);
}

void
rp_test_move (const char *from, const char *to)
{
  g_assert_no_errno (g_rename (from, to));
}

json_object *
rp_test_load_json (const char *path)
{
  g_autoptr (GError) error = NULL;
  json_object *root = rp_json_load (path, G_MAXINT, &error);

  g_assert_no_error (error);
  return root;
}

json_object *
rp_test_get (json_object *root, const char *pointer)
{
  json_object *value = NULL;

  if (json_pointer_get (root, pointer, &value) != 0)
    g_error ("no %s in %.400s", pointer, json_object_to_json_string (root));

  return value;
}

const char *
rp_test_get_string (json_object *root, const char *pointer)
{
  return json_object_get_string (rp_test_get (root, pointer));
}

static double
to_number (json_object *value)
{
  return value != NULL ? json_object_get_double (value) : NAN;
}

double
rp_test_get_number (json_object *root, const char *pointer)
{
  return to_number (rp_test_get (root, pointer));
}

double
rp_test_item_number (json_object *array, gsize index)
{
  g_assert_cmpuint (index, <, json_object_array_length (array));
  return to_number (json_object_array_get_idx (array, index));
}

char *
rp_test_chart_text (const char *angles, const char *actions)
{
  return g_strdup_printf (
    "{\"angleData\": [%s], \"settings\": {\"version\": 15, \"bpm\": 120, \"song\": \"Test\"}, \"actions\": [%s]}",
    angles, actions);
}

/* Single quotes stand for double ones, to keep the tests readable. */
RpChart *
rp_test_parse_chart (const char *text, GError **error)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  g_autoptr (GBytes) bytes = g_bytes_new (quoted, strlen (quoted));

  return rp_chart_parse (bytes, error);
}

RpChart *
rp_test_make_chart (const char *angles, const char *actions)
{
  g_autofree char *text = rp_test_chart_text (angles, actions);
  g_autoptr (GError) error = NULL;
  RpChart *chart = rp_test_parse_chart (text, &error);

  g_assert_no_error (error);
  return chart;
}

RpChart *
rp_test_compose_chart (const char *song, guint n_floors, const char *path)
{
  const RpComposition composition = { song, "Tester", NULL, g_str_hash (song), 150, n_floors, 2 };
  g_autoptr (GBytes) text = rp_compose_chart (&composition);

  if (path != NULL)
    rp_test_write (path, text);

  return rp_chart_parse (text, NULL);
}

RpRun *
rp_test_load_run (const char *path)
{
  g_autoptr (GError) error = NULL;
  RpRun *run = rp_replay_load (path, NULL, &error);

  g_assert_no_error (error);
  return run;
}

const char *
rp_test_save_run (const RpRun *run, const char *path)
{
  g_autoptr (GBytes) file =
    rp_replay_encode (run, (RpPackaging){ { RP_CONTAINER_V3, 1000 }, RP_WRAPPER_BROTLI }, NULL);

  rp_test_write (path, file);
  return keep (rp_run_dup_id (run));
}

const char *
rp_test_simulate (RpChart *chart, RpSimulatedPlayer player, const char *path)
{
  g_autoptr (RpRun) run = rp_simulate_run (chart, &player);

  return rp_test_save_run (run, path);
}

RpLibrary *
rp_test_open_library (void)
{
  g_autoptr (GError) error = NULL;
  RpLibrary *library = rp_library_open (RP_LIBRARY_PLAYER, &error);

  g_assert_no_error (error);
  return library;
}

RpScanReport
rp_test_scan (RpLibrary *library, const char *folder)
{
  g_autoptr (GError) error = NULL;
  RpScanReport report;

  if (folder != NULL)
    rp_library_add_source (library, folder, &error);
  g_assert_no_error (error);

  rp_library_scan (library, NULL, NULL, NULL, NULL, &report, &error);
  g_assert_no_error (error);

  rp_scan_report_clear (&report);
  return report;
}

static GArray *
search (RpLibrary *library, const char *query)
{
  g_autoptr (GError) error = NULL;
  GArray *keys = rp_library_search (library, query, RP_SORT_DATE, TRUE, &error);

  g_assert_no_error (error);
  return keys;
}

guint
rp_test_count (RpLibrary *library, const char *query)
{
  g_autoptr (GArray) keys = search (library, query);

  return keys->len;
}

RpRunRow *
rp_test_find (RpLibrary *library, const char *query)
{
  g_autoptr (GArray) keys = search (library, query);

  if (keys->len != 1)
    g_error ("“%s” matches %u runs", query, keys->len);

  return rp_library_get_row (library, g_array_index (keys, guint32, 0));
}

void
rp_test_tag (RpLibrary *library, const char *run_id, const char *tag)
{
  g_autoptr (GError) error = NULL;

  rp_library_set_tagged (library, (const char *const[]){ run_id, NULL }, tag, TRUE, &error);
  g_assert_no_error (error);
}

GSubprocess *
rp_test_spawn (const char *program, const char *const *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  /* Wine's Recycle Bin is the trash in this folder, if the path is the host's. */
  g_autofree char *data = rp_test_dup_host_path (g_get_user_data_dir ());
  g_autofree char *cache = rp_folder_dup_path (RP_FOLDER_CACHE, NULL);
  g_auto (GStrv) argv = NULL;
  GSubprocess *process;

  g_strv_builder_add (builder, program);
  g_strv_builder_addv (builder, (const char **) arguments);
  argv = g_strv_builder_end (builder);

  g_assert_no_errno (g_mkdir_with_parents (g_get_user_data_dir (), 0700));
  g_subprocess_launcher_setenv (launcher, "HOME", g_get_home_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", data, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "RP_CACHE", cache, TRUE);
  /* The plainest locale, in which text outside ASCII is the likeliest to be mangled. */
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);

  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  return process;
}
