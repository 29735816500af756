#include "rp-launcher.h"
#include "rp-test-cli.h"
#include "rp-test-window.h"

#include <glib/gstdio.h>

#include "ui/library/rp-run-list.h"

#define MOD_FOLDER ".local/share/Steam/steamapps/common/A Dance of Fire and Ice/Mods/SpectreReplay"

static guint
count_rows (GtkWidget *window)
{
  GtkColumnView *view = rp_test_widget (rp_test_widget (window, "RpRunTable"), "view");

  return view != NULL ? g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (view)))
                      : 0;
}

static gboolean
is_first (GtkWidget *window, const char *file_name)
{
  GtkColumnView *view = rp_test_widget (rp_test_widget (window, "RpRunTable"), "view");
  g_autoptr (RpRunItem) item =
    view != NULL ? g_list_model_get_item (G_LIST_MODEL (gtk_column_view_get_model (view)), 0)
                 : NULL;

  return item != NULL && g_str_has_suffix (rp_run_item_get_row (item)->path, file_name);
}

/* Four runs, newest first: clear-r148, official-level, plain-raw, clear-r150. */
static GtkWidget *
open_library (void)
{
  static const char *const names[] = { "clear-r150.sprp", "clear-r148.sprp", "official-level.sprp",
                                       "plain-raw.psprp", "charts/basic.adofai" };
  GtkWidget *window;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *from = g_build_filename (rp_test_data ("replays"), names[i], NULL);
      g_autofree char *to = g_build_filename ("runs", names[i], NULL);

      rp_test_copy (from, rp_test_home (to));
    }

  window = rp_test_window_open (rp_test_home ("runs"));
  rp_test_wait_for (count_rows (window) == 4);
  return window;
}

static void
search (GtkWidget *window, const char *query, guint n_rows)
{
  rp_test_input ("key ctrl+f ctrl+a BackSpace type -- '%s'", query);
  rp_test_wait_for (count_rows (window) == n_rows);
}

static void
test_search_tag_and_open (void)
{
  GtkWidget *window = open_library ();
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  search (window, "zoe", 2);
  rp_test_wait_for_text (window, "불과 얼음 ~練習曲~");
  search (window, "zoe xacc:<96", 1);

  rp_test_input ("key Return ctrl+t");
  rp_test_wait_for (rp_test_widget (window, "RpTagPopover") != NULL);
  rp_test_input ("type 'so <close> & yet'");
  rp_test_input ("key Return");
  rp_test_wait_for (rp_test_count (library, "tag:\"so <close> & yet\" xacc:95.75") == 1);
  rp_test_wait_for_text (rp_test_widget (window, "RpRunTable"), "so <close> & yet");

  search (window, "", 4);
  rp_test_click_text (rp_test_widget (window, "RpSidebar"), "so <close>");
  rp_test_wait_for (count_rows (window) == 1);

  rp_test_input ("key ctrl+f Return Return");
  rp_test_wait_for_text (rp_test_widget (window, "RpRunPage"), "95.75%");
  rp_test_input ("key Escape");
  rp_test_wait_for (count_rows (window) == 1);
  rp_test_window_close (window);
}

static void
test_bad_and_fruitless_searches (void)
{
  GtkWidget *window = open_library ();

  /* Typing anywhere searches, spaces included. */
  rp_test_click_text (window, "All Runs");
  rp_test_input ("type 'ar-x is:great'");
  rp_test_wait_for_text (window, "not “great”");
  search (window, "nothing like it", 0);
  rp_test_wait_for_text (window, "No Runs Match");
  rp_test_window_close (window);
}

static void
test_sort_select_and_favourite (void)
{
  GtkWidget *window = open_library ();
  g_autoptr (RpLibrary) library = rp_test_open_library ();

  g_assert_true (is_first (window, "clear-r148.sprp"));
  rp_test_click_text (window, "X-Acc");
  rp_test_wait_for (is_first (window, "clear-r150.sprp"));
  rp_test_click_text (window, "UR");
  rp_test_click_text (window, "UR");
  rp_test_wait_for (is_first (window, "clear-r148.sprp"));

  rp_test_input ("key ctrl+f Return shift+Down");
  rp_test_wait_for_text (window, "2 selected");
  rp_test_input ("key ctrl+d");
  rp_test_wait_for (rp_test_count (library, "is:favourite zoe") == 2);

  /* The selection follows its runs when another arrives. */
  rp_test_copy (rp_test_data ("replays/charts/short.adofai"), rp_test_home ("runs/short.adofai"));
  rp_test_copy (rp_test_data ("replays/format-v1.psprp"), rp_test_home ("runs/new.psprp"));
  rp_test_wait_for (count_rows (window) == 5 && is_first (window, "new.psprp"));
  rp_test_input ("key ctrl+d");
  rp_test_wait_for (rp_test_count (library, "is:favourite") == 0);
  rp_test_window_close (window);
}

static void
test_long_list (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Many", 20, NULL);
  g_autoptr (RpLibrary) library = rp_test_open_library ();
  GtkWidget *window;

  for (guint i = 0; i < 300; i++)
    {
      g_autofree char *name = g_strdup_printf ("runs/%u.sprp", i);

      rp_test_simulate (chart,
                        (RpSimulatedPlayer){ .seed = i,
                                             .start_time = (gint64) i * 86400000,
                                             .judge_mode = i % 3 == 0 ? "Strict" : "Normal" },
                        rp_test_home (name));
    }

  rp_test_scan (library, rp_test_home ("runs"));
  window = rp_test_window_open (NULL);
  rp_test_wait_for (count_rows (window) == 300 && is_first (window, G_DIR_SEPARATOR_S "299.sprp"));

  search (window, "judge:strict", 100);
  g_assert_true (is_first (window, G_DIR_SEPARATOR_S "297.sprp"));
  g_assert_null (rp_test_text (rp_test_widget (window, "RpRunTable"), "Normal"));

  rp_test_input ("key Return ctrl+a ctrl+d");
  rp_test_wait_for (rp_test_count (library, "is:favourite judge:strict") == 100);
  g_assert_cmpuint (rp_test_count (library, "is:favourite"), ==, 100);

  /* All of the result is selected, though the list has only begun to grow. */
  search (window, "nothing", 0);
  gtk_editable_set_text (rp_test_widget (window, "search_entry"), "");
  rp_test_wait_for (count_rows (window) > 0);
  g_assert_cmpuint (count_rows (window), <, 300);
  gtk_selection_model_select_all (
    gtk_column_view_get_model (rp_test_widget (rp_test_widget (window, "RpRunTable"), "view")));
  rp_test_wait_for_text (window, "300 selected");
  rp_test_window_close (window);
}

static void
test_saved_search (void)
{
  GtkWidget *window = open_library ();

  search (window, "is:official", 1);
  rp_test_input ("key ctrl+s");
  rp_test_dialog ("Save This Search");
  rp_test_input ("type 'Story mode'");
  rp_test_input ("key Return");
  rp_test_wait_for_text (window, "Saved Searches");
  rp_test_window_close (window);

  window = rp_test_window_open (NULL);
  rp_test_wait_for (count_rows (window) == 4 && rp_test_text (window, "Story mode") != NULL);

  gtk_widget_activate_action (rp_test_text (window, "Story mode"), "library.remove-search", "^ay",
                              "Story mode");
  rp_test_wait_for (rp_test_text (window, "Story mode") == NULL);
  rp_test_click_text (window, "Undo");

  rp_test_click_text (window, "Story mode");
  rp_test_wait_for (count_rows (window) == 1);
  rp_test_window_close (window);
}

static GtkWidget *
open_damaged_library (const char *damage)
{
  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), rp_test_home ("runs/a.sprp"));
  shell_succeeds (
    "\"$RP_CLI\" index runs; \"$RP_CLI\" tag add golden runs/a.sprp; cd \"$XDG_DATA_HOME/reprise\"; dd if=/dev/zero of=library.db conv=notrunc %s 2>&1",
    damage);
  return rp_test_window_open (NULL);
}

static void
restore (GtkWidget *window)
{
  rp_test_click_text (window, "Restore from Backup");
  rp_test_click_text (rp_test_dialog ("library (damaged).db"), "Close");
  rp_test_wait_for (count_rows (window) == 1 && rp_test_text (window, "golden") != NULL);
  rp_test_window_close (window);
}

static void
test_damaged_at_start (void)
{
  GtkWidget *window = open_damaged_library ("bs=100 count=1");

  rp_test_wait_for_text (window, "The library is damaged");
  rp_test_window_open (rp_test_home ("runs/a.sprp"));
  rp_test_wait_for_text (window, "95.75%");

  rp_test_click (rp_test_widget (window, "favourite_button"));
  rp_test_click_text (rp_test_dialog ("Nothing can be saved"), "Close");
  rp_test_focus (window);
  rp_test_input ("key alt+Left");
  restore (window);
}

/* The third page is that of the tags. */
static void
test_damage_found_later (void)
{
  restore (open_damaged_library ("bs=4096 seek=2 count=2"));
}

static void
test_damaged_queue (void)
{
  GtkWidget *window;

  shell_succeeds (
    "mkdir -p \"$XDG_DATA_HOME/reprise\"; cd \"$XDG_DATA_HOME/reprise\"; echo '{\"ver' > queue.json");
  window = rp_test_window_open (NULL);
  rp_test_click_text (rp_test_dialog ("queue (damaged).json"), "Close");
  rp_test_window_close (window);
}

static void
test_half_written_file (void)
{
  GtkWidget *window = open_library ();
  g_autoptr (GBytes) whole = rp_test_read (rp_test_data ("replays/unknown-tail.sprp"));
  const char *data = g_bytes_get_data (whole, NULL);
  FILE *file = g_fopen (rp_test_home ("runs/new folder/slow.sprp"), "wb");

  fwrite (data, 1, 500, file);
  fflush (file);
  rp_test_click_text (window, "Problems");
  rp_test_wait_for_text (window, "altered or incomplete");

  fwrite (data + 500, 1, g_bytes_get_size (whole) - 500, file);
  fclose (file);
  rp_test_wait_for (count_rows (window) == 5 && rp_test_text (window, "Problems") == NULL);
  rp_test_window_close (window);
}

static void
test_folder_goes_and_returns (void)
{
  GtkWidget *window = open_library ();

  rp_test_move (rp_test_home ("runs"), rp_test_home ("away"));
  rp_test_wait_for (count_rows (window) == 0 && rp_test_text (window, "Problems") != NULL);
  rp_test_move (rp_test_home ("away"), rp_test_home ("runs"));
  rp_test_wait_for (count_rows (window) == 4);

  g_assert_no_errno (g_unlink (rp_test_home ("runs/plain-raw.psprp")));
  rp_test_wait_for (count_rows (window) == 3);
  rp_test_window_close (window);
}

static void
test_trash (void)
{
  GtkWidget *window, *dialog;
  g_autofree char *listed = NULL;

  rp_test_copy (rp_test_data ("replays/official-level.sprp"),
                rp_test_home ("runs/backup/copy.sprp"));
  window = open_library ();
  search (window, "ar-x", 1);
  rp_test_input ("key Return Delete");

  dialog = rp_test_dialog ("Move 2 Files to the Trash?");
  g_assert_nonnull (rp_test_text (dialog, "Steam Cloud"));
  g_object_get (gtk_text_view_get_buffer (rp_test_widget (dialog, "GtkTextView")), "text", &listed,
                NULL);
  g_assert_cmpstr (g_strdelimit (listed, G_DIR_SEPARATOR_S, '/'), ==,
                   "~/runs/backup/copy.sprp\n~/runs/official-level.sprp");
  g_assert_true (g_file_test (rp_test_home ("runs/backup/copy.sprp"), G_FILE_TEST_EXISTS));

  rp_test_click_text (dialog, "Move to Trash");
  rp_test_wait_for (count_rows (window) == 0);
  g_assert_false (g_file_test (rp_test_home ("runs/backup/copy.sprp"), G_FILE_TEST_EXISTS));
  rp_test_window_close (window);
}

static void
show_items_cb (GDBusConnection *bus, const char *sender, const char *path, const char *interface,
               const char *method, GVariant *parameters, GDBusMethodInvocation *invocation,
               gpointer uri)
{
  g_autoptr (GVariant) uris = g_variant_get_child_value (parameters, 0);

  g_variant_get_child (uris, 0, "s", uri);
  g_dbus_method_invocation_return_value (invocation, NULL);
}

static void
test_show_in_folder (void)
{
  static const GDBusInterfaceVTable file_manager = { .method_call = show_items_cb };
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (
    "<node><interface name='org.freedesktop.FileManager1'><method name='ShowItems'><arg type='as'/><arg type='s'/></method></interface></node>",
    NULL);
  GDBusConnection *bus = g_application_get_dbus_connection (g_application_get_default ());
  g_autofree char *uri = NULL;
  guint object, name;
  GtkWidget *window;

  if (rp_test_skip_on_windows ("Explorer does not listen on D-Bus"))
    return;

  object = g_dbus_connection_register_object (bus, "/org/freedesktop/FileManager1",
                                              node->interfaces[0], &file_manager, &uri, NULL, NULL);
  name =
    g_bus_own_name_on_connection (bus, "org.freedesktop.FileManager1", 0, NULL, NULL, NULL, NULL);
  window = open_library ();

  rp_test_point (rp_test_text (window, "AR-X"), 5, 5);
  rp_test_input ("click 3");
  rp_test_click_text (window, "Show in Folder");
  rp_test_wait_for (uri != NULL);
  g_assert_true (g_str_has_suffix (uri, "/runs/official-level.sprp"));

  rp_test_window_close (window);
  g_bus_unown_name (name);
  g_dbus_connection_unregister_object (bus, object);
}

static void
test_demo_then_own_folder (void)
{
  g_autofree char *demo = rp_library_dup_data_dir (RP_LIBRARY_DEMO);
  GtkWidget *window;

  rp_launcher_adopt_home ();
  rp_test_write_text (rp_test_home (MOD_FOLDER "/info.json"), "{\"Id\": \"com.spectre.replay\"}");
  rp_test_copy (rp_test_data ("replays/clear-r150.sprp"), rp_test_home (MOD_FOLDER "/run.sprp"));

  window = rp_test_window_open (NULL);
  rp_test_wait_for (count_rows (window) == 45);
  g_assert_nonnull (rp_test_text (window, "This is a demo"));

  rp_test_click_text (window, "Remove Demo");
  rp_test_wait_for_text (window, "Add Your Replays");
  g_assert_false (g_file_test (demo, G_FILE_TEST_EXISTS));

  rp_test_click (rp_test_widget (window, "welcome_offer"));
  rp_test_wait_for (count_rows (window) == 1 && rp_test_text (window, "Add “") == NULL);
  rp_test_window_close (window);
}

static void
test_drop_folder (void)
{
  GtkWidget *window = open_library ();

  rp_test_copy (rp_test_data ("replays/format-v1.psprp"), rp_test_home ("more/old.psprp"));
  rp_test_drop (window, rp_test_home ("more"));
  rp_test_wait_for (count_rows (window) == 5);
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/library-window/search-tag-and-open", test_search_tag_and_open);
  g_test_add_func ("/library-window/bad-and-fruitless-searches", test_bad_and_fruitless_searches);
  g_test_add_func ("/library-window/sort-select-and-favourite", test_sort_select_and_favourite);
  g_test_add_func ("/library-window/long-list", test_long_list);
  g_test_add_func ("/library-window/saved-search", test_saved_search);
  g_test_add_func ("/library-window/damaged-at-start", test_damaged_at_start);
  g_test_add_func ("/library-window/damage-found-later", test_damage_found_later);
  g_test_add_func ("/library-window/damaged-queue", test_damaged_queue);
  g_test_add_func ("/library-window/half-written-file", test_half_written_file);
  g_test_add_func ("/library-window/folder-goes-and-returns", test_folder_goes_and_returns);
  g_test_add_func ("/library-window/trash", test_trash);
  g_test_add_func ("/library-window/show-in-folder", test_show_in_folder);
  g_test_add_func ("/library-window/demo-then-own-folder", test_demo_then_own_folder);
  g_test_add_func ("/library-window/drop-folder", test_drop_folder);

  return g_test_run ();
}
