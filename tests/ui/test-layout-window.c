/* The window on small and large screens. It speaks German here, whose words are the longest. */

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "rp-test-cli.h"
#include "rp-test-window-system.h"
#include "ui/common/rp-ui-util.h"

#define SMALL_WIDTH 800
#define SMALL_HEIGHT 600

/* Each is opened by an action of a widget that the walk comes by. */
static const struct
{
  const char *asker;
  const char *action;
  const char *shown; /* a type or an id */
} dialogs[] = {
  { "RpRunTable", "runs.convert", "RpRepackDialog" },
  { "RpRunTable", "win.preferences", "AdwPreferencesGroup" },
  { "RpRunTable", "win.show-help-overlay", "RpShortcutsDialog" },
  { "RpRunPage", "run.render", "RpRenderDialog" },
  { "RpRunPage", "run.edit-layout", "RpLayoutEditor" },
  { "RpRunPage", "run.overlay-footage", "RpFootageDialog" },
  { "RpRunPage", "run.strip", "RpStripDialog" },
  { "RpRunPage", "win.share", "GtkCheckButton" },
};

static GHashTable *seen_types;
static GString *faults;

/* A stack then asks for the room of its widest page, and not only of the one that it shows. A
 * view switcher's stacks hold the narrow and the wide form of one button. */
static void
visit (GtkWidget *widget)
{
  g_hash_table_add (seen_types, (gpointer) G_OBJECT_TYPE_NAME (widget));
  if (ADW_IS_VIEW_SWITCHER (widget))
    return;
  if (GTK_IS_STACK (widget) || ADW_IS_VIEW_STACK (widget))
    g_object_set (widget, "hhomogeneous", TRUE, "vhomogeneous", TRUE, NULL);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    visit (child);
}

static int
measure_width (GtkWidget *widget)
{
  int width;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  return width;
}

/* Leads the reader of a failure to the widget at fault. */
static void
trace_widest (GtkWidget *widget)
{
  GtkWidget *widest = NULL;

  g_test_message ("  %s: %d", G_OBJECT_TYPE_NAME (widget), measure_width (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!GTK_IS_NATIVE (child)
        && (widest == NULL || measure_width (child) > measure_width (widest)))
      widest = child;

  if (widest != NULL)
    trace_widest (widest);
}

static void
check (GtkWidget *window, const char *name)
{
  GtkWidget *content = gtk_window_get_child (GTK_WINDOW (window));
  int width, height;

  visit (window);
  width = measure_width (content);
  gtk_widget_measure (content, GTK_ORIENTATION_VERTICAL, MAX (width, SMALL_WIDTH), &height, NULL,
                      NULL, NULL);
  g_test_message ("%s needs %d by %d", name, width, height);
  if (width > SMALL_WIDTH || height > SMALL_HEIGHT)
    g_string_append_printf (faults, "%s needs %d by %d. ", name, width, height);
  if (width > SMALL_WIDTH)
    trace_widest (content);
}

static GtkWidget *
find_window_with (const char *name)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (rp_test_widget (item->data, name) != NULL)
      return item->data;

  return NULL;
}

static void
check_dialogs_of (GtkWidget *window, const char *asker)
{
  for (guint i = 0; i < G_N_ELEMENTS (dialogs); i++)
    {
      GtkWidget *dialog;

      if (!g_str_equal (dialogs[i].asker, asker))
        continue;

      g_assert_true (
        gtk_widget_activate_action (rp_test_widget (window, asker), dialogs[i].action, NULL));
      rp_test_wait_for ((dialog = find_window_with (dialogs[i].shown)) != NULL);
      rp_test_focus (dialog);
      check (dialog, dialogs[i].action);
      rp_test_input ("key Escape");
      rp_test_wait_for (find_window_with (dialogs[i].shown) == NULL);
      rp_test_focus (window);
    }
}

static void
check_page (GtkWidget *window, const char *name)
{
  rp_test_wait_for (rp_test_widget (window, name) != NULL);
  check (window, name);
  check_dialogs_of (window, name);
}

/* A table scrolls sideways rather than ask for room. */
static void
check_table (GtkWidget *window, const char *name)
{
  GtkWidget *view = rp_test_widget (rp_test_widget (window, name), "GtkColumnView");
  GtkAdjustment *scroll = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view));

  rp_test_focus (window);
  if (gtk_adjustment_get_upper (scroll) > gtk_adjustment_get_page_size (scroll))
    g_string_append_printf (faults, "%s has %.0f of the %.0f that it needs. ", name,
                            gtk_adjustment_get_page_size (scroll),
                            gtk_adjustment_get_upper (scroll));
}

static void
check_all_were_seen (const char *path)
{
  g_auto (GStrv) names = g_resources_enumerate_children (path, 0, NULL);
  g_autoptr (GBytes) text =
    g_str_has_suffix (path, ".ui") ? g_resources_lookup_data (path, 0, NULL) : NULL;
  g_auto (GStrv) parts = g_regex_split_simple (
    "<template class=\"(\\w+)", text != NULL ? g_bytes_get_data (text, NULL) : "", 0, 0);

  if (g_strv_length (parts) > 1 && !g_hash_table_contains (seen_types, parts[1]))
    g_string_append_printf (faults, "The walk never comes to %s. ", parts[1]);

  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_autofree char *child = g_strconcat (path, names[i], NULL);

      check_all_were_seen (child);
    }
}

static void
resize (GtkWidget *window, int width, int height)
{
  int before = gtk_widget_get_width (window);

  rp_test_input ("windowsize %lu %d %d", rp_test_get_xid (window), width, height);
  rp_test_wait_for (gtk_widget_get_width (window) != before);
  rp_test_focus (window);
}

static void
write_attempts (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 60, rp_test_home ("in/main.adofai"));

  for (guint i = 0; i < 12; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/%u.psprp", i);

      rp_test_simulate (chart,
                        (RpSimulatedPlayer){ .seed = i,
                                             .sigma_ms = 20,
                                             .stop_floor = i > 0 ? 30 + i % 2 : 0,
                                             .start_time = (i + 1) * 86400000LL },
                        rp_test_home (name));
    }
}

static void
walk_run_page (GtkWidget *window)
{
  GtkWidget *page;

  rp_test_wait_for (rp_test_widget (window, "attempt_buttons") != NULL);
  page = rp_test_widget (window, "RpRunPage");
  check_page (window, "RpRunPage");

  gtk_stack_set_visible_child_name (rp_test_widget (page, "main_stack"), "hits");
  check_table (window, "RpHitTable");

  /* As while the game is being started. */
  gtk_widget_set_visible (gtk_widget_get_next_sibling (rp_test_widget (page, "game_button")), TRUE);
  check (window, "Playing in the game");
}

/* A popover is not part of its window's size. A base score adds a note to this one. */
static void
check_tuf_popover (GtkWidget *window)
{
  GtkWidget *panel;
  GtkMenuButton *button;
  GtkRequisition size;

  rp_test_drop (window, rp_test_home ("in/0.psprp"));
  rp_test_wait_for ((panel = rp_test_widget (window, "RpTufPanel")) != NULL);
  button = rp_test_widget (panel, "GtkMenuButton");
  gtk_menu_button_popup (button);
  rp_test_wait_for (rp_test_widget (panel, "base") != NULL);
  gtk_editable_set_text (rp_test_widget (panel, "base"), "1234,5");

  gtk_widget_get_preferred_size (GTK_WIDGET (gtk_menu_button_get_popover (button)), NULL, &size);
  g_test_message ("The TUF popover needs %d by %d", size.width, size.height);
  if (size.width > SMALL_WIDTH || size.height > SMALL_HEIGHT)
    g_string_append_printf (faults, "The TUF popover needs %d by %d. ", size.width, size.height);

  gtk_menu_button_popdown (button);
  rp_test_focus (window);
}

static void
test_small_screen (void)
{
  GtkWidget *window;

  write_attempts ();
  shell_succeeds ("echo no >in/b.sprp; echo no >a.mkv; "
                  "$RP_CLI trace record in/0.psprp --chart in/main.adofai -o in/a.cdt");
  seen_types = g_hash_table_new (g_str_hash, g_str_equal);
  faults = g_string_new (NULL);

  window = rp_test_window_open (rp_test_home ("in"));
  resize (window, SMALL_WIDTH, SMALL_HEIGHT);
  rp_test_wait_for_text (window, "Alle ");
  rp_test_wait_for (rp_test_widget (window, "RpRunTable") != NULL);
  rp_test_click_text (rp_test_widget (window, "RpRunTable"), "Ridge");
  check_table (window, "RpRunTable");
  check_page (window, "RpRunTable");

  gtk_widget_activate_action (rp_test_widget (window, "RpRunTable"), "runs.compare", NULL);
  walk_run_page (window);

  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.attempts", NULL);
  check_page (window, "RpChartView");
  check_tuf_popover (window);
  rp_test_drop (window, rp_test_home ("in/a.cdt"));
  check_page (window, "RpTraceInspector");
  rp_test_input ("key ctrl+j");
  rp_test_drop (window, rp_test_home ("a.mkv"));
  check_page (window, "RpJobRow");

  check_all_were_seen (RP_RESOURCE (""));
  g_assert_cmpstr (faults->str, ==, "");
  g_string_free (faults, TRUE);
  g_hash_table_unref (seen_types);
  rp_test_window_close (window);
}

static void
test_wide_screen (void)
{
  GtkWidget *window = rp_test_window_open (NULL), *preview;

  resize (window, 3440, 1440);
  rp_test_drop (window, rp_test_data ("replays/clear-r150.sprp"));
  rp_test_wait_for ((preview = rp_test_widget (window, "preview")) != NULL);
  rp_test_focus (window);
  g_assert_nonnull (rp_test_widget (window, "RpHitTable"));
  g_assert_cmpint (gtk_widget_get_height (preview), >, 720);
  g_assert_null (rp_test_text (rp_test_widget (window, "main_switcher"), "Treffer"));

  resize (window, 1180, 840);
  g_assert_null (rp_test_widget (window, "RpHitTable"));

  /* A split that the user chose outlasts enlarging the preview. */
  gtk_paned_set_position (rp_test_widget (window, "panes"), 300);
  rp_test_input ("key f");
  rp_test_wait_for (gtk_paned_get_position (rp_test_widget (window, "panes")) > 600);
  rp_test_input ("key f");
  rp_test_wait_for (gtk_paned_get_position (rp_test_widget (window, "panes")) == 300);

  rp_test_click_text (rp_test_widget (window, "main_switcher"), "Treffer");
  rp_test_wait_for (rp_test_widget (window, "RpHitTable") != NULL);
  rp_test_window_close (window);
}

/* No window manager runs here, so the window's state would never change. */
static guint n_fullscreen_requests;

void __wrap_gtk_window_fullscreen (GtkWindow *window);

void
__wrap_gtk_window_fullscreen (GtkWindow *window)
{
  n_fullscreen_requests++;
}

static void
test_fullscreen (void)
{
  GtkWidget *window = rp_test_window_open (rp_test_data ("replays/clear-r150.sprp"));

  rp_test_input ("key F11");
  rp_test_wait_for (n_fullscreen_requests == 1);
  rp_test_window_close (window);
}

static void
choose_german (void)
{
  g_setenv ("LOCPATH", g_getenv ("RP_LOCALES"), TRUE);
  g_setenv ("LC_ALL", "de_DE.UTF-8", TRUE);
  g_setenv ("LANGUAGE", "de", TRUE);
  g_assert_nonnull (setlocale (LC_ALL, ""));
}

int
main (int argc, char **argv)
{
  g_autofree char *catalogues = g_build_filename (g_getenv ("RP_LOCALES"), "..", "po", NULL);

  choose_german ();
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  rp_test_window_init (&argc, &argv);
  /* That has chosen C.UTF-8, in which glibc 2.39 and later translate nothing. */
  choose_german ();

  g_test_add_func ("/layout/small-screen", test_small_screen);
  g_test_add_func ("/layout/wide-screen", test_wide_screen);
  g_test_add_func ("/layout/fullscreen", test_fullscreen);

  return g_test_run ();
}
