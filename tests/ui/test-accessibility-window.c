/* Looks at the window as a screen reader does: over D-Bus, through AT-SPI's registry. */

#include "rp-test-cli.h"
#include "rp-test-window.h"

#define REGISTRY "org.a11y.atspi.Registry"
#define ROOT "/org/a11y/atspi/accessible/root"
#define ACCESSIBLE "org.a11y.atspi.Accessible"

typedef struct
{
  GString *unnamed;
  GString *sliders;
  guint n_controls;
  int is_done;
} Walk;

static GDBusConnection *bus;

/* NULL for an object that has gone meanwhile. */
static GVariant *
call (const char *name, const char *path, const char *method)
{
  return g_dbus_connection_call_sync (bus, name, path, ACCESSIBLE, method, NULL, NULL,
                                      G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
}

static char *
dup_property (const char *name, const char *path, const char *property)
{
  g_autoptr (GVariant) reply = g_dbus_connection_call_sync (
    bus, name, path, "org.freedesktop.DBus.Properties", "Get",
    g_variant_new ("(ss)", ACCESSIBLE, property), NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
  g_autoptr (GVariant) value = NULL;

  if (reply != NULL)
    g_variant_get (reply, "(v)", &value);
  return value != NULL ? g_variant_dup_string (value, NULL) : NULL;
}

static void
visit (Walk *walk, const char *name, const char *path, const char *trail)
{
  static const char *const controls[] = {
    "button",     "push button", "toggle button", "check box", "radio button",
    "switch",     "combo box",   "text",          "text box",  "entry",
    "search box", "slider",      "spin button",   "tab",       "page tab",
    "menu item",  "link",        "progress bar",  NULL
  };
  g_autoptr (GVariant) role_reply = call (name, path, "GetRoleName");
  g_autoptr (GVariant) children = call (name, path, "GetChildren");
  g_autofree char *label = dup_property (name, path, "Name");
  g_autofree char *here = NULL;
  g_autoptr (GVariantIter) iter = NULL;
  const char *role, *child_name, *child_path;

  /* libadwaita 1.2 has a search entry in the preferences even where it cannot be reached. */
  if (role_reply == NULL || children == NULL || label == NULL
      || (g_str_equal (label, "GtkSearchEntry") && strstr (trail, "/Preferences/")))
    return;

  g_variant_get (role_reply, "(&s)", &role);
  here = g_strdup_printf ("%s/%s", trail, *label != '\0' ? label : role);
  if (g_strv_contains (controls, role))
    {
      walk->n_controls++;
      /* Older GTKs fall back on the name of the widget's class. */
      if (g_regex_match_simple ("^((Gtk|Adw|Rp)[A-Z]\\w*)?$", label, 0, 0))
        g_string_append_printf (walk->unnamed, "%s (%s)\n", here, role);

      if (g_str_equal (role, "slider"))
        {
          g_autofree char *description = dup_property (name, path, "Description");

          g_string_append_printf (walk->sliders, "%s: %s\n", label, description);
        }

      /* What lies within a control is GTK's, but a menu button's toggle is what gets the focus. */
      if (!g_str_has_suffix (role, "button") || g_str_equal (role, "spin button"))
        return;
    }

  g_variant_get (children, "(a(so))", &iter);
  while (g_variant_iter_next (iter, "(&s&o)", &child_name, &child_path))
    visit (walk, child_name, child_path, here);
}

static gpointer
walk_in_thread (gpointer data)
{
  Walk *walk = data;

  visit (walk, REGISTRY, ROOT, "");
  g_atomic_int_set (&walk->is_done, TRUE);
  g_main_context_wakeup (NULL);
  return NULL;
}

/* A program joins the registry some time after it has shown its window. */
static gboolean
is_registered (void)
{
  g_autoptr (GVariant) reply = call (REGISTRY, ROOT, "GetChildren");
  g_autoptr (GVariant) programs = reply != NULL ? g_variant_get_child_value (reply, 0) : NULL;

  return programs != NULL && g_variant_n_children (programs) > 0;
}

static GString *unnamed;

/* Returns the sliders, each with what it announces. */
static char *
walk_window (void)
{
  Walk walk = { unnamed, g_string_new (NULL), 0, FALSE };
  GThread *thread = g_thread_new ("reader", walk_in_thread, &walk);

  while (!g_atomic_int_get (&walk.is_done))
    g_main_context_iteration (NULL, TRUE);
  g_thread_join (thread);
  g_assert_cmpuint (walk.n_controls, >, 5);
  return g_string_free (walk.sliders, FALSE);
}

static void
walk_when (GtkWidget *window, const char *text)
{
  rp_test_wait_for_text (window, text);
  g_free (walk_window ());
}

static void
walk_dialog (GtkWidget *window, const char *keys, const char *text)
{
  rp_test_input ("key %s", keys);
  walk_when (rp_test_dialog (text), text);
  rp_test_input ("key Escape");
  rp_test_focus (window);
}

static void
test_walk (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Ridge", 60, rp_test_home ("in/main.adofai"));
  g_autofree char *sliders = NULL;
  GtkWidget *window;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .sigma_ms = 20 }, rp_test_home ("in/a.sprp"));
  shell_succeeds (
    "echo no >in/b.sprp; echo no >a.mkv; $RP_CLI trace record in/a.sprp --chart in/main.adofai -o in/a.cdt");
  unnamed = g_string_new (NULL);

  window = rp_test_window_open (rp_test_home ("in"));
  rp_test_wait_for (is_registered ());
  rp_test_wait_for_text (window, "Clear");
  rp_test_click_text (rp_test_widget (window, "RpRunTable"), "Ridge");
  walk_when (window, "1 selected");
  rp_test_input ("key Return");
  walk_when (window, "Tile 0 ·");

  rp_test_input ("key Right Right");
  rp_test_wait_for_text (window, "Tile 2 ·");
  sliders = walk_window ();
  rp_assert_contains (sliders, "Timeline: Tile 2 ·");

  rp_test_input ("key b");
  rp_test_click_text (window, "Notes");
  walk_when (window, "Bookmarks");
  rp_test_input ("key ctrl+e");
  walk_when (window, "Privacy");
  walk_dialog (window, "ctrl+r", "Quality");
  walk_dialog (window, "ctrl+comma", "Set-Up");

  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.attempts", NULL);
  walk_when (window, "No Passage Stands Out");
  for (guint i = 0; i < 8; i++)
    {
      g_autofree char *name = g_strdup_printf ("in/death-%u.sprp", i);

      rp_test_simulate (chart, (RpSimulatedPlayer){ .seed = i, .sigma_ms = 9, .stop_floor = 30 },
                        rp_test_home (name));
    }
  walk_when (window, "8 of 9 attempts died here");
  rp_test_click_text (rp_test_widget (window, "RpInsightPanel"), "Progress");
  walk_when (window, "Over Time");
  rp_test_drop (window, rp_test_home ("in/a.cdt"));
  walk_when (window, "Healthy");
  rp_test_input ("key ctrl+j");
  rp_test_drop (window, rp_test_home ("a.mkv"));
  walk_when (window, "It is damaged");

  g_assert_cmpstr (unnamed->str, ==, "");
  g_string_free (unnamed, TRUE);
  rp_test_window_close (window);
}

static void
appeared_cb (GDBusConnection *connection, const char *name, const char *owner, gpointer data)
{
  bus = g_object_ref (connection);
}

int
main (int argc, char **argv)
{
  g_autoptr (GSubprocess) registry = NULL;
  int status;

  g_unsetenv ("GTK_A11Y");
  g_setenv ("AT_SPI_BUS_ADDRESS", g_getenv ("DBUS_SESSION_BUS_ADDRESS"), TRUE);
  registry = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL,
                               "/usr/libexec/at-spi2-registryd", NULL);
  g_assert_nonnull (registry);
  g_bus_watch_name (G_BUS_TYPE_SESSION, REGISTRY, 0, appeared_cb, NULL, NULL, NULL);
  rp_test_wait_for (bus != NULL);

  rp_test_window_init (&argc, &argv);
  g_test_add_func ("/accessibility/walk", test_walk);
  status = g_test_run ();

  g_subprocess_force_exit (registry);
  return status;
}
