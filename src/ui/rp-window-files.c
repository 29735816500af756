/* The ways in which files reach the window: launched, dropped, or picked in a chooser. */

#include "app/library/rp-zip-survey.h"
#include "ui/edit/rp-share-dialog.h"
#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "library/core/rp-tufreplay-db.h"
#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-strip-dialog.h"
#include "util/rp-zip.h"

#define CHART_SUFFIXES                                                                             \
  {                                                                                                \
    "adofai", "adozip", "zip"                                                                      \
  }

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

static void
chart_chosen (GtkWidget *widget, GtkWidget *list)
{
  GStrv charts = g_object_get_data (G_OBJECT (list), "charts");

  rp_window_open_replay (widget, charts[gtk_drop_down_get_selected (GTK_DROP_DOWN (list))]);
}

/* Takes the charts. */
static void
choose_chart (RpWindow *self, GStrv charts)
{
  g_autofree char *zip = rp_chart_dup_file_path (charts[0]);
  g_autofree char *name = g_filename_display_basename (zip);
  g_autofree char *body = g_strdup_printf (_ ("“%s” has several charts."), name);
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkWidget *list;

  for (guint i = 0; charts[i] != NULL; i++)
    gtk_string_list_append (names, charts[i] + strlen (zip) + 1);

  list = gtk_drop_down_new (G_LIST_MODEL (names), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Charts"), -1);
  g_object_set_data_full (G_OBJECT (list), "charts", charts, (GDestroyNotify) g_strfreev);
  rp_ask (GTK_WIDGET (self),
          &(RpQuestion){
            .heading = _ ("Watch a Chart"), .body = body, .extra = list, .action = _ ("_Open") },
          chart_chosen);
}

typedef struct
{
  RpWindow *window;
  char *path;
  gboolean may_link;
} ZipRequest;

/* A chart that is dropped on a run is meant as that run's. */
static gboolean
shows_replay (RpWindow *self)
{
  return self->run_page != NULL && !rp_run_page_get_run (self->run_page)->is_chart;
}

static void
zip_surveyed_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree ZipRequest *request = data;
  g_autofree char *path = request->path;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) charts = rp_zip_survey_finish (result, &error);
  GtkWidget *window = (GtkWidget *) request->window;

  if (rp_error_is_cancelled (error))
    return;

  if (charts == NULL)
    rp_show_error (window, _ ("Cannot Open This File"), error->message);
  else if (charts[0] != NULL && request->may_link && shows_replay (request->window))
    rp_window_link_chart (window, path);
  else if (g_strv_length (charts) > 1)
    choose_chart (request->window, g_steal_pointer (&charts));
  else
    rp_window_open_replay (window, charts[0] != NULL ? charts[0] : path);
}

static void
open_or_link (RpWindow *self, const char *path, gboolean may_link)
{
  if (rp_zip_has_extension (path))
    rp_zip_survey_async (
      path, rp_cancellable_renew (&self->loading), zip_surveyed_cb,
      g_memdup2 (&(ZipRequest){ self, g_strdup (path), may_link }, sizeof (ZipRequest)));
  else if (may_link && rp_chart_has_extension (path) && shows_replay (self))
    rp_window_link_chart (GTK_WIDGET (self), path);
  else if (rp_tufreplay_is_database (path))
    rp_window_add_source (GTK_WIDGET (self), path);
  else
    rp_window_open_replay (GTK_WIDGET (self), path);
}

static void
open_file (GtkWidget *widget, const char *path)
{
  open_or_link (RP_WINDOW (widget), path, FALSE);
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
        n_files == 1 && path != NULL
        && (g_file_test (path, G_FILE_TEST_IS_REGULAR) || rp_tufreplay_is_row (path));

      if (path == NULL)
        rp_toast (GTK_WIDGET (self), _ ("Reprise works with files on this computer."));
      else if (is_lone_file)
        open_or_link (self, path, TRUE);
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
    { RP_CHOOSE_REPLAY,
      N_ ("Open Replay"),
      N_ ("Replays and traces"),
      { "cdt", "adozip", "sqlite" },
      NULL },
    open_file },
  { "win.choose-folder",
    { RP_CHOOSE_FOLDER, N_ ("Add a Folder of Replays or Charts"), NULL, { NULL }, NULL },
    rp_window_add_source },
  { "win.locate-chart",
    { RP_CHOOSE_FILE, N_ ("Locate Chart"), N_ ("Charts"), CHART_SUFFIXES, NULL },
    rp_window_link_chart },
  { "win.watch-chart",
    { RP_CHOOSE_FILE, N_ ("Watch a Chart"), N_ ("Charts"), CHART_SUFFIXES, NULL },
    open_file },
  { "win.strip-chart",
    { RP_CHOOSE_FILE, N_ ("Remove Effects from a Chart"), N_ ("Charts"), CHART_SUFFIXES, NULL },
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

static void
share_loaded_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpRunPageData) loaded = rp_library_service_load_run_finish (result, &error);

  if (loaded != NULL)
    rp_share_dialog_present (self, loaded->opened);
  else if (!rp_error_is_cancelled (error))
    rp_show_error (self, _ ("Cannot Open This File"), error->message);
}

/* Without a path, it is the run on the page, with any edits. */
static void
share_action (GtkWidget *widget, const char *name, GVariant *path)
{
  RpWindow *self = RP_WINDOW (widget);

  if (path != NULL && self->library != NULL)
    rp_library_service_load_run_async (self->library, g_variant_get_bytestring (path), NULL, NULL,
                                       rp_cancellable_renew (&self->loading), share_loaded_cb,
                                       self);
  else if (path == NULL && shows_replay (self))
    rp_share_dialog_present (GTK_WINDOW (self),
                             (RpOpenedRun *) rp_run_page_get_run (self->run_page));
}

/* Says that a file was saved, with a button that shows it. */
static void
toast_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GVariant) path = NULL;
  g_autofree char *title = NULL;
  const char *text;

  g_variant_get (parameter, "(&s@ay)", &text, &path);
  title = g_markup_escape_text (text, -1);
  adw_toast_overlay_add_toast (RP_WINDOW (widget)->toasts,
                               g_object_new (ADW_TYPE_TOAST, "title", title, "button-label",
                                             _ ("_Show"), "action-name", "win.show-file",
                                             "action-target", path, NULL));
}

void
rp_window_install_file_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_bind_template_callback (widget_class, drop_cb);
  gtk_widget_class_install_action (widget_class, "win.share", NULL, share_action);
  gtk_widget_class_install_action (widget_class, "win.share-file", "ay", share_action);
  gtk_widget_class_install_action (widget_class, "win.toast-file", "(say)", toast_file_action);
  for (guint i = 0; i < G_N_ELEMENTS (file_actions); i++)
    gtk_widget_class_install_action (widget_class, file_actions[i].action, NULL, file_action);
}
