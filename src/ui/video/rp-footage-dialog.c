#include "ui/video/rp-footage-dialog.h"

#include <glib/gi18n.h>

#include "app/video/rp-layouts.h"
#include "app/video/rp-video-choices.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/analysis/rp-describe.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"
#include "ui/video/rp-layout-editor.h"
#include "ui/video/rp-layout-row.h"
#include "ui/video/rp-scrubber.h"
#include "ui/video/rp-source-list.h"
#include "util/rp-text.h"

/* A frame that stays for longer is no measure for a nudge. */
#define LONGEST_NUDGE (1.0 / 24)

struct _RpFootageDialog
{
  AdwWindow parent_instance;

  GtkButton *start_button;
  GtkLabel *complaint;
  GtkStack *views;
  RpScrubber *scrubber;
  GtkWidget *video_group;
  AdwActionRow *video_row;
  GtkWidget *join_group;
  RpSourceList *sources; /* hidden unless they are joined */
  GtkWidget *overlay_group;
  AdwActionRow *run_row;
  GtkSpinner *spinner;
  GtkLabel *finding;
  GtkEditable *offset;
  GtkWidget *range_group;
  GtkEditable *from;
  GtkEditable *to;
  AdwComboRow *format;

  RpQueue *queue;
  GSettings *settings;
  RpFootageTask task;
  char *shown_path;
  char *replay_path;
  RpOpenedRun *run; /* NULL until it has been looked for in the video */
  GCancellable *matching;
};

G_DEFINE_FINAL_TYPE (RpFootageDialog, rp_footage_dialog, ADW_TYPE_WINDOW)

/* An empty field leaves `seconds` as it is. */
static gboolean
read_time (GtkEditable *field, double least, double *seconds)
{
  const char *text = gtk_editable_get_text (field);
  gboolean is_valid = text[0] == '\0' || (rp_text_parse_time (text, seconds) && *seconds >= least);

  (is_valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (field), "error");
  return is_valid;
}

static void
write_time (GtkEditable *field, double seconds)
{
  g_autofree char *text = isnan (seconds) ? g_strdup ("") : rp_describe_time (seconds, 3);

  gtk_editable_set_text (field, text);
}

/* Returns what is wrong with it, or NULL. It lacks its output. */
static const char *
read_order (RpFootageDialog *self, RpFootageOrder *order)
{
  const RpFootageFrame *frame = rp_scrubber_get_frame (self->scrubber);
  guint n_invalid = 0;

  *order = (RpFootageOrder){ .task = self->task,
                             .sources = rp_source_list_get_paths (self->sources),
                             .to = INFINITY,
                             .replay_path = self->replay_path,
                             .layout = rp_layouts_get_chosen (self->settings),
                             .offset = NAN };
  n_invalid += !read_time (self->from, 0, &order->from);
  n_invalid += !read_time (self->to, 0, &order->to);
  n_invalid += !read_time (self->offset, -INFINITY, &order->offset);

  return n_invalid > 0              ? _ ("Type a time such as 3.2 or 1:03.5")
         : order->to <= order->from ? _ ("A cut must end after it starts")
         : frame != NULL && order->from >= frame->length
           ? _ ("The video ends before the cut starts")
           : NULL;
}

static gboolean
is_complete (RpFootageDialog *self, const RpFootageOrder *order)
{
  if (order->sources[0] == NULL || rp_scrubber_get_frame (self->scrubber) == NULL)
    return FALSE;

  return self->task == RP_FOOTAGE_CUT    ? order->from > 0 || isfinite (order->to)
         : self->task == RP_FOOTAGE_JOIN ? order->sources[1] != NULL
                                         : self->run != NULL && !isnan (order->offset);
}

static void
check (RpFootageDialog *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  RpFootageOrder order;
  const char *complaint = read_order (self, &order);
  gboolean has_frame = order.sources[0] != NULL && rp_scrubber_get_frame (self->scrubber) != NULL;

  rp_label_take_optional_text (self->complaint, g_strdup (complaint != NULL ? complaint : ""));
  gtk_widget_action_set_enabled (widget, "footage.start",
                                 complaint == NULL && is_complete (self, &order));
  gtk_widget_action_set_enabled (widget, "footage.mark", has_frame);
  gtk_widget_action_set_enabled (widget, "footage.nudge", has_frame && !isnan (order.offset));
}

static void
changed_cb (RpFootageDialog *self)
{
  RpFootageOrder order;

  read_order (self, &order);
  rp_scrubber_set_marks (self->scrubber, (double[]){ order.from, order.to, order.offset }, 3);
  if (self->task == RP_FOOTAGE_OVERLAY)
    rp_scrubber_set_overlay (
      self->scrubber, self->run != NULL && !isnan (order.offset) ? self->run->analysis : NULL,
      &order.layout, order.offset);
  check (self);
}

/* The end shows the last frame that is kept. */
static void
entered_cb (RpFootageDialog *self, GtkEditable *field)
{
  double time = NAN;

  if (read_time (field, -INFINITY, &time) && !isnan (time))
    rp_scrubber_seek (self->scrubber, field == self->to ? time - RP_SCRUBBER_STEP_BACK : time);
}

static void
edit_layout_cb (RpFootageDialog *self)
{
  const RpFootageFrame *frame = rp_scrubber_get_frame (self->scrubber);

  rp_layout_editor_present (GTK_WIDGET (self), self->run, NAN,
                            frame != NULL ? rp_shape_for_size (frame->width, frame->height)
                                          : RP_SHAPE_WIDE);
}

/* Takes the text. */
static void
show_finding (RpFootageDialog *self, char *text, gboolean is_warning)
{
  rp_label_take_optional_text (self->finding, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->finding),
                              (const char *[]){ is_warning ? "warning" : "dim-label", NULL });
  gtk_spinner_set_spinning (self->spinner, self->matching != NULL);
}

static void
found_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpFootageRun) found = rp_footage_run_find_finish (result, &error);
  g_autofree char *finding = NULL;
  RpFootageDialog *self = data;

  if (rp_error_is_cancelled (error))
    return;

  g_clear_object (&self->matching);
  if (found == NULL)
    {
      show_finding (self, g_strdup (error->message), TRUE);
      return;
    }

  finding = rp_footage_offset_describe (&found->offset);
  show_finding (self,
                g_strjoin (" ", finding,
                           found->offset.match.is_sure
                             ? NULL
                             : _ ("Go to the run’s first hit in the picture, and mark it."),
                           NULL),
                !found->offset.match.is_sure);

  /* A guess is shown, but only the user makes it the offset. One that they gave meanwhile stays. */
  self->run = rp_opened_run_ref (found->run);
  if (*gtk_editable_get_text (self->offset) == '\0' && !isnan (found->offset.match.time))
    {
      rp_scrubber_seek (self->scrubber, found->offset.match.time);
      if (found->offset.match.is_sure)
        write_time (self->offset, found->offset.match.time);
    }

  changed_cb (self);
}

static void
find_run (RpFootageDialog *self)
{
  g_clear_pointer (&self->run, rp_opened_run_unref);
  write_time (self->offset, NAN);
  if (self->shown_path != NULL && self->replay_path != NULL)
    {
      rp_footage_run_find_async (self->shown_path, self->replay_path,
                                 rp_cancellable_renew (&self->matching), found_cb, self);
      show_finding (self, g_strdup (_ ("Listening for the run…")), FALSE);
    }

  changed_cb (self);
}

static void
show_name (AdwActionRow *row, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  adw_action_row_set_subtitle (row, name);
}

static void
sources_changed_cb (RpFootageDialog *self)
{
  const char *path = rp_source_list_get_selected (self->sources);

  gtk_stack_set_visible_child_name (self->views, path != NULL ? "scrubber" : "empty");
  if (g_strcmp0 (path, self->shown_path) != 0)
    {
      g_free (self->shown_path);
      self->shown_path = g_strdup (path);
      if (path != NULL)
        {
          show_name (self->video_row, path);
          rp_scrubber_open (self->scrubber, path);
          find_run (self);
        }
    }

  check (self);
}

static void
add_video (GtkWidget *widget, const char *path)
{
  RpFootageDialog *self = RP_FOOTAGE_DIALOG (widget);

  if (self->task != RP_FOOTAGE_JOIN)
    rp_source_list_clear (self->sources);
  rp_source_list_add (self->sources, path);
}

static void
set_replay (GtkWidget *widget, const char *path)
{
  RpFootageDialog *self = RP_FOOTAGE_DIALOG (widget);

  g_free (self->replay_path);
  self->replay_path = g_strdup (path);
  show_name (self->run_row, path);
  find_run (self);
}

static gboolean
drop_cb (RpFootageDialog *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    {
      const char *path = g_file_peek_path (file->data);

      if (path != NULL && self->task == RP_FOOTAGE_OVERLAY && rp_path_names_any_run (path))
        set_replay (GTK_WIDGET (self), path);
      else if (path != NULL)
        add_video (GTK_WIDGET (self), path);
    }

  return TRUE;
}

static void
choose_video_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (widget, &(RpFileRequest){ .mode = RP_CHOOSE_FILE, .title = _ ("Choose a Video") },
                  add_video);
}

static void
choose_run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (widget,
                  &(RpFileRequest){ .mode = RP_CHOOSE_REPLAY,
                                    .title = _ ("Choose the Recorded Run"),
                                    .filter_name = _ ("Replays") },
                  set_replay);
}

/* The frame on show is kept at either end. */
static void
mark_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpFootageDialog *self = RP_FOOTAGE_DIALOG (widget);
  const RpFootageFrame *frame = rp_scrubber_get_frame (self->scrubber);
  const char *which = g_variant_get_string (parameter, NULL);

  if (g_str_equal (which, "to"))
    write_time (self->to, frame->end);
  else
    write_time (g_str_equal (which, "from") ? self->from : self->offset, frame->start);
}

static void
nudge_action (GtkWidget *widget, const char *name, GVariant *n_frames)
{
  RpFootageDialog *self = RP_FOOTAGE_DIALOG (widget);
  const RpFootageFrame *frame = rp_scrubber_get_frame (self->scrubber);
  RpFootageOrder order;

  read_order (self, &order);
  write_time (self->offset,
              order.offset
                + g_variant_get_int32 (n_frames) * fmin (frame->end - frame->start, LONGEST_NUDGE));
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpFootageDialog *self = RP_FOOTAGE_DIALOG (widget);
  g_autofree char *folder = rp_video_choices_dup_folder (self->settings);
  g_autoptr (GHashTable) taken = rp_queue_dup_outputs (self->queue);
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  RpFootageOrder order;

  read_order (self, &order);
  output =
    rp_footage_order_dup_output (&order, folder, adw_combo_row_get_selected (self->format), taken);
  order.output = output;
  if (rp_queue_add_footage (self->queue, &order, &error))
    gtk_window_close (GTK_WINDOW (self));
  else
    rp_label_take_optional_text (self->complaint, g_strdup (error->message));
}

static void
rp_footage_dialog_dispose (GObject *object)
{
  RpFootageDialog *self = RP_FOOTAGE_DIALOG (object);

  rp_cancellable_clear (&self->matching);
  if (self->settings != NULL)
    g_signal_handlers_disconnect_by_data (self->settings, self);
  g_clear_object (&self->settings);
  g_clear_object (&self->queue);
  g_clear_pointer (&self->run, rp_opened_run_unref);
  g_clear_pointer (&self->shown_path, g_free);
  g_clear_pointer (&self->replay_path, g_free);

  G_OBJECT_CLASS (rp_footage_dialog_parent_class)->dispose (object);
}

static void
rp_footage_dialog_class_init (RpFootageDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_footage_dialog_dispose;

  g_type_ensure (RP_TYPE_FOLDER_ROW);
  g_type_ensure (RP_TYPE_LAYOUT_ROW);
  g_type_ensure (RP_TYPE_SCRUBBER);
  g_type_ensure (RP_TYPE_SOURCE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-footage-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, complaint);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, views);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, scrubber);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, video_group);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, video_row);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, join_group);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, sources);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, overlay_group);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, run_row);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, finding);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, offset);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, range_group);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, from);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, to);
  gtk_widget_class_bind_template_child (widget_class, RpFootageDialog, format);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, edit_layout_cb);
  gtk_widget_class_bind_template_callback (widget_class, entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, sources_changed_cb);

  gtk_widget_class_install_action (widget_class, "footage.choose-video", NULL, choose_video_action);
  gtk_widget_class_install_action (widget_class, "footage.choose-run", NULL, choose_run_action);
  gtk_widget_class_install_action (widget_class, "footage.mark", "s", mark_action);
  gtk_widget_class_install_action (widget_class, "footage.nudge", "i", nudge_action);
  gtk_widget_class_install_action (widget_class, "footage.start", NULL, start_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_footage_dialog_init (RpFootageDialog *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->settings = rp_settings_dup ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->settings, "changed::" RP_LAYOUT_SETTING, G_CALLBACK (changed_cb),
                            self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}

void
rp_footage_dialog_present (GtkWidget *asker, RpQueue *queue, RpFootageTask task,
                           const RpOpenedRun *run)
{
  const char *const titles[] = { _ ("Cut a Video"), _ ("Join Videos"),
                                 _ ("Put the Overlay on a Recording") };
  const char *const verbs[] = { C_ ("video", "C_ut"), C_ ("video", "_Join"), _ ("_Render") };
  RpFootageDialog *self = g_object_new (RP_TYPE_FOOTAGE_DIALOG, "title", titles[task],
                                        "transient-for", gtk_widget_get_root (asker), NULL);

  self->queue = g_object_ref (queue);
  self->task = task;
  gtk_button_set_label (self->start_button, verbs[task]);
  gtk_widget_set_visible (self->video_group, task != RP_FOOTAGE_JOIN);
  gtk_widget_set_visible (self->range_group, task != RP_FOOTAGE_JOIN);
  gtk_widget_set_visible (self->join_group, task == RP_FOOTAGE_JOIN);
  gtk_widget_set_visible (self->overlay_group, task == RP_FOOTAGE_OVERLAY);
  if (run != NULL)
    set_replay (GTK_WIDGET (self), run->path);

  changed_cb (self);
  gtk_window_present (GTK_WINDOW (self));
}
