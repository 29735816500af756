#include "ui/player/rp-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "library/browse/rp-annotations.h"
#include "ui/common/rp-drawing.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"

#define ZOOM_PER_NOTCH 1.3
#define PIXELS_PER_NOTCH 40
#define PAN_PER_NOTCH 0.1
/* How near a click must be to a dot to mean that dot rather than the time under it. */
#define PICK_RADIUS 7
/* How near the pointer must be to a run's end to mean its flag. */
#define FLAG_REACH 140

typedef enum
{
  DRAG_SCRUB,
  DRAG_SELECT,
  DRAG_OVERVIEW,
} DragMode;

struct _RpTimeline
{
  GtkWidget parent_instance;

  RpPlayhead *playhead;
  GArray *bookmarks;
  gboolean selecting;

  /* The graph is drawn again only when it changes; scrubbing moves the marks over it. */
  GdkTexture *picture;

  DragMode drag_mode;
  double drag_x;
  double drag_time; /* where a selection began, or how far into the view the overview was held */
  double pointer_x;
  double pinch_scale;
};

G_DEFINE_FINAL_TYPE (RpTimeline, rp_timeline, GTK_TYPE_WIDGET)

RpGraph
rp_timeline_get_graph (RpTimeline *self)
{
  RpTimeRange view = rp_playhead_get_view (self->playhead);

  return rp_graph_lay_out (rp_playhead_get_series (self->playhead), view.start, view.end,
                           gtk_widget_get_width (GTK_WIDGET (self)),
                           gtk_widget_get_height (GTK_WIDGET (self)), 0);
}

static void
discard_picture (RpTimeline *self)
{
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GdkTexture *
draw_picture (RpTimeline *self, const RpGraph *graph, double scale, const RpPalette *palette)
{
  g_autoptr (PangoLayout) text = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  cairo_surface_t *surface = rp_graph_rasterize (graph, scale, text, palette);
  int height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
    g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

/* Shades the part of a stretch of time that the graph shows, at least `least_width` wide. */
static void
append_span (GtkSnapshot *snapshot, const RpGraph *graph, RpTimeRange span, double least_width,
             int top, int bottom, guint32 colour, double alpha)
{
  double from =
    round (rp_graph_time_to_x (graph, MAX (span.start, graph->start)) - least_width / 2);
  double to = round (rp_graph_time_to_x (graph, MIN (span.end, graph->end)));

  if (span.end >= graph->start && span.start <= graph->end)
    rp_snapshot_append_box (snapshot, colour, alpha, from, top, MAX (to - from, least_width),
                            bottom - top);
}

/* In the graph and in its overview. */
static void
append_mark (GtkSnapshot *snapshot, const RpGraph *graph, RpTimeRange span, double least_width,
             guint32 colour, double alpha)
{
  RpGraph whole = rp_graph_get_whole (graph);

  append_span (snapshot, graph, span, least_width, graph->errors_top, graph->overview_top - 4,
               colour, alpha);
  append_span (snapshot, &whole, span, least_width, graph->overview_top, graph->overview_bottom,
               colour, alpha);
}

static void
append_ring (RpTimeline *self, GtkSnapshot *snapshot, const RpGraph *graph, GdkRGBA colour)
{
  guint hit = rp_playhead_get_hit (self->playhead);
  guint point = hit != RP_NO_HIT ? graph->series->point_of_hit[hit] : 0;
  double time = graph->series->times[point];
  double y = rp_graph_error_to_y (graph, graph->series->points[point].error);
  GskRoundedRect ring;

  if (hit == RP_NO_HIT || isnan (y) || time < graph->start || time > graph->end)
    return;

  gsk_rounded_rect_init_from_rect (
    &ring,
    &GRAPHENE_RECT_INIT ((float) floor (rp_graph_time_to_x (graph, time)) - 7.5F,
                         (float) floor (y) - 7.5F, 16, 16),
    8);
  gtk_snapshot_append_border (snapshot, &ring, (float[]){ 2, 2, 2, 2 },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

/* Lights the name of the key that made the current hit, and that press in its lane. */
static void
append_key (RpTimeline *self, GtkSnapshot *snapshot, const RpGraph *graph, const RpPalette *palette)
{
  const RpSeries *series = graph->series;
  guint hit = rp_playhead_get_hit (self->playhead);
  guint code = hit != RP_NO_HIT ? rp_analysis_get_key (series->analysis, hit) : 0;

  for (guint i = 0; code != 0 && graph->lane_height > 0 && i < series->lanes->len; i++)
    {
      const RpKeyLane *lane = &g_array_index (series->lanes, RpKeyLane, i);
      const double *downs = &g_array_index (lane->downs, double, 0);
      const double *ups = &g_array_index (lane->ups, double, 0);
      const RpKeyEvent *event = &series->analysis->run->keys[series->analysis->hits[hit].key_event];
      guint n_presses;
      int top;

      if (lane->code != code)
        continue;

      top = rp_graph_get_lane_top (graph, i);
      n_presses = rp_times_count_until (downs, lane->downs->len,
                                        series->analysis->key_shift + event->song_time);
      rp_snapshot_append_box (snapshot, palette->accent, 0.3, 0, top, graph->left,
                              graph->lane_height);
      if (n_presses > 0)
        append_span (snapshot, graph, (RpTimeRange){ downs[n_presses - 1], ups[n_presses - 1] }, 2,
                     top, top + graph->lane_height, palette->foreground, 0.9);
    }
}

static void
append_marks (RpTimeline *self, GtkSnapshot *snapshot, const RpGraph *graph,
              const RpPalette *palette)
{
  double time = rp_playhead_get_time (self->playhead);

  append_mark (snapshot, graph, rp_playhead_get_selection (self->playhead), 1, palette->accent,
               0.2);

  for (guint i = 0; self->bookmarks != NULL && i < self->bookmarks->len; i++)
    {
      guint hit = g_array_index (self->bookmarks, RpBookmark, i).hit;
      double at = hit < graph->series->n_points
                    ? graph->series->times[graph->series->point_of_hit[hit]]
                    : NAN;

      append_mark (snapshot, graph, (RpTimeRange){ at, at }, 1, palette->bookmark, 0.8);
      append_span (snapshot, graph, (RpTimeRange){ at, at }, 7, graph->errors_top,
                   graph->errors_top + 10, palette->bookmark, 1);
    }

  append_mark (snapshot, graph, (RpTimeRange){ time, time }, 2, palette->accent, 1);
  append_key (self, snapshot, graph, palette);
  append_ring (self, snapshot, graph, rp_rgba_from_colour (palette->accent, 1));
}

static void
rp_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RpTimeline *self = RP_TIMELINE (widget);
  const RpPalette *palette = rp_palette_get_current ();
  RpGraph graph = rp_timeline_get_graph (self);
  RpPixelGrid grid = rp_pixel_grid_for_widget (widget);

  if (graph.width <= 0 || graph.height <= 0)
    return;

  if (self->picture == NULL || gdk_texture_get_width (self->picture) != grid.width
      || gdk_texture_get_height (self->picture) != grid.height)
    {
      g_clear_object (&self->picture);
      self->picture = draw_picture (self, &graph, grid.scale, palette);
    }

  gtk_snapshot_append_texture (snapshot, self->picture, &grid.bounds);
  append_marks (self, snapshot, &graph, palette);
}

/* Only the labels explain themselves, so that no tooltip covers the graph while it is scrubbed. */
static const char *
explain (const RpGraph *graph, int x, int y)
{
  const RpSeries *series = graph->series;

  if (series->analysis == NULL)
    return NULL;

  if (x >= graph->left)
    return y < graph->errors_top && series->insight == NULL
               && fabs (rp_graph_time_to_x (graph, series->ending.time) - x) < FLAG_REACH
             ? rp_end_cause_explain (series->ending.cause)
             : NULL;

  if (y < graph->errors_top)
    return rp_term_explain ("time");
  if (y < graph->errors_bottom)
    return rp_term_explain (series->analysis->has_ms ? "error" : "angle");
  if (y < graph->speed_top)
    return NULL;
  if (y < graph->speed_top + graph->speed_height)
    return rp_term_explain ("bpm");
  if (y < graph->overview_top)
    return graph->lane_height > 0 ? _ ("Each bar is a key being held down.") : NULL;

  return _ ("The bars show how dense the hits are. Orange marks where accuracy was lost.");
}

static gboolean
rp_timeline_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
  RpGraph graph = rp_timeline_get_graph (RP_TIMELINE (widget));
  const char *text = by_keyboard ? NULL : explain (&graph, x, y);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static guint
pick_hit (const RpGraph *graph, double x, double y)
{
  const RpSeries *series = graph->series;
  guint end = rp_series_count_before (series, rp_graph_x_to_time (graph, x + PICK_RADIUS));
  double nearest = PICK_RADIUS;
  guint hit = RP_NO_HIT;

  for (guint i = rp_series_count_before (series, rp_graph_x_to_time (graph, x - PICK_RADIUS));
       i < end; i++)
    {
      double distance = hypot (rp_graph_time_to_x (graph, series->times[i]) - x,
                               rp_graph_error_to_y (graph, series->points[i].error) - y);

      if (distance < nearest)
        {
          nearest = distance;
          hit = series->hit_of_point[i];
        }
    }

  return hit;
}

static void
drag_to (RpTimeline *self, double x)
{
  RpGraph graph = rp_timeline_get_graph (self);
  RpGraph whole = rp_graph_get_whole (&graph);

  if (self->drag_mode == DRAG_OVERVIEW)
    {
      rp_playhead_set_view (self->playhead, rp_graph_x_to_time (&whole, x) - self->drag_time,
                            graph.end - graph.start);
      return;
    }

  rp_playhead_move_to (self->playhead,
                       rp_graph_x_to_time (&graph, CLAMP (x, graph.left, graph.right)));
  if (self->drag_mode == DRAG_SELECT)
    rp_playhead_select (self->playhead, self->drag_time, rp_playhead_get_time (self->playhead));
}

static void
drag_begin_cb (RpTimeline *self, double x, double y, GtkEventController *drag)
{
  RpGraph graph = rp_timeline_get_graph (self);
  RpGraph whole = rp_graph_get_whole (&graph);
  gboolean zoomed = graph.end - graph.start < (whole.end - whole.start) * 0.999;
  guint hit = pick_hit (&graph, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag_x = x;
  self->drag_mode = DRAG_SCRUB;

  if (y >= graph.overview_top && zoomed)
    {
      double time = rp_graph_x_to_time (&whole, x);

      self->drag_mode = DRAG_OVERVIEW;
      self->drag_time = time >= graph.start && time <= graph.end ? time - graph.start
                                                                 : (graph.end - graph.start) / 2;
    }
  else if (self->selecting
           || (gtk_event_controller_get_current_event_state (drag) & GDK_SHIFT_MASK))
    {
      self->drag_mode = DRAG_SELECT;
      self->drag_time = rp_graph_x_to_time (&graph, CLAMP (x, graph.left, graph.right));
    }

  if (self->drag_mode == DRAG_SCRUB && hit != RP_NO_HIT)
    rp_playhead_go_to_hit (self->playhead, hit);
  else
    drag_to (self, x);
}

static void
drag_update_cb (RpTimeline *self, double offset_x, double offset_y)
{
  /* The pointer moves a little during a click. The playhead must stay on the clicked dot. */
  if (fabs (offset_x) >= 1)
    drag_to (self, self->drag_x + offset_x);
}

static void
motion_cb (RpTimeline *self, double x, double y)
{
  self->pointer_x = x;
}

static void
zoom_at (RpTimeline *self, double factor, double x)
{
  RpGraph graph = rp_timeline_get_graph (self);

  rp_playhead_zoom (self->playhead, factor,
                    rp_graph_x_to_time (&graph, CLAMP (x, graph.left, graph.right)));
}

static gboolean
scroll_cb (RpTimeline *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  gboolean shift =
    (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll)) & GDK_SHIFT_MASK)
    != 0;
  double notch =
    gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_PER_NOTCH;
  RpTimeRange view = rp_playhead_get_view (self->playhead);
  double length = view.end - view.start;

  if (shift || fabs (dx) > fabs (dy))
    rp_playhead_set_view (self->playhead, view.start + (dx + dy) / notch * PAN_PER_NOTCH * length,
                          length);
  else
    zoom_at (self, pow (ZOOM_PER_NOTCH, -dy / notch), self->pointer_x);

  return GDK_EVENT_STOP;
}

static void
pinch_begin_cb (RpTimeline *self)
{
  self->pinch_scale = 1;
}

static void
pinch_cb (RpTimeline *self, double scale, GtkGesture *pinch)
{
  double x = self->pointer_x, y;

  if (gtk_gesture_is_active (pinch))
    gtk_gesture_get_bounding_box_center (pinch, &x, &y);
  zoom_at (self, scale / self->pinch_scale, x);
  self->pinch_scale = scale;
}

/* Older GTKs hide a custom widget's value from screen readers, so the description repeats it. */
void
rp_timeline_announce (RpTimeline *self, double value, double most, const char *text)
{
  gtk_accessible_update_property (
    GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
    GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, most, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, value,
    GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void
rp_timeline_set_playhead (RpTimeline *self, RpPlayhead *playhead)
{
  const RpSeries *series = rp_playhead_get_series (playhead);

  self->playhead = g_object_ref (playhead);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  if (!rp_series_has_errors (series))
    gtk_widget_set_size_request (GTK_WIDGET (self), -1, rp_graph_get_wanted_height (series));

  g_signal_connect_object (playhead, "notify", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playhead, "notify::view", G_CALLBACK (discard_picture), self,
                           G_CONNECT_SWAPPED);
}

void
rp_timeline_set_bookmarks (RpTimeline *self, GArray *bookmarks)
{
  g_clear_pointer (&self->bookmarks, g_array_unref);
  self->bookmarks = g_array_ref (bookmarks);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
rp_timeline_set_selecting (RpTimeline *self, gboolean selecting)
{
  self->selecting = selecting;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), selecting ? "text" : NULL);
}

static void
rp_timeline_dispose (GObject *object)
{
  RpTimeline *self = RP_TIMELINE (object);

  g_clear_object (&self->playhead);
  g_clear_object (&self->picture);
  g_clear_pointer (&self->bookmarks, g_array_unref);

  G_OBJECT_CLASS (rp_timeline_parent_class)->dispose (object);
}

static void
rp_timeline_class_init (RpTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_timeline_dispose;
  widget_class->snapshot = rp_timeline_snapshot;
  widget_class->query_tooltip = rp_timeline_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("player/rp-timeline.ui"));
  gtk_widget_class_bind_template_callback (widget_class, drag_begin_cb);
  gtk_widget_class_bind_template_callback (widget_class, drag_update_cb);
  gtk_widget_class_bind_template_callback (widget_class, motion_cb);
  gtk_widget_class_bind_template_callback (widget_class, scroll_cb);
  gtk_widget_class_bind_template_callback (widget_class, pinch_begin_cb);
  gtk_widget_class_bind_template_callback (widget_class, pinch_cb);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "playhead.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "playhead.step", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_plus, 0, "playhead.zoom", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_minus, 0, "playhead.zoom", "i", -1);
}

static void
rp_timeline_init (RpTimeline *self)
{
  self->pinch_scale = 1;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (discard_picture), self, G_CONNECT_SWAPPED);
  rp_widget_redraw_on_scale_change (GTK_WIDGET (self));
}
