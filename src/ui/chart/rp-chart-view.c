#include "ui/chart/rp-chart-view.h"

#include <math.h>

#include "model/insight/rp-describe-insight.h"
#include "ui/chart/rp-insight-panel.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-timeline.h"
#include "ui/player/rp-transport.h"

/* Real seconds of a loop before and after its floors. */
#define LOOP_LEAD 1.5
#define LOOP_TAIL 0.6

struct _RpChartView
{
  AdwBin parent_instance;

  RpPreview *preview;
  GtkLabel *floor;
  RpInsightPanel *panel;
  RpTransport *transport;
  RpTimeline *timeline;

  RpPlayhead *playhead; /* owned as an action group */
};

G_DEFINE_FINAL_TYPE (RpChartView, rp_chart_view, ADW_TYPE_BIN)

static void
show_floor (RpChartView *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  double time = rp_playhead_get_time (self->playhead);
  guint last = series->insight->floors->len - 1,
        floor = rp_times_bisect (series->floor_times, last, time);

  floor -= floor > 0 && time - series->floor_times[floor - 1] < series->floor_times[floor] - time;
  rp_label_take_text (self->floor, rp_describe_floor_insight (series->insight, floor));
  rp_timeline_announce (self->timeline, floor, last, gtk_label_get_text (self->floor));
}

static void
loop_action (GtkWidget *widget, const char *name, GVariant *floors)
{
  RpChartView *self = RP_CHART_VIEW (widget);
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  double start, end;
  guint first, last;

  g_variant_get (floors, "(uu)", &first, &last);
  start =
    fmax (series->floor_times[first] - LOOP_LEAD * rp_series_get_rate (series), series->start);
  end = series->floor_times[last] + LOOP_TAIL * rp_series_get_rate (series);

  rp_playhead_set_view (self->playhead, start - (end - start), 3 * (end - start));
  rp_playhead_select (self->playhead, start, end);
  rp_playhead_move_to (self->playhead, start);
  gtk_widget_activate_action (widget, "watch.pause", NULL);
  g_action_group_change_action_state (rp_transport_get_actions (self->transport), "loop",
                                      g_variant_new_boolean (TRUE));
  gtk_widget_activate_action (widget, "watch.play", NULL);
}

static gboolean
rp_chart_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (RP_CHART_VIEW (widget)->timeline));
}

static void
rp_chart_view_class_init (RpChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (RP_TYPE_INSIGHT_PANEL);
  g_type_ensure (RP_TYPE_PREVIEW);
  g_type_ensure (RP_TYPE_TIMELINE);
  g_type_ensure (RP_TYPE_TRANSPORT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("chart/rp-chart-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpChartView, preview);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, floor);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, panel);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, transport);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, timeline);

  widget_class->grab_focus = rp_chart_view_grab_focus;
  gtk_widget_class_install_action (widget_class, "chart.loop", "(uu)", loop_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_space, 0, "watch.play", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_l, 0, "watch.loop", NULL);
}

static void
rp_chart_view_init (RpChartView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "watch",
                                  rp_transport_get_actions (self->transport));
}

GtkWidget *
rp_chart_view_new (const RpLoadedLevel *level, RpChartView *previous)
{
  RpChartView *self = g_object_new (RP_TYPE_CHART_VIEW, NULL);
  g_autoptr (RpPlayhead) playhead = rp_playhead_new (level->series);

  self->playhead = playhead;
  gtk_widget_insert_action_group (GTK_WIDGET (self), "playhead", G_ACTION_GROUP (playhead));
  if (previous != NULL)
    rp_playhead_take_over (playhead, previous->playhead);

  rp_preview_set_run (self->preview, level->report->shown, self->playhead);
  rp_transport_set_run (self->transport, level->report->shown, self->playhead, self->preview);
  rp_timeline_set_playhead (self->timeline, self->playhead);
  rp_insight_panel_set_report (self->panel, level->report);
  g_signal_connect_object (self->playhead, "notify::time", G_CALLBACK (show_floor), self,
                           G_CONNECT_SWAPPED);
  show_floor (self);
  return GTK_WIDGET (self);
}
