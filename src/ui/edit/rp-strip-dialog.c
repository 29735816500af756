#include "ui/edit/rp-strip-dialog.h"

#include <glib/gi18n.h>

#include "app/edit/rp-stripping.h"
#include "ui/common/rp-busy.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-effects-page.h"

struct _RpStripDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  RpEffectsPage *page;
  GtkCheckButton *overwrite;

  RpStrip *strip;
};

G_DEFINE_FINAL_TYPE (RpStripDialog, rp_strip_dialog, ADW_TYPE_WINDOW)

static void
changed_cb (RpStripDialog *self)
{
  guint32 switches = rp_effects_page_get_options (self->page).switches;
  guint count = rp_strip_count (self->strip, switches);
  g_autofree char *text =
    g_strdup_printf (ngettext ("%u event will go", "%u events will go", count), count);

  adw_window_title_set_subtitle (self->title, text);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "strip.save", switches != 0);
}

static void
show_saved (RpStripDialog *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);
  const char *warning =
    rp_strip_get_warning (self->strip, rp_effects_page_get_options (self->page).switches);
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));

  rp_toast (parent, text);
  if (warning != NULL)
    rp_toast (parent, warning);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = rp_strip_save_finish (result, &error);

  if (!rp_busy_end (self))
    return;

  if (path != NULL)
    show_saved (self, path);
  else
    rp_show_error (self, _ ("Could Not Save the Chart"), error->message);
}

static void
save_to (GtkWidget *widget, const char *path)
{
  RpStripDialog *self = RP_STRIP_DIALOG (widget);
  RpStripOptions options = rp_effects_page_get_options (self->page);

  rp_strip_save_async (self->strip, &options, path, gtk_check_button_get_active (self->overwrite),
                       saved_cb, rp_busy_begin (self));
}

static void
overwrite_confirmed (GtkWidget *widget, GtkWidget *extra)
{
  save_to (widget, rp_strip_get_path (RP_STRIP_DIALOG (widget)->strip));
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpStripDialog *self = RP_STRIP_DIALOG (widget);
  g_autofree char *path = rp_strip_suggest_path (self->strip);

  if (gtk_check_button_get_active (self->overwrite))
    rp_ask (widget,
            &(RpQuestion){ .heading = _ ("Overwrite the Chart?"),
                           .body = _ ("The original goes to the trash."),
                           .action = _ ("_Overwrite"),
                           .destructive = TRUE },
            overwrite_confirmed);
  else
    rp_choose_destination (widget, _ ("Save Stripped Chart"), path, save_to);
}

static void
rp_strip_dialog_finalize (GObject *object)
{
  rp_strip_unref (RP_STRIP_DIALOG (object)->strip);

  G_OBJECT_CLASS (rp_strip_dialog_parent_class)->finalize (object);
}

static void
rp_strip_dialog_class_init (RpStripDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_strip_dialog_finalize;

  g_type_ensure (RP_TYPE_EFFECTS_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("edit/rp-strip-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpStripDialog, title);
  gtk_widget_class_bind_template_child (widget_class, RpStripDialog, page);
  gtk_widget_class_bind_template_child (widget_class, RpStripDialog, overwrite);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);

  gtk_widget_class_install_action (widget_class, "strip.save", NULL, save_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
rp_strip_dialog_init (RpStripDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
present (GtkWidget *asker, RpStrip *strip)
{
  RpStripDialog *self =
    g_object_new (RP_TYPE_STRIP_DIALOG, "transient-for", gtk_widget_get_root (asker), NULL);

  self->strip = rp_strip_ref (strip);
  rp_effects_page_use_for_chart (self->page, strip);
  gtk_widget_activate_action (GTK_WIDGET (self->page), "effects.preset", "s", "visual");
  rp_present_soon (self);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer asker)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpStrip) strip = rp_strip_load_finish (result, &error);

  if (!rp_busy_end (asker))
    return;

  if (strip != NULL)
    present (asker, strip);
  else
    rp_show_error (asker, _ ("Cannot Use This Chart"), error->message);
}

void
rp_strip_dialog_present (GtkWidget *asker, const char *chart_path)
{
  rp_strip_load_async (chart_path, loaded_cb, rp_busy_begin (asker));
}
