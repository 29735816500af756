#include "ui/chart/rp-insight-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/insight/rp-describe-insight.h"
#include "model/replay/rp-keys.h"
#include "ui/chart/rp-history-graph.h"
#include "ui/common/rp-ui-util.h"

#define MAX_SHOWN_KEYS 24

struct _RpInsightPanel
{
  AdwBin parent_instance;

  GtkLabel *n_attempts;
  GtkLabel *n_clears;
  GtkLabel *steadiest;
  GtkLabel *matches;
  GtkListBox *overview;
  GtkListBox *findings;
  GtkListBox *sections;
  GtkListBox *keys;
  GtkDrawingArea *history;
};

G_DEFINE_FINAL_TYPE (RpInsightPanel, rp_insight_panel, ADW_TYPE_BIN)

static void
add_icon (AdwActionRow *row, const char *icon, const char *tooltip)
{
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name (icon));
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), tooltip);
}

static void
add_findings (GtkListBox *list, const GArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    {
      const RpFinding *finding = &g_array_index (findings, RpFinding, i);
      g_autofree char *subject = rp_describe_finding_subject (finding),
                      *text = rp_describe_finding (finding);

      if (finding->kind == RP_FINDING_KEY)
        rp_list_box_add_row (list, subject, text, NULL, NULL);
      else
        add_icon (rp_list_box_add_row (list, subject, text, "chart.loop",
                                       g_variant_new ("(uu)", finding->first, finding->last)),
                  "media-playlist-repeat-symbolic", _ ("Loop this in the preview"));
    }

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (list)),
                          gtk_list_box_get_row_at_index (list, 0) != NULL);
}

static void
show_overview (RpInsightPanel *self, const RpLevelReport *report)
{
  const RpInsight *insight = report->insight;
  const RpAnalysis *best = report->shown->analysis;
  g_autofree char *score = rp_describe_percent (best->score.x_accuracy),
                  *date = rp_describe_recent_date (rp_run_get_date (best->run));
  g_autofree char *progress =
    rp_describe_progress (best->outcome, best->start_progress, best->progress);
  g_autofree char *details = g_strjoin (" · ", score, progress, date, NULL);
  g_autofree char *offset = rp_describe_offset (&insight->offset),
                  *basis = rp_describe_offset_basis (&insight->offset);
  double steadiest = NAN;
  guint n_clears = 0;

  for (guint i = 0; i < insight->attempts->len; i++)
    if (g_array_index (insight->attempts, RpAttempt, i).is_clear)
      {
        n_clears++;
        steadiest = fmin (steadiest, g_array_index (insight->attempts, RpAttempt, i).unstable_rate);
      }

  rp_label_take_text (self->n_attempts, rp_describe_whole (insight->attempts->len));
  rp_label_take_text (self->n_clears, rp_describe_whole (n_clears));
  rp_label_take_text (self->steadiest, rp_describe_whole (steadiest));
  add_icon (rp_list_box_add_row (
              self->overview, insight->best >= 0 ? _ ("Personal Best") : _ ("Furthest Run"),
              details, "win.open-run", g_variant_new_bytestring (report->shown->path)),
            "go-next-symbolic", _ ("The run in the preview and on the timeline"));
  rp_list_box_add_row (self->overview, offset, basis, NULL, NULL);
}

void
rp_insight_panel_set_report (RpInsightPanel *self, const RpLevelReport *report)
{
  RpInsight *insight = report->insight;

  show_overview (self, report);
  add_findings (self->findings, insight->hard_floors);
  add_findings (self->findings, insight->drifts);
  add_findings (self->findings, insight->odd_keys);
  add_findings (self->sections, insight->costly_sections);
  rp_history_graph_attach (self->history, insight);
  rp_label_take_text (self->matches, rp_describe_key_matches (insight));

  for (guint i = 0; i < MIN (insight->keys->len, MAX_SHOWN_KEYS); i++)
    {
      const RpKeyInsight *key = &g_array_index (insight->keys, RpKeyInsight, i);
      g_autofree char *name = rp_key_dup_name (key->code), *text = rp_describe_key_insight (key);

      rp_list_box_add_row (self->keys, name, text, NULL, NULL);
    }
}

static void
rp_insight_panel_class_init (RpInsightPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("chart/rp-insight-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, n_attempts);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, n_clears);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, steadiest);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, matches);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, overview);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, findings);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, sections);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, keys);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, history);
}

static void
rp_insight_panel_init (RpInsightPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
