#include "ui/edit/rp-repack-dialog.h"

#include <glib/gi18n.h>

#include "model/edit/rp-replay-save.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-task.h"
#include "ui/common/rp-ui-util.h"

#define PROGRESS_STEPS 1000

/* Shared with the thread, which may outlast the dialog. */
typedef struct
{
  GStrv paths;
  char *folder;
  const RpBatchKind *kind;
  GCancellable *cancellable;
  int progress; /* atomic */
} Order;

struct _RpRepackDialog
{
  AdwWindow parent_instance;

  GtkButton *close_button;
  GtkWidget *start_button;
  GtkWidget *choices;
  GtkCheckButton *encrypted;
  GtkProgressBar *bar;
  GtkLabel *report;

  Order *order;
};

G_DEFINE_FINAL_TYPE (RpRepackDialog, rp_repack_dialog, ADW_TYPE_WINDOW)

static void
order_clear (gpointer data)
{
  Order *order = data;

  g_strfreev (order->paths);
  g_free (order->folder);
  g_object_unref (order->cancellable);
}

static void
order_unref (gpointer order)
{
  g_atomic_rc_box_release_full (order, order_clear);
}

static void
store_progress (double fraction, gpointer order)
{
  g_atomic_int_set (&((Order *) order)->progress, (int) (fraction * PROGRESS_STEPS));
}

static gpointer
convert (gpointer data, GError **error)
{
  Order *order = data;
  GPtrArray *items = rp_batch_plan (order->kind, (const char *const *) order->paths, order->folder);

  rp_batch_run (order->kind, items,
                &(RpBatchOrder){ FALSE, store_progress, order, order->cancellable });
  return items;
}

static void
converted (GtkWidget *choices, gpointer result, gpointer data)
{
  RpRepackDialog *self = RP_REPACK_DIALOG (gtk_widget_get_root (choices));
  g_autoptr (GString) failures = g_string_new (NULL);
  guint counts[RP_BATCH_FAILED + 1] = { 0 };
  GPtrArray *items = result;

  for (guint i = 0; i < items->len; i++)
    {
      const RpBatchItem *item = items->pdata[i];
      g_autofree char *name = g_filename_display_basename (item->input);
      g_autofree char *reason =
        item->status == RP_BATCH_FAILED ? g_utf8_make_valid (item->reason, -1) : NULL;

      counts[item->status]++;
      if (reason != NULL)
        g_string_append_printf (failures, "\n\n%s: %s", name, reason);
    }

  rp_label_take_text (self->report,
                      g_strdup_printf (_ ("Converted: %u. Already current: %u. Failed: %u.%s"),
                                       counts[RP_BATCH_CONVERTED], counts[RP_BATCH_SKIPPED],
                                       counts[RP_BATCH_FAILED], failures->str));
  gtk_widget_set_visible (GTK_WIDGET (self->bar), FALSE);
  gtk_widget_set_visible (choices, FALSE);
  gtk_button_set_label (self->close_button, _ ("_Close"));
}

static gboolean
tick_cb (GtkWidget *bar, GdkFrameClock *clock, gpointer order)
{
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (bar),
                                 (double) g_atomic_int_get (&((Order *) order)->progress)
                                   / PROGRESS_STEPS);
  return gtk_widget_get_visible (bar);
}

static void
convert_into (GtkWidget *widget, const char *folder)
{
  static const RpTask task = { convert, converted,   NULL,
                               NULL,    order_unref, (GDestroyNotify) g_ptr_array_unref };
  RpRepackDialog *self = RP_REPACK_DIALOG (widget);

  self->order->folder = g_strdup (folder);
  self->order->kind =
    rp_replay_batch_kind_find (gtk_check_button_get_active (self->encrypted) ? "sprp" : "psprp");
  gtk_widget_set_visible (self->start_button, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->bar), TRUE);
  gtk_widget_add_tick_callback (GTK_WIDGET (self->bar), tick_cb,
                                g_atomic_rc_box_acquire (self->order), order_unref);
  rp_task_run (&task, self->choices, g_atomic_rc_box_acquire (self->order));
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (
    widget, &(RpFileRequest){ .mode = RP_CHOOSE_FOLDER, .title = _ ("Folder for the Results") },
    convert_into);
}

static void
rp_repack_dialog_dispose (GObject *object)
{
  RpRepackDialog *self = RP_REPACK_DIALOG (object);

  if (self->order != NULL)
    g_cancellable_cancel (self->order->cancellable);
  g_clear_pointer (&self->order, order_unref);

  G_OBJECT_CLASS (rp_repack_dialog_parent_class)->dispose (object);
}

static void
rp_repack_dialog_class_init (RpRepackDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_repack_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("edit/rp-repack-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRepackDialog, close_button);
  gtk_widget_class_bind_template_child (widget_class, RpRepackDialog, start_button);
  gtk_widget_class_bind_template_child (widget_class, RpRepackDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, RpRepackDialog, encrypted);
  gtk_widget_class_bind_template_child (widget_class, RpRepackDialog, bar);
  gtk_widget_class_bind_template_child (widget_class, RpRepackDialog, report);

  gtk_widget_class_install_action (widget_class, "repack.start", NULL, start_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_repack_dialog_init (RpRepackDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rp_repack_dialog_present (GtkWidget *asker, GStrv paths)
{
  guint count = g_strv_length (paths);
  g_autofree char *title =
    g_strdup_printf (ngettext ("Convert %u Replay", "Convert %u Replays", count), count);
  RpRepackDialog *self = g_object_new (RP_TYPE_REPACK_DIALOG, "transient-for",
                                       gtk_widget_get_root (asker), "title", title, NULL);

  self->order = g_atomic_rc_box_new (Order);
  *self->order = (Order){ .paths = paths, .cancellable = g_cancellable_new () };
  gtk_window_present (GTK_WINDOW (self));
}
