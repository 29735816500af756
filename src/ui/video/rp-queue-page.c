#include "ui/video/rp-queue-page.h"

#include <glib/gi18n.h>

#include "app/video/rp-conversion.h"
#include "app/video/rp-video-choices.h"
#include "app/work/rp-work.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"
#include "ui/video/rp-footage-dialog.h"
#include "ui/video/rp-job-row.h"

struct _RpQueuePage
{
  AdwBin parent_instance;

  AdwWindowTitle *title;
  GtkWidget *controls;
  GtkDropDown *format;
  GtkLabel *folder_label;
  GtkStack *views;
  GtkListView *list;
  AdwStatusPage *failure;

  RpQueue *queue;
  GSettings *settings;
  GCancellable *planning;
};

G_DEFINE_FINAL_TYPE (RpQueuePage, rp_queue_page, ADW_TYPE_BIN)

static void
queue_changed_cb (RpQueuePage *self)
{
  guint n_jobs = g_list_model_get_n_items (rp_queue_get_jobs (self->queue));
  guint n_left = rp_queue_count_unfinished (self->queue);
  g_autofree char *subtitle =
    g_strdup_printf (ngettext ("%u job left", "%u jobs left", n_left), n_left);
  const char *failure = rp_queue_get_failure (self->queue);

  adw_window_title_set_subtitle (self->title, n_left > 0 ? subtitle : "");
  gtk_stack_set_visible_child_name (self->views, failure != NULL ? "failure"
                                                 : n_jobs > 0    ? "jobs"
                                                                 : "empty");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "videos.clear", n_jobs > n_left);
  gtk_widget_set_sensitive (self->controls, failure == NULL);
  if (failure != NULL)
    rp_status_page_show_text (self->failure, failure);
}

/* The queue is first opened before the window is shown. */
static void
show_notice (RpQueuePage *self)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));

  g_signal_handlers_disconnect_by_func (window, show_notice, self);
  if (gtk_widget_get_mapped (window))
    rp_show_error (window, _ ("The Queue Was Damaged"), rp_queue_get_notice (self->queue));
  else
    g_signal_connect_object (window, "map", G_CALLBACK (show_notice), self,
                             G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
rp_queue_page_set_queue (RpQueuePage *self, RpQueue *queue)
{
  g_autoptr (GtkNoSelection) selection =
    gtk_no_selection_new (g_object_ref (rp_queue_get_jobs (queue)));

  self->queue = g_object_ref (queue);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
  g_signal_connect_swapped (queue, "notify", G_CALLBACK (queue_changed_cb), self);
  g_signal_connect_swapped (queue, "notify::notice", G_CALLBACK (show_notice), self);
  g_signal_connect_swapped (queue, "problem", G_CALLBACK (rp_toast), self);
  queue_changed_cb (self);
}

/* The format is the one that was shown when the files were added. */
typedef struct
{
  RpQueuePage *page;
  RpVideoFormat format;
} Request;

static void
planned_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autofree Request *request = data;
  g_autoptr (GPtrArray) items = rp_conversion_run_finish (result);

  if (items == NULL)
    return;

  if (items->len == 0)
    rp_toast (GTK_WIDGET (request->page), _ ("That folder is empty"));
  rp_queue_add_conversions (request->page->queue, items, request->format, FALSE, NULL);
}

void
rp_queue_page_add (RpQueuePage *self, const char *const *paths)
{
  g_autofree char *folder = rp_video_choices_dup_folder (self->settings);
  Request request = { self, gtk_drop_down_get_selected (self->format) };
  const RpConversion plan = { .kind = rp_video_format_get_batch_kind (request.format),
                              .paths = (GStrv) paths,
                              .folder = folder };

  rp_conversion_run_async (&plan, self->planning, planned_cb, g_memdup2 (&request, sizeof request));
}

static void
add_path (GtkWidget *widget, const char *path)
{
  rp_queue_page_add (RP_QUEUE_PAGE (widget), (const char *const[]){ path, NULL });
}

static gboolean
format_from_setting (GValue *value, GVariant *name, gpointer data)
{
  RpVideoFormat format;

  if (!rp_video_format_parse (g_variant_get_string (name, NULL), &format))
    return FALSE;

  g_value_set_uint (value, format);
  return TRUE;
}

static GVariant *
format_to_setting (const GValue *value, const GVariantType *type, gpointer data)
{
  return g_variant_new_string (rp_video_format_get_name (g_value_get_uint (value)));
}

static void
add_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (
    widget, &(RpFileRequest){ .mode = RP_CHOOSE_FILE, .title = _ ("Convert a Video") }, add_path);
}

static void
add_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_folder (widget, _ ("Convert a Folder of Videos"), add_path);
}

static void
edit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (RpFootageTask task = RP_FOOTAGE_CUT; task <= RP_FOOTAGE_OVERLAY; task++)
    if (g_str_has_suffix (name, rp_footage_task_get_name (task)))
      rp_footage_dialog_present (widget, RP_QUEUE_PAGE (widget)->queue, task, NULL);
}

static void
clear_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_queue_clear_finished (RP_QUEUE_PAGE (widget)->queue);
}

static void
rp_queue_page_dispose (GObject *object)
{
  RpQueuePage *self = RP_QUEUE_PAGE (object);

  if (self->queue != NULL)
    g_signal_handlers_disconnect_by_data (self->queue, self);
  g_clear_object (&self->queue);
  g_clear_object (&self->settings);
  rp_cancellable_clear (&self->planning);

  G_OBJECT_CLASS (rp_queue_page_parent_class)->dispose (object);
}

static void
rp_queue_page_class_init (RpQueuePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_queue_page_dispose;

  g_type_ensure (RP_TYPE_JOB_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-queue-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, title);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, controls);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, format);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, folder_label);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, views);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, list);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, failure);

  gtk_widget_class_install_action (widget_class, "videos.add-file", NULL, add_file_action);
  gtk_widget_class_install_action (widget_class, "videos.add-folder", NULL, add_folder_action);
  gtk_widget_class_install_action (widget_class, "videos.choose-folder", NULL,
                                   rp_video_folder_choose_action);
  gtk_widget_class_install_action (widget_class, "videos.cut", NULL, edit_action);
  gtk_widget_class_install_action (widget_class, "videos.join", NULL, edit_action);
  gtk_widget_class_install_action (widget_class, "videos.overlay", NULL, edit_action);
  gtk_widget_class_install_action (widget_class, "videos.clear", NULL, clear_action);
}

static void
rp_queue_page_init (RpQueuePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->planning = g_cancellable_new ();
  self->settings = rp_settings_dup ();
  g_settings_bind_with_mapping (self->settings, "convert-to", self->format, "selected",
                                G_SETTINGS_BIND_NO_SENSITIVITY, format_from_setting,
                                format_to_setting, NULL, NULL);
  rp_video_folder_bind (self->folder_label, "label");
}
