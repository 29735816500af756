/* The ways in which files reach the window: launched, dropped, or picked in a chooser. */

#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-strip-dialog.h"

static gboolean
shows_videos (RpWindow *self)
{
  return gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->queue_page);
}

/* They are planned together, so that no two results get one name. */
static void
convert_files (RpWindow *self, GFile **files, guint n_files)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < n_files; i++)
    if (g_file_peek_path (files[i]) != NULL)
      g_strv_builder_add (builder, g_file_peek_path (files[i]));

  paths = g_strv_builder_end (builder);
  rp_queue_page_add (self->queue_page, (const char *const *) paths);
}

static void
open_uri_list (GtkWidget *widget, const char *list)
{
  g_auto (GStrv) uris = g_uri_list_extract_uris (list);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (char **uri = uris; *uri != NULL; uri++)
    g_ptr_array_add (files, g_file_new_for_uri (*uri));

  rp_window_open_files (RP_WINDOW (widget), (GFile **) files->pdata, files->len);
}

/* One question stands for all of them. */
static gboolean
may_open (RpWindow *self, GFile **files, guint n_files)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < n_files; i++)
    {
      g_autofree char *uri = g_file_get_uri (files[i]);

      g_string_append_printf (list, "%s\r\n", uri);
    }

  return rp_window_may_leave (self, open_uri_list, list->str);
}

void
rp_window_open_files (RpWindow *self, GFile **files, guint n_files)
{
  if (n_files > 1 && !may_open (self, files, n_files))
    return;

  for (guint i = 0; i < n_files; i++)
    {
      const char *path = g_file_peek_path (files[i]);
      gboolean is_lone_file =
        n_files == 1 && path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR);

      if (path == NULL)
        rp_toast (GTK_WIDGET (self), _ ("Reprise works with files on this computer."));
      else if (is_lone_file && rp_chart_has_extension (path) && self->run_page != NULL
               && !rp_run_page_get_run (self->run_page)->is_chart)
        rp_window_link_chart (GTK_WIDGET (self), path);
      else if (is_lone_file)
        rp_window_open_replay (GTK_WIDGET (self), path);
      else
        rp_window_add_source (GTK_WIDGET (self), path);
    }
}

static gboolean
drop_cb (RpWindow *self, const GValue *value, double x, double y, GtkDropTarget *target)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  GdkDrop *drop = gtk_drop_target_get_current_drop (target);

  /* A row that was dragged a little and let go. */
  if (drop != NULL && gdk_drop_get_drag (drop) != NULL)
    return FALSE;

  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next)
    g_ptr_array_add (files, item->data);

  (shows_videos (self) ? convert_files : rp_window_open_files) (self, (GFile **) files->pdata,
                                                                files->len);
  return TRUE;
}

static void
transferred_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *sentence = rp_library_service_transfer_annotations_finish (result, &error);

  rp_library_service_check_for_changes (RP_LIBRARY_SERVICE (library));
  if (sentence != NULL)
    rp_toast (self, sentence);
  else if (!rp_error_is_cancelled (error))
    rp_show_error (self, _ ("Could Not Copy Tags and Notes"), error->message);
}

static void
export_annotations (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  rp_library_service_transfer_annotations_async (
    self->library, path, FALSE, rp_cancellable_renew (&self->transfer), transferred_cb, self);
}

static void
import_annotations (GtkWidget *widget, const char *path)
{
  RpWindow *self = RP_WINDOW (widget);

  rp_library_service_transfer_annotations_async (
    self->library, path, TRUE, rp_cancellable_renew (&self->transfer), transferred_cb, self);
}

static const struct
{
  const char *action;
  RpFileRequest request;
  RpFileChosen chosen;
} file_actions[] = {
  { "win.open",
    { RP_CHOOSE_REPLAY, N_ ("Open Replay"), N_ ("Replays and traces"), { "cdt" }, NULL },
    rp_window_open_replay },
  { "win.choose-folder",
    { RP_CHOOSE_FOLDER, N_ ("Add a Folder of Replays or Charts"), NULL, { NULL }, NULL },
    rp_window_add_source },
  { "win.locate-chart",
    { RP_CHOOSE_FILE, N_ ("Locate Chart"), N_ ("Charts"), { "adofai" }, NULL },
    rp_window_link_chart },
  { "win.watch-chart",
    { RP_CHOOSE_FILE, N_ ("Watch a Chart"), N_ ("Charts"), { "adofai" }, NULL },
    rp_window_open_replay },
  { "win.strip-chart",
    { RP_CHOOSE_FILE, N_ ("Remove Effects from a Chart"), N_ ("Charts"), { "adofai" }, NULL },
    rp_strip_dialog_present },
  { "win.export-annotations",
    { RP_CHOOSE_SAVE, N_ ("Export Tags and Notes"), NULL, { NULL }, "reprise-tags.json" },
    export_annotations },
  { "win.import-annotations",
    { RP_CHOOSE_FILE, N_ ("Import Tags and Notes"), N_ ("Reprise exports"), { "json" }, NULL },
    import_annotations },
};

static void
file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (guint i = 0; i < G_N_ELEMENTS (file_actions); i++)
    if (g_str_equal (name, file_actions[i].action))
      {
        RpFileRequest request = file_actions[i].request;

        request.title = _ (request.title);
        request.filter_name = request.filter_name != NULL ? _ (request.filter_name) : NULL;
        rp_choose_file (widget, &request, file_actions[i].chosen);
      }
}

void
rp_window_install_file_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_bind_template_callback (widget_class, drop_cb);
  for (guint i = 0; i < G_N_ELEMENTS (file_actions); i++)
    gtk_widget_class_install_action (widget_class, file_actions[i].action, NULL, file_action);
}
