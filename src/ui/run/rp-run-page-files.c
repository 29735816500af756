#include "ui/run/rp-run-export.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-hits-csv.h"
#include "render/graph/rp-graph.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "util/rp-file.h"

#define EXPORT_KEY "rp-export"

typedef struct
{
  RpSeries *series;
  RpTimeRange view;
  const RpPalette *palette;
  const char *extension; /* interned */
  char *path;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  rp_series_unref (export->series);
  g_free (export->path);
  g_free (export);
}

static void
export_worker (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  g_autoptr (GBytes) contents = NULL;
  GError *error = NULL;

  if (g_str_equal (export->extension, "csv"))
    contents = rp_hits_to_csv (export->series->analysis);
  else
    contents = rp_graph_export (
      export->series, export->view.start, export->view.end, export->palette,
      g_str_equal (export->extension, "svg") ? RP_GRAPH_FORMAT_SVG : RP_GRAPH_FORMAT_PNG, &error);

  /* The file dialog has already asked about replacing a file. */
  if (contents != NULL && rp_file_export (export->path, contents, TRUE, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
exported_cb (GObject *application, GAsyncResult *result, gpointer user_data)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));
  const Export *export = g_task_get_task_data (G_TASK (result));
  g_autofree char *name = g_filename_display_basename (export->path);
  g_autofree char *saved = g_strdup_printf (_ ("Saved “%s”"), name);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error) && window != NULL)
    rp_toast (GTK_WIDGET (window), saved);
  else if (window != NULL)
    rp_show_error (GTK_WIDGET (window), _ ("Could Not Save the File"), error->message);

  g_application_release (G_APPLICATION (application));
}

static void
path_chosen (GtkWidget *asker, const char *path)
{
  g_autoptr (GTask) task = g_task_new (g_application_get_default (), NULL, exported_cb, NULL);
  Export *export = g_object_steal_data (G_OBJECT (asker), EXPORT_KEY);

  export->path = g_strdup (path);
  g_task_set_task_data (task, export, export_free);
  g_application_hold (g_application_get_default ());
  g_task_run_in_thread (task, export_worker);
}

void
rp_run_export (GtkWidget *asker, RpPlayhead *playhead, const char *replay_path,
               const char *extension)
{
  Export export = { rp_series_ref ((RpSeries *) rp_playhead_get_series (playhead)),
                    rp_playhead_get_view (playhead), rp_palette_get_current (),
                    g_intern_string (extension), NULL };
  g_autofree char *base = g_filename_display_basename (replay_path);
  const char *dot = strrchr (base, '.');
  g_autofree char *name = g_strdup_printf (
    "%.*s.%s", (int) (dot != NULL ? (gsize) (dot - base) : strlen (base)), base, extension);

  g_object_set_data_full (G_OBJECT (asker), EXPORT_KEY, g_memdup2 (&export, sizeof export),
                          export_free);
  rp_choose_file (
    asker,
    &(RpFileRequest){ .mode = RP_CHOOSE_SAVE, .title = _ ("Export"), .suggested_name = name },
    path_chosen);
}
