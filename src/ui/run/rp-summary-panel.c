#include "ui/run/rp-summary-panel.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-ui-util.h"
#include "ui/run/rp-histogram.h"

#define COUNT_COLUMNS 2

struct _RpSummaryPanel
{
  AdwBin parent_instance;

  GtkLabel *scope;
  GtkWidget *clear_button;
  GtkLabel *x_accuracy;
  GtkLabel *accuracy;
  GtkLabel *formula;
  GtkLabel *unstable_rate;
  GtkLabel *median;
  GtkLabel *mean;
  GtkLabel *sigma;
  RpHistogram *histogram;
  GtkGrid *counts;
};

G_DEFINE_FINAL_TYPE (RpSummaryPanel, rp_summary_panel, ADW_TYPE_BIN)

static void
show_counts (RpSummaryPanel *self, const RpScore *score)
{
  int n_shown = 0, n_rows = COUNT_COLUMNS - 1;
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->counts))) != NULL)
    gtk_grid_remove (self->counts, child);

  for (RpJudgement i = 0; score->has_counts && i < RP_N_JUDGEMENTS; i++)
    n_rows += score->counts[i] > 0;
  n_rows /= COUNT_COLUMNS;

  for (RpJudgement i = 0; n_rows > 0 && i < RP_N_JUDGEMENTS; i++)
    {
      g_autofree char *count = g_strdup_printf ("%'u", score->counts[i]);
      GtkWidget *name;

      if (score->counts[i] == 0)
        continue;

      name = g_object_new (GTK_TYPE_LABEL, "label", rp_judgement_get_label (i), "xalign", 0.0,
                           "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      rp_widget_set_grade (name, rp_judgement_get_grade (i));

      child = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
      gtk_box_append (GTK_BOX (child), name);
      gtk_box_append (GTK_BOX (child), gtk_label_new (count));
      gtk_grid_attach (self->counts, child, n_shown / n_rows, n_shown % n_rows, 1, 1);
      n_shown++;
    }
}

static char *
describe_scope (RpPlayhead *playhead, guint n_selected)
{
  const RpAnalysis *analysis = rp_playhead_get_series (playhead)->analysis;
  int first = 0, last = 0;
  guint n_hits = n_selected > 0 ? n_selected : analysis->run->n_hits;
  g_autofree char *hits = g_strdup_printf (ngettext ("%'u hit", "%'u hits", n_hits), n_hits);
  g_autofree char *extent = NULL;

  /* The same range as trimming, rendering and --floors take. */
  rp_playhead_get_selected_floors (playhead, &first, &last);
  extent = n_selected > 0 ? rp_describe_tiles (first, last)
                          : rp_describe_progress (analysis->outcome, analysis->start_progress,
                                                  analysis->progress);

  return g_strconcat (extent, " · ", hits, NULL);
}

static void
update (RpPlayhead *playhead, GParamSpec *spec, RpSummaryPanel *self)
{
  const RpSeries *series = rp_playhead_get_series (playhead);
  const RpAnalysis *analysis = series->analysis;
  guint first;
  guint n_selected = rp_playhead_get_selected_hits (playhead, &first);
  RpSummary summary =
    n_selected > 0 ? rp_analysis_summarize (analysis, first, n_selected) : analysis->summary;
  const RpScore *score = n_selected > 0 ? &summary.score : &analysis->score;
  gboolean in_ms = analysis->has_ms;
  const RpStats *stats = in_ms ? &summary.timing : &summary.degrees;
  char *(*describe_error) (double) = in_ms ? rp_describe_signed_ms : rp_describe_signed_degrees;

  rp_label_take_text (self->scope, describe_scope (playhead, n_selected));
  gtk_widget_set_child_visible (self->clear_button, n_selected > 0);

  rp_label_take_text (self->x_accuracy, rp_describe_percent (score->x_accuracy));
  rp_label_take_text (self->accuracy, rp_describe_percent (score->accuracy));
  gtk_label_set_text (self->formula, rp_describe_formula (score->era));
  gtk_widget_set_visible (GTK_WIDGET (self->formula), score->has_counts);
  rp_label_take_text (self->unstable_rate,
                      rp_describe_whole (rp_stats_get_unstable_rate (&summary.timing)));
  rp_label_take_text (self->median, describe_error (stats->median));
  rp_label_take_text (self->mean, describe_error (stats->mean));
  rp_label_take_text (self->sigma,
                      in_ms ? rp_describe_ms (stats->sigma) : rp_describe_degrees (stats->sigma));

  rp_histogram_set_hits (self->histogram, series, n_selected > 0 ? first : 0,
                         n_selected > 0 ? n_selected : series->n_points, score);
  show_counts (self, score);
}

void
rp_summary_panel_set_playhead (RpSummaryPanel *self, RpPlayhead *playhead)
{
  g_signal_connect_object (playhead, "notify::selection", G_CALLBACK (update), self, 0);
  update (playhead, NULL, self);
}

static void
rp_summary_panel_class_init (RpSummaryPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RP_TYPE_HISTOGRAM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("run/rp-summary-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, scope);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, clear_button);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, x_accuracy);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, accuracy);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, formula);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, unstable_rate);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, median);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, mean);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, sigma);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, histogram);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, counts);
}

static void
rp_summary_panel_init (RpSummaryPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
