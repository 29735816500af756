/* The actions of a run's page that make a file or lead to another page. */

#include "ui/run/rp-run-page-private.h"

#include <glib/gi18n.h>

#include "app/video/rp-frame.h"
#include "app/video/rp-video-choices.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-drawing.h"
#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-strip-dialog.h"
#include "ui/video/rp-footage-dialog.h"
#include "ui/video/rp-layout-editor.h"
#include "ui/video/rp-render-dialog.h"

/* The page may be gone by now, so the message goes to the window. Without a path or an error, a
 * picture was copied. */
static void
report (GtkApplication *application, const char *path, GStrv notes, const char *failure,
        const GError *error)
{
  GtkWidget *window = GTK_WIDGET (gtk_application_get_active_window (application));
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autofree char *saved = path != NULL ? g_strdup_printf (_ ("Saved “%s”"), name) : NULL;

  if (window != NULL && error == NULL)
    rp_toast_with_notes (window, saved != NULL ? saved : _ ("Copied the picture"),
                         (const char *const *) notes);
  else if (window != NULL)
    rp_show_error (window, failure, error->message);

  g_application_release (G_APPLICATION (application));
}

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer application)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = rp_watch_export_finish (result, &error);

  report (application, path, NULL, _ ("Could Not Save the File"), error);
}

/* The file dialog has already asked about replacing a file. */
static void
export_to (GtkWidget *widget, const char *path)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  g_application_hold (g_application_get_default ());
  rp_watch_export_async (rp_playhead_get_series (self->playhead), &self->export, path, exported_cb,
                         g_application_get_default ());
}

static char *
dup_suggestion (RpRunPage *self, const char *ending)
{
  g_autofree char *base = g_filename_display_basename (self->opened->path);
  const char *dot = strrchr (base, '.');

  return g_strdup_printf ("%.*s%s", (int) (dot != NULL ? (gsize) (dot - base) : strlen (base)),
                          base, ending);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *format)
{
  RpRunPage *self = RP_RUN_PAGE (widget);
  RpTimeRange view = rp_playhead_get_view (self->playhead);
  const char *suffix = g_intern_string (g_variant_get_string (format, NULL));
  g_autofree char *ending = g_strconcat (".", suffix, NULL);
  g_autofree char *suggestion = dup_suggestion (self, ending);

  self->export = (RpExportOptions){ suffix, view.start, view.end, rp_palette_get_current () };
  rp_choose_destination (widget, _ ("Export"), suggestion, export_to);
}

static void
finish_frame (GAsyncResult *result, GtkApplication *application, const char *failure)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpFrame) frame = rp_frame_draw_finish (result, &error);

  if (frame != NULL && frame->output == NULL)
    {
      g_autoptr (GdkTexture) texture =
        gdk_memory_texture_new (frame->width, frame->height, GDK_MEMORY_DEFAULT, frame->pixels,
                                sizeof (guint32) * frame->width);

      gdk_clipboard_set_texture (gdk_display_get_clipboard (gdk_display_get_default ()), texture);
    }

  report (application, frame != NULL ? frame->output : NULL, frame != NULL ? frame->notes : NULL,
          failure, error);
}

static void
frame_saved_cb (GObject *source, GAsyncResult *result, gpointer application)
{
  finish_frame (result, application, _ ("Could Not Save the File"));
}

static void
frame_copied_cb (GObject *source, GAsyncResult *result, gpointer application)
{
  finish_frame (result, application, _ ("Could Not Copy the Picture"));
}

/* As the next video would show it. Without a path, it goes to the clipboard. */
static void
draw_frame (GtkWidget *widget, const char *path)
{
  RpRunPage *self = RP_RUN_PAGE (widget);
  g_autoptr (GSettings) settings = rp_settings_dup ();
  RpFrameOrder order = { self->opened, rp_playhead_get_time (self->playhead),
                         rp_video_choices_get_render (settings), path };

  order.options.overwrite = TRUE;
  g_application_hold (g_application_get_default ());
  rp_frame_draw_async (&order, path != NULL ? frame_saved_cb : frame_copied_cb,
                       g_application_get_default ());
}

static void
copy_frame_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  draw_frame (widget, NULL);
}

static void
save_frame_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);
  g_autofree char *ending =
    g_strdup_printf (" %.0f.png", fmax (rp_playhead_get_time (self->playhead), 0));
  g_autofree char *suggestion = dup_suggestion (self, ending);

  gtk_widget_activate_action (widget, "watch.pause", NULL);
  rp_choose_destination (widget, _ ("Save Picture"), suggestion, draw_frame);
}

static void
render_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  gtk_widget_activate_action (widget, "watch.pause", NULL);
  rp_render_dialog_present_for_run (widget, self->queue, self->opened, self->playhead);
}

static void
edit_layout_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  gtk_widget_activate_action (widget, "watch.pause", NULL);
  rp_layout_editor_present (widget, self->opened, rp_playhead_get_time (self->playhead),
                            RP_SHAPE_WIDE);
}

static void
overlay_footage_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  gtk_widget_activate_action (widget, "watch.pause", NULL);
  rp_footage_dialog_present (widget, self->queue, RP_FOOTAGE_OVERLAY, self->opened);
}

static void
strip_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_strip_dialog_present (widget, RP_RUN_PAGE (widget)->opened->chart_path);
}

static void
source_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "win.open-run", "^ay",
                              RP_RUN_PAGE (widget)->opened->source_path);
}

static void
attempts_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gint64 level, group;

  rp_analysis_identify (RP_RUN_PAGE (widget)->opened->analysis, &level, &group);
  gtk_widget_activate_action (widget, "win.open-chart", "(xx)", level, group);
}

static void
compare_with (GtkWidget *widget, const char *path)
{
  gtk_widget_activate_action (widget, "win.compare", "(^ay^ay)", RP_RUN_PAGE (widget)->opened->path,
                              path);
}

static void
compare_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  if (g_str_equal (name, "run.compare-best"))
    compare_with (widget, "");
  else
    rp_choose_file (widget,
                    &(RpFileRequest){ RP_CHOOSE_REPLAY,
                                      _ ("Compare with Another Run"),
                                      _ ("Replays"),
                                      { NULL },
                                      RP_RUN_PAGE (widget)->opened->path },
                    compare_with);
}

static void
show_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);

  gtk_widget_activate_action (widget, "win.show-file", "^ay",
                              g_str_equal (name, "run.show-chart") ? self->opened->chart_path
                                                                   : self->opened->path);
}

/* Until an edit is saved, there is no run to tag or to render. */
void
rp_run_page_enable_actions (RpRunPage *self)
{
  static const char *const need_saving[] = { "run.favourite",       "run.tag",
                                             "run.bookmark",        "run.render",
                                             "run.overlay-footage", "run.compare",
                                             "run.compare-best" };
  static const char *const need_replay[] = { "run.favourite",       "run.tag",
                                             "run.bookmark",        "run.edit",
                                             "run.overlay-footage", "run.save",
                                             "game.play",           "game.play-from-playhead",
                                             "run.mistake" };
  gboolean has_file =
    self->opened->chart_path != NULL && g_path_is_absolute (self->opened->chart_path);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.show-chart", has_file);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.strip", has_file);

  for (guint i = 0; i < G_N_ELEMENTS (need_saving); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), need_saving[i], !self->opened->is_unsaved);
  for (guint i = 0; self->opened->is_chart && i < G_N_ELEMENTS (need_replay); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), need_replay[i], FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->tag_button), !self->opened->is_unsaved);
  gtk_widget_set_sensitive (GTK_WIDGET (self->notes_panel), !self->opened->is_unsaved);
}

void
rp_run_page_install_file_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "run.render", NULL, render_action);
  gtk_widget_class_install_action (widget_class, "run.edit-layout", NULL, edit_layout_action);
  gtk_widget_class_install_action (widget_class, "run.overlay-footage", NULL,
                                   overlay_footage_action);
  gtk_widget_class_install_action (widget_class, "run.strip", NULL, strip_action);
  gtk_widget_class_install_action (widget_class, "run.source", NULL, source_action);
  gtk_widget_class_install_action (widget_class, "run.attempts", NULL, attempts_action);
  gtk_widget_class_install_action (widget_class, "run.compare", NULL, compare_action);
  gtk_widget_class_install_action (widget_class, "run.compare-best", NULL, compare_action);
  gtk_widget_class_install_action (widget_class, "run.show", NULL, show_action);
  gtk_widget_class_install_action (widget_class, "run.show-chart", NULL, show_action);
  gtk_widget_class_install_action (widget_class, "run.copy-frame", NULL, copy_frame_action);
  gtk_widget_class_install_action (widget_class, "run.save-frame", NULL, save_frame_action);
  gtk_widget_class_install_action (widget_class, "run.export", "s", export_action);
}
