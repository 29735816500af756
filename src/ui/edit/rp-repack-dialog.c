#include "ui/edit/rp-repack-dialog.h"

#include <glib/gi18n.h>

#include "app/video/rp-conversion.h"
#include "app/work/rp-work.h"
#include "model/edit/rp-replay-save.h"
#include "ui/common/rp-busy.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpRepackDialog
{
  AdwWindow parent_instance;

  GtkButton *close_button;
  GtkWidget *start_button;
  GtkWidget *choices;
  GtkCheckButton *encrypted;
  GtkProgressBar *bar;
  GtkLabel *report;

  GStrv paths;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (RpRepackDialog, rp_repack_dialog, ADW_TYPE_WINDOW)

static void
converted_cb (GObject *source, GAsyncResult *result, gpointer choices)
{
  RpRepackDialog *self = RP_REPACK_DIALOG (gtk_widget_get_root (choices));
  g_autoptr (GPtrArray) items = rp_conversion_run_finish (result);
  g_autoptr (GString) failures = g_string_new (NULL);
  guint counts[RP_BATCH_FAILED + 1] = { 0 };

  if (!rp_busy_end (choices) || items == NULL)
    return;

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
  gtk_widget_set_visible (self->choices, FALSE);
  gtk_button_set_label (self->close_button, _ ("_Close"));
}

static void
convert_into (GtkWidget *widget, const char *folder)
{
  RpRepackDialog *self = RP_REPACK_DIALOG (widget);
  g_autoptr (RpWorkProgress) progress = rp_work_progress_new ();
  const char *format = gtk_check_button_get_active (self->encrypted) ? "sprp" : "psprp";
  const RpConversion conversion = { rp_replay_batch_kind_find (format), self->paths,
                                    (char *) folder, FALSE, progress };

  gtk_widget_set_visible (self->start_button, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->bar), TRUE);
  g_object_bind_property (progress, "fraction", self->bar, "fraction", G_BINDING_DEFAULT);
  rp_conversion_run_async (&conversion, rp_cancellable_renew (&self->cancellable), converted_cb,
                           rp_busy_begin (self->choices));
}

static void
start_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_folder (widget, _ ("Folder for the Results"), convert_into);
}

static void
rp_repack_dialog_dispose (GObject *object)
{
  RpRepackDialog *self = RP_REPACK_DIALOG (object);

  rp_cancellable_clear (&self->cancellable);
  g_clear_pointer (&self->paths, g_strfreev);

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

  self->paths = paths;
  gtk_window_present (GTK_WINDOW (self));
}
