#include "rp-test-window-system.h"

#include "app/settings/rp-settings.h"
#include "app/video/rp-viewer.h"
#include "ui/rp-application.h"
#include "util/rp-file.h"

#define MAX_FRAMES_PER_INPUT 5

static GApplication *application;
static char *lasting_folder;
static GAsyncQueue *notifications;
static gint64 last_click_time;

static void
remove_lasting_folder (void)
{
  rp_file_remove_tree (lasting_folder, NULL);
}

static GDBusMessage *
keep_notification (GDBusConnection *bus, GDBusMessage *message, gboolean is_incoming, gpointer data)
{
  const char *method = is_incoming ? g_dbus_message_get_member (message) : NULL;

  if (g_strcmp0 (method, "AddNotification") == 0)
    g_async_queue_push (notifications, g_variant_print (g_dbus_message_get_body (message), FALSE));
  else if (g_strcmp0 (method, "RemoveNotification") == 0)
    g_async_queue_push (notifications, g_strdup ("withdrawn"));
  return message;
}

/* As GNOME Shell does. */
static void
serve_notifications (GDBusConnection *bus)
{
  notifications = g_async_queue_new ();
  g_dbus_connection_add_filter (bus, keep_notification, NULL, NULL);
  g_bus_own_name_on_connection (bus, "org.gtk.Notifications", 0, NULL, NULL, NULL, NULL);
}

char *
rp_test_take_notification (void)
{
  return g_async_queue_try_pop (notifications);
}

static gboolean
is_not_our_fault (const char *message)
{
  /* libadwaita 1.7's alert dialog measures a long heading for a width that it knows to be too
   * small. It then wraps the heading as it should. */
  return g_pattern_match_simple ("Trying to measure GtkLabel * for width of 324, *", message)
         /* Wine's file chooser takes no URI for its first folder. */
         || g_str_has_prefix (message, "Can't create shell item")
         /* As GTK starts, it finds that Wine's monitors have no names. */
         || (rp_process_is_on_windows && application == NULL);
}

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") && is_not_our_fault (fields[i].value))
      return G_LOG_WRITER_HANDLED;

  return g_log_writer_default (level, fields, n_fields, data);
}

void
rp_test_window_init (int *argc, char ***argv)
{
  g_log_set_writer_func (write_log, NULL, NULL);
  /* Until g_test_init() makes warnings fatal again. */
  if (rp_process_is_on_windows)
    g_log_set_always_fatal (G_LOG_FATAL_MASK);

  rp_test_prepare_system ();
  /* GTK's list of recent files outlives each test's folders, and is written at any time. */
  lasting_folder = g_dir_make_tmp ("reprise-test-XXXXXX", NULL);
  g_assert_true (g_setenv ("XDG_DATA_HOME", lasting_folder, TRUE));
  atexit (remove_lasting_folder);

  /* GTK must find the system's icons, schemas and file types before the tests' folders hide them.
   */
  gtk_init ();
  g_settings_schema_source_get_default ();
  g_content_type_set_mime_dirs (NULL);
  g_assert_true (gtk_icon_theme_has_icon (
    gtk_icon_theme_get_for_display (gdk_display_get_default ()), "starred-symbolic"));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE,
                "gtk-recent-files-enabled", FALSE, NULL);

  gtk_recent_manager_get_default ();

  rp_test_init (argc, argv);
  application = G_APPLICATION (rp_application_new ());
  g_assert_true (g_application_register (application, NULL, NULL));
  if (!rp_process_is_on_windows)
    serve_notifications (g_application_get_dbus_connection (application));
}

static void
exited_cb (GObject *process, GAsyncResult *result, gpointer done)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  *(gboolean *) done = TRUE;
}

void
rp_test_wait_for_success (GSubprocess *process)
{
  gboolean done = FALSE;

  g_subprocess_wait_check_async (process, NULL, exited_cb, &done);
  rp_test_wait_for (done);
}

static gint64
count_frames (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  gint64 count = 0;

  for (const GList *item = windows; item != NULL; item = item->next)
    if (gtk_widget_get_frame_clock (item->data) != NULL)
      count += gdk_frame_clock_get_frame_counter (gtk_widget_get_frame_clock (item->data));

  return count;
}

/* Events come before frames. While a run plays on a slow machine, the next frame is always due, so
 * the main loop would never fall idle. */
static void
handle_pending_events (void)
{
  gint64 last = count_frames ();
  guint n_frames = 0;

  gdk_display_sync (gdk_display_get_default ());
  while (n_frames < MAX_FRAMES_PER_INPUT && g_main_context_iteration (NULL, FALSE))
    {
      n_frames += count_frames () != last;
      last = count_frames ();
    }
}

void
rp_test_input (const char *format, ...)
{
  g_autofree char *command = NULL;
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *script = NULL;
  va_list values;

  va_start (values, format);
  command = g_strdup_vprintf (format, values);
  va_end (values);

  script = g_strconcat ("exec xdotool ", command, NULL);
  process = rp_test_spawn ("sh", (const char *const[]){ "-fc", script, NULL });
  rp_test_wait_for_success (process);

  handle_pending_events ();

  if (strstr (command, "click") != NULL || strstr (command, "mouseup") != NULL)
    last_click_time = g_get_monotonic_time ();
}

static gboolean
count_frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer frames)
{
  return ++*(guint *) frames < 3;
}

static void
wait_for_layout (GtkWidget *widget)
{
  guint frames = 0;

  gtk_widget_add_tick_callback (GTK_WIDGET (gtk_widget_get_root (widget)), count_frame_cb, &frames,
                                NULL);
  rp_test_wait_for (frames == 3);
}

/* There is no window manager to do it. */
void
rp_test_focus (GtkWidget *window)
{
  wait_for_layout (window);
  rp_test_raise (window);
  rp_test_input ("windowfocus --sync %lu", rp_test_get_xid (window));
  rp_test_wait_for (gtk_window_is_active (GTK_WINDOW (window)));
}

/* The folder Videos of Windows is not in the test's home. */
static void
keep_videos_at_home (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  rp_settings_set_path (settings, "video-folder", rp_test_home ("Reprise"));
  rp_settings_save (settings, NULL);
}

GtkWidget *
rp_test_window_open (const char *path)
{
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  GtkWidget *window;

  if (rp_process_is_on_windows && rp_settings_check (NULL))
    keep_videos_at_home ();

  if (file != NULL)
    g_application_open (application, &file, 1, "");
  else
    g_application_activate (application);

  window = gtk_application_get_windows (GTK_APPLICATION (application))->data;
  rp_test_focus (window);
  return window;
}

void
rp_test_window_close (GtkWidget *window)
{
  RpQueue *queue = rp_application_get_queue (RP_APPLICATION (application));

  g_object_add_weak_pointer (G_OBJECT (queue), (gpointer *) &queue);
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  gtk_window_destroy (GTK_WINDOW (window));
  rp_test_wait_for (window == NULL && queue == NULL && !rp_viewer_is_any_at_work ());
}

static GtkWidget *
find (GtkWidget *widget, gboolean (*matches) (GtkWidget *, const char *), const char *wanted)
{
  if (widget == NULL || !gtk_widget_get_mapped (widget))
    return NULL;
  if (matches (widget, wanted))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = find (child, matches, wanted);

      if (found != NULL)
        return found;
    }

  return NULL;
}

static gboolean
has_name (GtkWidget *widget, const char *name)
{
  return g_str_equal (G_OBJECT_TYPE_NAME (widget), name)
         || g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), name) == 0;
}

static gboolean
has_text (GtkWidget *widget, const char *part)
{
  const char *text = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                     : GTK_IS_INSCRIPTION (widget)
                       ? gtk_inscription_get_text (GTK_INSCRIPTION (widget))
                       : NULL;

  return text != NULL && strstr (text, part) != NULL;
}

gpointer
rp_test_widget (GtkWidget *root, const char *name)
{
  return find (root, has_name, name);
}

GtkWidget *
rp_test_text (GtkWidget *root, const char *part)
{
  return find (root, has_text, part);
}

static GtkWidget *
find_window_with_text (const char *part)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (rp_test_text (item->data, part) != NULL)
      return item->data;

  return NULL;
}

GtkWidget *
rp_test_dialog (const char *part)
{
  GtkWidget *dialog;

  rp_test_wait_for ((dialog = find_window_with_text (part)) != NULL);
  rp_test_focus (dialog);
  return dialog;
}

/* Otherwise the machine's speed decides whether two clicks make a double click. */
static void
outwait_double_click (void)
{
  int milliseconds;

  g_object_get (gtk_settings_get_default (), "gtk-double-click-time", &milliseconds, NULL);
  rp_test_wait_for (g_get_monotonic_time ()
                    > last_click_time + milliseconds * G_TIME_SPAN_MILLISECOND);
}

void
rp_test_point (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double left, top;

  outwait_double_click ();
  wait_for_layout (widget);
  gtk_native_get_surface_transform (native, &left, &top);
  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT ((float) x, (float) y), &point));
  /* There, GTK looks for the widget under the pointer only when the pointer moves. */
  if (rp_process_is_on_windows)
    rp_test_input ("mousemove --window %lu %ld %ld", rp_test_get_xid (widget),
                   lround (point.x + left) + 1, lround (point.y + top));
  rp_test_input ("mousemove --window %lu %ld %ld", rp_test_get_xid (widget),
                 lround (point.x + left), lround (point.y + top));
}

void
rp_test_click (GtkWidget *widget)
{
  g_assert_nonnull (widget);
  wait_for_layout (widget);
  rp_test_point (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0);
  rp_test_input ("click 1");
}

void
rp_test_click_text (GtkWidget *root, const char *text)
{
  /* Before the label is looked up, as a list may replace it meanwhile. */
  outwait_double_click ();
  rp_test_wait_for_text (root, text);
  rp_test_click (rp_test_text (root, text));
}

void
rp_test_drop (GtkWidget *window, const char *path)
{
  GtkWidget *toasts = rp_test_widget (window, "toasts");
  g_autoptr (GListModel) controllers =
    gtk_widget_observe_controllers (toasts != NULL ? toasts : window);
  g_autoptr (GObject) target = NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean accepted;

  for (guint i = 0; !GTK_IS_DROP_TARGET (target); i++)
    {
      g_clear_object (&target);
      target = g_list_model_get_item (controllers, i);
      g_assert_nonnull (target);
    }

  g_value_init (&value, GDK_TYPE_FILE_LIST);
  g_value_set_boxed (&value, &(GSList){ file, NULL });
  g_signal_emit_by_name (target, "drop", &value, 0.0, 0.0, &accepted);
  g_assert_true (accepted);
}
