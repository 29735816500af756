#include "ui/chart/rp-chart-view.h"

#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/insight/rp-describe-insight.h"
#include "ui/common/rp-practise-button.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-timeline.h"
#include "ui/player/rp-transport.h"

/* Real seconds of a loop before and after its floors. */
#define LOOP_LEAD 1.5
#define LOOP_TAIL 0.6

struct _RpChartView
{
  AdwBin parent_instance;

  GtkPaned *paned;
  RpPreview *preview;
  GtkLabel *floor;
  RpPractiseButton *practise_button;
  RpTransport *transport;
  RpTimeline *timeline;

  RpOpenedRun *run;
  guint last_floor;
  RpPlayhead *playhead; /* owned as an action group */
};

G_DEFINE_FINAL_TYPE (RpChartView, rp_chart_view, ADW_TYPE_BIN)

static void
show_floor (RpChartView *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  double time = rp_playhead_get_time (self->playhead);
  guint floor = rp_times_bisect (series->floor_times, self->last_floor, time);

  floor -= floor > 0 && time - series->floor_times[floor - 1] < series->floor_times[floor] - time;
  rp_label_take_text (self->floor, series->insight == NULL
                                     ? rp_describe_tiles ((int) floor, (int) floor)
                                     : rp_describe_floor_insight (series->insight, floor));
  rp_timeline_announce (self->timeline, floor, self->last_floor, gtk_label_get_text (self->floor));
}

/* By the floors and not by the hits, since the run in the preview may have died before them. */
static void
show_selection (RpChartView *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  RpTimeRange selection = rp_playhead_get_selection (self->playhead);
  guint first = rp_times_bisect (series->floor_times, self->last_floor, selection.start);
  guint last = rp_times_count_until (series->floor_times, self->last_floor, selection.end);
  gboolean has_floors = !isnan (selection.start) && first < last;

  gtk_widget_set_visible (GTK_WIDGET (self->practise_button), has_floors);
  rp_practise_button_set_passage (self->practise_button, has_floors ? self->run : NULL, first,
                                  last);
}

void
rp_chart_view_loop (RpChartView *self, guint first, guint last)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  double start, end;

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
  gtk_widget_grab_focus (widget);
}

static gboolean
rp_chart_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (RP_CHART_VIEW (widget)->timeline));
}

static void
rp_chart_view_finalize (GObject *object)
{
  rp_opened_run_unref (RP_CHART_VIEW (object)->run);

  G_OBJECT_CLASS (rp_chart_view_parent_class)->finalize (object);
}

static void
rp_chart_view_class_init (RpChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_chart_view_finalize;

  g_type_ensure (RP_TYPE_PRACTISE_BUTTON);
  g_type_ensure (RP_TYPE_PREVIEW);
  g_type_ensure (RP_TYPE_TIMELINE);
  g_type_ensure (RP_TYPE_TRANSPORT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("chart/rp-chart-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpChartView, paned);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, preview);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, floor);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, practise_button);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, transport);
  gtk_widget_class_bind_template_child (widget_class, RpChartView, timeline);

  widget_class->grab_focus = rp_chart_view_grab_focus;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_space, 0, "watch.play", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_l, 0, "watch.loop", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_period, 0, "watch.frame", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_comma, 0, "watch.frame", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_greater, 0, "watch.faster", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_less, 0, "watch.faster", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_SHIFT_MASK,
                                       "playhead.extend", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, GDK_SHIFT_MASK,
                                       "playhead.extend", "i", 1);
}

static void
rp_chart_view_init (RpChartView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "watch",
                                  rp_transport_get_actions (self->transport));
}

static gboolean
has_moved_divider (RpChartView *self)
{
  gboolean is_set;

  g_object_get (self->paned, "position-set", &is_set, NULL);
  return is_set;
}

GtkWidget *
rp_chart_view_new (const RpLoadedLevel *level, RpChartView *previous)
{
  RpChartView *self = g_object_new (RP_TYPE_CHART_VIEW, NULL);
  g_autoptr (RpPlayhead) playhead = rp_playhead_new (level->series);
  const GArray *passages = level->report->insight->passages;

  self->run = rp_opened_run_ref (level->report->shown);
  self->last_floor = level->report->insight->floors->len - 1;
  self->playhead = playhead;
  gtk_widget_insert_action_group (GTK_WIDGET (self), "playhead", G_ACTION_GROUP (playhead));
  if (previous != NULL)
    rp_playhead_take_over (playhead, previous->playhead);
  else if (passages->len > 0)
    rp_playhead_move_to (
      playhead, level->series->floor_times[g_array_index (passages, RpPassage, 0).first_floor]);

  /* Autoplay leaves little to see on the timeline. */
  gtk_paned_set_resize_end_child (self->paned, !self->run->is_chart);
  if (previous != NULL && has_moved_divider (previous))
    gtk_paned_set_position (self->paned, gtk_paned_get_position (previous->paned));

  rp_preview_set_run (self->preview, level->report->shown, self->playhead);
  rp_transport_set_run (self->transport, level->report->shown, self->playhead, self->preview);
  rp_timeline_set_playhead (self->timeline, self->playhead);
  if (previous != NULL)
    {
      rp_transport_take_over (self->transport, previous->transport);
      rp_preview_take_over (self->preview, previous->preview);
    }

  g_signal_connect_object (self->playhead, "notify::time", G_CALLBACK (show_floor), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playhead, "notify::selection", G_CALLBACK (show_selection), self,
                           G_CONNECT_SWAPPED);
  show_floor (self);
  show_selection (self);
  return GTK_WIDGET (self);
}
