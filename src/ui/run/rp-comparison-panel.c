#include "ui/run/rp-comparison-panel.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "model/insight/rp-describe-insight.h"
#include "ui/common/rp-ui-util.h"

struct _RpComparisonPanel
{
  AdwBin parent_instance;

  GtkListBox *overview;
  GtkListBox *losses;
};

G_DEFINE_FINAL_TYPE (RpComparisonPanel, rp_comparison_panel, ADW_TYPE_BIN)

void
rp_comparison_panel_set_run (RpComparisonPanel *self, const RpOpenedRun *run)
{
  const RpAnalysis *rival = run->rival->analysis;
  const GArray *losses = run->comparison->losses;
  g_autofree char *gap = rp_comparison_describe_gap (run->comparison);
  g_autofree char *date = rp_describe_recent_date (rp_run_get_date (rival->run)),
                  *score = rp_describe_percent (rival->score.x_accuracy);
  g_autofree char *progress =
                    rp_describe_progress (rival->outcome, rival->start_progress, rival->progress),
                  *conditions = rp_describe_run_conditions (rival);
  g_autofree char *details = g_strjoin (" · ", date, score, progress, conditions, NULL);

  rp_list_box_add_row (self->overview, gap, NULL, NULL, NULL);
  rp_list_box_add_row (self->overview, _ ("The other run is drawn in violet"), details,
                       "win.open-run", g_variant_new_bytestring (run->rival->path));
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->losses)), losses->len > 0);

  for (guint i = 0; i < losses->len; i++)
    {
      const RpSharedFloor *floor = &g_array_index (losses, RpSharedFloor, i);
      g_autofree char *tile = rp_describe_tiles (floor->floor, floor->floor),
                      *text = rp_comparison_describe_floor (run->comparison, floor);

      rp_list_box_add_row (self->losses, tile, text, "playhead.go-to-hit",
                           g_variant_new_uint32 (floor->hits[0]));
    }
}

static void
rp_comparison_panel_class_init (RpComparisonPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("run/rp-comparison-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpComparisonPanel, overview);
  gtk_widget_class_bind_template_child (widget_class, RpComparisonPanel, losses);
}

static void
rp_comparison_panel_init (RpComparisonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
