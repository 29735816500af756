#include "ui/run/rp-tuf-panel.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "model/analysis/rp-tuf.h"
#include "ui/common/rp-ui-util.h"

struct _RpTufPanel
{
  AdwBin parent_instance;

  GtkLabel *objection;
  GtkWidget *form;
  GtkGrid *counts;
  GtkEditable *base;
  GtkCheckButton *no_hold_tap;
  GtkLabel *score;
  GtkLabel *notes;

  RpTufPass pass;
};

G_DEFINE_FINAL_TYPE (RpTufPanel, rp_tuf_panel, ADW_TYPE_BIN)

/* NaN unless the entry has one. */
static double
get_base (RpTufPanel *self)
{
  double base;

  return rp_tuf_parse_base (gtk_editable_get_text (self->base), *localeconv ()->decimal_point,
                            &base)
           ? base
           : NAN;
}

static char *
dup_notes (RpTufPanel *self, double base)
{
  g_auto (GStrv) notes = rp_tuf_pass_dup_notes (&self->pass);
  GString *text = g_string_new (NULL);

  /* This shows how the base was read. */
  if (isfinite (base) && isfinite (self->pass.speed))
    g_string_printf (text, _ ("For a base of %.10g at %g× speed."), base, self->pass.speed);
  else if (isnan (base) && *gtk_editable_get_text (self->base) != '\0')
    g_string_assign (text, _ ("The base score should be a number above 0"));

  for (guint i = 0; notes[i] != NULL; i++)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", notes[i]);

  return g_string_free (text, FALSE);
}

static void
show_score (RpTufPanel *self)
{
  double base = get_base (self), score;

  self->pass.no_hold_tap = gtk_check_button_get_active (self->no_hold_tap);
  score = rp_tuf_pass_get_score (&self->pass, base);

  rp_label_take_text (self->score,
                      isfinite (score) ? g_strdup_printf ("%.2f", score) : g_strdup ("–"));
  rp_label_take_optional_text (self->notes, dup_notes (self, base));
}

/* In the order and the notation of the site's form, whatever the language. */
static void
copy_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpTufPanel *self = RP_TUF_PANEL (widget);
  g_autoptr (GString) text = g_string_new (NULL);
  double score = rp_tuf_pass_get_score (&self->pass, get_base (self));
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    g_string_append_printf (text, "%s%u", i > 0 ? " " : "", self->pass.counts[i]);
  if (isfinite (score))
    g_string_append_printf (text, "\n%s", g_ascii_formatd (number, sizeof number, "%.2f", score));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text->str);
  rp_toast (widget, isfinite (score) ? _ ("Counts and score copied") : _ ("Counts copied"));
}

void
rp_tuf_panel_set_analysis (RpTufPanel *self, const RpAnalysis *analysis)
{
  g_autoptr (GError) error = NULL;
  gboolean is_clear = rp_tuf_pass_read (&self->pass, analysis, &error);

  gtk_widget_set_visible (GTK_WIDGET (self), !(analysis->progress < 1));
  gtk_widget_set_visible (self->form, is_clear);
  rp_label_take_optional_text (self->objection, g_strdup (is_clear ? "" : error->message));
  if (!is_clear)
    return;

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    rp_label_take_text (GTK_LABEL (gtk_grid_get_child_at (self->counts, 1, i)),
                        g_strdup_printf ("%u", self->pass.counts[i]));

  gtk_check_button_set_active (self->no_hold_tap, self->pass.no_hold_tap);
  show_score (self);
}

static void
rp_tuf_panel_class_init (RpTufPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-tuf-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, objection);
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, form);
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, counts);
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, base);
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, no_hold_tap);
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, score);
  gtk_widget_class_bind_template_child (widget_class, RpTufPanel, notes);
  gtk_widget_class_bind_template_callback (widget_class, show_score);
  gtk_widget_class_install_action (widget_class, "tuf.copy", NULL, copy_action);
}

static void
rp_tuf_panel_init (RpTufPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (RpTufCount i = 0; i < RP_N_TUF_COUNTS; i++)
    {
      const char *label = rp_judgement_get_label (rp_tuf_count_get_judgement (i));
      GtkWidget *count = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, NULL);

      gtk_widget_add_css_class (count, "numeric");
      gtk_grid_attach (
        self->counts,
        g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE, NULL), 0, i,
        1, 1);
      gtk_grid_attach (self->counts, count, 1, i, 1, 1);
    }
}
