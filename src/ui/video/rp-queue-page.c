#include "ui/video/rp-queue-page.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "ui/video/rp-job-notifier.h"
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
  RpGame *game; /* NULL if it could not be had */
  RpVideoSettings *settings;
  GtkApplication *inhibited; /* while the machine is kept awake */
  guint inhibit_cookie;
};

typedef struct
{
  GStrv paths;
  char *folder;
  RpVideoFormat format;
} Request;

G_DEFINE_FINAL_TYPE (RpQueuePage, rp_queue_page, ADW_TYPE_BIN)

static void
keep_awake (RpQueuePage *self, gboolean awake)
{
  if (awake == (self->inhibited != NULL))
    return;

  if (awake)
    {
      self->inhibited = GTK_APPLICATION (g_application_get_default ());
      self->inhibit_cookie = gtk_application_inhibit (
        self->inhibited, NULL, GTK_APPLICATION_INHIBIT_SUSPEND, _ ("Making videos"));
      return;
    }

  if (self->inhibit_cookie != 0)
    gtk_application_uninhibit (self->inhibited, self->inhibit_cookie);
  self->inhibited = NULL;
}

static void
queue_changed_cb (RpQueuePage *self)
{
  guint n_jobs = g_list_model_get_n_items (rp_queue_get_jobs (self->queue));
  guint n_left = rp_queue_count_unfinished (self->queue);
  g_autofree char *subtitle =
    g_strdup_printf (ngettext ("%u job left", "%u jobs left", n_left), n_left);

  adw_window_title_set_subtitle (self->title, n_left > 0 ? subtitle : "");
  gtk_stack_set_visible_child_name (self->views, n_jobs > 0 ? "jobs" : "empty");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "videos.clear", n_jobs > n_left);
  keep_awake (self, n_left > 0);
}

static void
queue_problem_cb (RpQueuePage *self, const char *message)
{
  rp_toast (GTK_WIDGET (self), message);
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

RpQueue *
rp_queue_page_resume (RpQueuePage *self, GError **error)
{
  g_autoptr (GtkNoSelection) selection = NULL;
  g_autoptr (GError) failure = NULL;

  if (self->queue != NULL)
    return self->queue;

  self->queue = rp_queue_open (&failure);
  gtk_widget_set_sensitive (self->controls, self->queue != NULL);
  if (self->queue == NULL)
    {
      rp_status_page_show_text (self->failure, failure->message);
      gtk_stack_set_visible_child_name (self->views, "failure");
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  selection = gtk_no_selection_new (g_object_ref (rp_queue_get_jobs (self->queue)));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
  g_signal_connect_swapped (self->queue, "changed", G_CALLBACK (queue_changed_cb), self);
  g_signal_connect_swapped (self->queue, "problem", G_CALLBACK (queue_problem_cb), self);
  if (rp_queue_get_notice (self->queue) != NULL)
    show_notice (self);
  rp_job_notifier_watch (self->queue);
  rp_queue_start (self->queue, self->game);
  return self->queue;
}

void
rp_queue_page_set_game (RpQueuePage *self, RpGame *game)
{
  g_set_object (&self->game, game);
}

RpGame *
rp_queue_page_get_game (RpQueuePage *self)
{
  return self->game;
}

RpVideoSettings *
rp_queue_page_get_settings (RpQueuePage *self)
{
  return self->settings;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_strfreev (request->paths);
  g_free (request->folder);
  g_free (request);
}

static void
plan_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  g_task_return_pointer (task,
                         rp_batch_plan (rp_video_format_get_batch_kind (request->format),
                                        (const char *const *) request->paths, request->folder),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void
planned_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpQueuePage) self = data;
  g_autoptr (GPtrArray) items = g_task_propagate_pointer (G_TASK (result), NULL);
  const Request *request = g_task_get_task_data (G_TASK (result));

  if (self->queue == NULL || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  if (items->len == 0)
    rp_toast (GTK_WIDGET (self), _ ("That folder is empty"));
  rp_queue_add_conversions (self->queue, items, &(RpConvertOptions){ .format = request->format });
}

void
rp_queue_page_add (RpQueuePage *self, const char *const *paths)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, planned_cb, g_object_ref (self));
  Request request = { g_strdupv ((GStrv) paths),
                      g_strdup (rp_video_settings_get_folder (self->settings)),
                      rp_video_settings_get_conversion (self->settings) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_task_run_in_thread (task, plan_in_thread);
}

static void
add_path (GtkWidget *widget, const char *path)
{
  rp_queue_page_add (RP_QUEUE_PAGE (widget), (const char *const[]){ path, NULL });
}

static void
set_folder (GtkWidget *widget, const char *path)
{
  rp_video_settings_set_folder (RP_QUEUE_PAGE (widget)->settings, path);
}

static void
show_folder (RpQueuePage *self)
{
  rp_label_take_text (self->folder_label,
                      rp_path_dup_display (rp_video_settings_get_folder (self->settings)));
}

static void
format_changed_cb (RpQueuePage *self)
{
  rp_video_settings_set_conversion (self->settings, gtk_drop_down_get_selected (self->format));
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
  rp_choose_file (
    widget, &(RpFileRequest){ .mode = RP_CHOOSE_FOLDER, .title = _ ("Convert a Folder of Videos") },
    add_path);
}

static void
choose_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (
    widget, &(RpFileRequest){ .mode = RP_CHOOSE_FOLDER, .title = _ ("Folder for the Results") },
    set_folder);
}

static void
clear_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_queue_clear_finished (RP_QUEUE_PAGE (widget)->queue);
}

static void
setup_cb (RpQueuePage *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, g_object_new (RP_TYPE_JOB_ROW, NULL));
}

static void
bind_cb (RpQueuePage *self, GtkListItem *item)
{
  rp_job_row_set_job (RP_JOB_ROW (gtk_list_item_get_child (item)), gtk_list_item_get_item (item));
}

static void
rp_queue_page_dispose (GObject *object)
{
  RpQueuePage *self = RP_QUEUE_PAGE (object);

  if (self->queue != NULL)
    g_signal_handlers_disconnect_by_data (self->queue, self);
  g_clear_object (&self->queue);
  g_clear_object (&self->settings);
  g_clear_object (&self->game);
  keep_awake (self, FALSE);

  G_OBJECT_CLASS (rp_queue_page_parent_class)->dispose (object);
}

static void
rp_queue_page_class_init (RpQueuePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_queue_page_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-queue-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, title);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, controls);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, format);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, folder_label);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, views);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, list);
  gtk_widget_class_bind_template_child (widget_class, RpQueuePage, failure);
  gtk_widget_class_bind_template_callback (widget_class, setup_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);

  gtk_widget_class_install_action (widget_class, "videos.add-file", NULL, add_file_action);
  gtk_widget_class_install_action (widget_class, "videos.add-folder", NULL, add_folder_action);
  gtk_widget_class_install_action (widget_class, "videos.choose-folder", NULL,
                                   choose_folder_action);
  gtk_widget_class_install_action (widget_class, "videos.clear", NULL, clear_action);
}

static void
rp_queue_page_init (RpQueuePage *self)
{
  g_autoptr (GtkStringList) formats =
    gtk_string_list_new ((const char *const[]){ [RP_VIDEO_MP4] = "MP4",
                                                [RP_VIDEO_MKV] = "MKV",
                                                [RP_VIDEO_WEBM] = "WebM",
                                                [RP_VIDEO_MOV] = "MOV",
                                                NULL });

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->format, G_LIST_MODEL (formats));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "videos.clear", FALSE);

  self->settings = rp_video_settings_new ();
  gtk_drop_down_set_selected (self->format, rp_video_settings_get_conversion (self->settings));
  show_folder (self);
  g_signal_connect_object (self->format, "notify::selected", G_CALLBACK (format_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "folder-changed", G_CALLBACK (show_folder), self,
                           G_CONNECT_SWAPPED);
}
