#include "ui/edit/rp-strip-dialog.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-task.h"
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

typedef struct
{
  RpStrip *strip;
  RpStripOptions options;
  char *path;
  gboolean overwrite_source;
} Order;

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
order_free (gpointer data)
{
  Order *order = data;

  rp_strip_unref (order->strip);
  g_free (order->path);
  g_free (order);
}

static gpointer
save (gpointer data, GError **error)
{
  Order *order = data;

  return rp_strip_save (order->strip, &order->options, order->path, TRUE, order->overwrite_source,
                        error)
           ? order->path
           : NULL;
}

static void
saved (GtkWidget *widget, gpointer path, gpointer data)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);
  const Order *order = data;
  const char *warning = rp_strip_get_warning (order->strip, order->options.switches);
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (widget)));

  rp_toast (parent, text);
  if (warning != NULL)
    rp_toast (parent, warning);
  gtk_window_destroy (GTK_WINDOW (widget));
}

static void
save_to (GtkWidget *widget, const char *path)
{
  static const RpTask task = {
    save, saved, NULL, N_ ("Could Not Save the Chart"), order_free, NULL
  };
  RpStripDialog *self = RP_STRIP_DIALOG (widget);
  Order order = { rp_strip_ref (self->strip), rp_effects_page_get_options (self->page),
                  g_strdup (path), gtk_check_button_get_active (self->overwrite) };

  rp_task_run (&task, widget, g_memdup2 (&order, sizeof order));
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
  const char *source = rp_strip_get_path (self->strip);
  g_autofree char *path = g_strdup_printf (
    "%.*s (%s).adofai",
    (int) (strlen (source) - (rp_chart_has_extension (source) ? strlen (".adofai") : 0)), source,
    C_ ("file name", "stripped"));

  if (gtk_check_button_get_active (self->overwrite))
    rp_ask (widget,
            &(RpQuestion){ .heading = _ ("Overwrite the Chart?"),
                           .body = _ ("The original goes to the trash."),
                           .action = _ ("_Overwrite"),
                           .destructive = TRUE },
            overwrite_confirmed);
  else
    rp_choose_file (widget,
                    &(RpFileRequest){ .mode = RP_CHOOSE_SAVE,
                                      .title = _ ("Save Stripped Chart"),
                                      .suggested_name = path },
                    save_to);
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

static gpointer
load (gpointer path, GError **error)
{
  return rp_strip_load (path, error);
}

static void
loaded (GtkWidget *asker, gpointer strip, gpointer path)
{
  RpStripDialog *self =
    g_object_new (RP_TYPE_STRIP_DIALOG, "transient-for", gtk_widget_get_root (asker), NULL);
  g_autofree char *name = rp_path_dup_display (path);
  g_autofree char *markup = g_markup_escape_text (name, -1);

  self->strip = rp_strip_ref (strip);
  adw_preferences_group_set_description (rp_effects_page_get_top (self->page), markup);
  rp_effects_page_show_counts (self->page, strip);
  gtk_widget_activate_action (GTK_WIDGET (self->page), "effects.preset", "s", "visual");
  gtk_window_present (GTK_WINDOW (self));
}

void
rp_strip_dialog_present (GtkWidget *asker, const char *chart_path)
{
  static const RpTask task = { load,   loaded,
                               NULL,   N_ ("Cannot Use This Chart"),
                               g_free, (GDestroyNotify) rp_strip_unref };

  rp_task_run (&task, asker, g_strdup (chart_path));
}
