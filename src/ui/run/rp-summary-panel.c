#include "ui/run/rp-summary-panel.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-figure.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"
#include "ui/run/rp-histogram.h"
#include "ui/run/rp-tuf-panel.h"

#define COUNT_COLUMNS 2

struct _RpSummaryPanel
{
  AdwBin parent_instance;

  GtkLabel *scope;
  GtkWidget *clear_button;
  GtkWidget *ending_button;
  GtkLabel *ending;
  RpFigure *x_accuracy;
  RpFigure *accuracy;
  GtkLabel *formula;
  RpFigure *unstable_rate;
  RpFigure *median;
  RpFigure *mean;
  RpFigure *sigma;
  RpHistogram *histogram;
  GtkGrid *counts;
  RpTufPanel *tuf_panel;
};

G_DEFINE_FINAL_TYPE (RpSummaryPanel, rp_summary_panel, ADW_TYPE_BIN)

/* The counts are made anew as a selection grows, and setting a tooltip asks the display each time.
 */
static gboolean
explain_count_cb (GtkWidget *count, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  gpointer judgement)
{
  g_autofree char *text = g_strjoin ("\n", rp_judgement_get_label (GPOINTER_TO_UINT (judgement)),
                                     rp_judgement_explain (GPOINTER_TO_UINT (judgement)), NULL);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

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
      gtk_widget_set_has_tooltip (child, TRUE);
      g_signal_connect (child, "query-tooltip", G_CALLBACK (explain_count_cb),
                        GUINT_TO_POINTER (i));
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

  rp_figure_take_value (self->x_accuracy, rp_describe_percent (score->x_accuracy));
  rp_figure_take_value (self->accuracy, rp_describe_percent (score->accuracy));
  gtk_label_set_text (self->formula, rp_describe_formula (score->era));
  gtk_widget_set_visible (GTK_WIDGET (self->formula), score->has_counts);
  rp_figure_take_value (self->unstable_rate,
                        rp_describe_whole (rp_stats_get_unstable_rate (&summary.timing)));
  rp_figure_take_value (self->median, describe_error (stats->median));
  rp_figure_take_value (self->mean, describe_error (stats->mean));
  rp_figure_take_value (self->sigma,
                        in_ms ? rp_describe_ms (stats->sigma) : rp_describe_degrees (stats->sigma));

  rp_histogram_set_hits (self->histogram, series, n_selected > 0 ? first : 0,
                         n_selected > 0 ? n_selected : series->n_points, score);
  show_counts (self, score);
}

static void
show_ending (RpSummaryPanel *self, const RpRunEnd *ending)
{
  g_autofree char *text = rp_run_end_describe (ending);
  g_autofree char *tooltip =
    g_strjoin ("\n", _ ("Go to the last seconds (D)"), rp_end_cause_explain (ending->cause), NULL);

  gtk_widget_set_visible (self->ending_button, text != NULL);
  gtk_widget_set_tooltip_text (self->ending_button, tooltip);
  gtk_label_set_text (self->ending, text != NULL ? text : "");
  rp_widget_set_grade (GTK_WIDGET (self->ending),
                       rp_end_cause_is_death (ending->cause) ? RP_GRADE_MISS : RP_GRADE_NONE);
}

void
rp_summary_panel_set_playhead (RpSummaryPanel *self, RpPlayhead *playhead)
{
  show_ending (self, &rp_playhead_get_series (playhead)->ending);
  rp_tuf_panel_set_analysis (self->tuf_panel, rp_playhead_get_series (playhead)->analysis);
  g_signal_connect_object (playhead, "notify::selection", G_CALLBACK (update), self, 0);
  update (playhead, NULL, self);
}

static void
rp_summary_panel_class_init (RpSummaryPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RP_TYPE_FIGURE);
  g_type_ensure (RP_TYPE_HISTOGRAM);
  g_type_ensure (RP_TYPE_TUF_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("run/rp-summary-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, scope);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, clear_button);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, ending_button);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, ending);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, x_accuracy);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, accuracy);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, formula);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, unstable_rate);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, median);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, mean);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, sigma);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, histogram);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, counts);
  gtk_widget_class_bind_template_child (widget_class, RpSummaryPanel, tuf_panel);
}

static void
rp_summary_panel_init (RpSummaryPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
