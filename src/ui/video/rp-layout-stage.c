#include "ui/video/rp-layout-stage.h"

#include "app/video/rp-viewer.h"
#include "render/overlay/rp-layout-edit.h"
#include "render/overlay/rp-overlay.h"
#include "ui/common/rp-drawing.h"

/* In the widget's units. */
#define HANDLE_SIZE 9
#define HANDLE_REACH 10
#define SNAP_REACH 6

#define KEY_STEP 10 /* of the layout's lengths */
#define SIZE_STEP 0.05

#define NO_CORNER (-1)

/* The level comes from a thread. The overlay is cheap, and is drawn here so that it keeps up with
 * the pointer. */
struct _RpLayoutStage
{
  GtkWidget parent_instance;

  RpLayout layout;
  RpShape shape;
  RpPart part;
  double time;

  RpViewer *viewer;
  GdkTexture *level;
  double level_time;
  RpOverlay *overlay; /* NULL until there is a scene; so is the canvas */
  RpCanvas canvas;

  /* From the start of a drag. */
  gboolean is_dragging;
  int corner; /* 0 to 3, in reading order */
  cairo_rectangle_t held;
  double held_size;
  double lines[2];
};

G_DEFINE_FINAL_TYPE (RpLayoutStage, rp_layout_stage, GTK_TYPE_WIDGET)

static guint picked_signal, edited_signal;

/* The widget's units for each of the layout's lengths. */
static double
get_zoom (RpLayoutStage *self)
{
  return fmin ((double) gtk_widget_get_width (GTK_WIDGET (self)) / rp_shape_get_width (self->shape),
               (double) gtk_widget_get_height (GTK_WIDGET (self))
                 / rp_shape_get_height (self->shape));
}

static graphene_rect_t
get_frame (RpLayoutStage *self)
{
  double width = round (rp_shape_get_width (self->shape) * get_zoom (self));
  double height = round (rp_shape_get_height (self->shape) * get_zoom (self));

  return GRAPHENE_RECT_INIT (floor ((gtk_widget_get_width (GTK_WIDGET (self)) - width) / 2),
                             floor ((gtk_widget_get_height (GTK_WIDGET (self)) - height) / 2),
                             width, height);
}

static RpPlacement *
get_placement (RpLayoutStage *self, RpPart part)
{
  return &self->layout.placements[self->shape][part];
}

static gboolean
get_box (RpLayoutStage *self, RpPart part, cairo_rectangle_t *box)
{
  if (self->overlay == NULL || part == RP_NO_PART)
    return FALSE;

  rp_overlay_set_layout (self->overlay, &self->layout);
  return rp_overlay_find_box (self->overlay, &self->canvas, self->shape, part, box);
}

gboolean
rp_layout_stage_get_bounds (RpLayoutStage *self, RpPart part, graphene_rect_t *bounds)
{
  graphene_point_t origin = get_frame (self).origin;
  double zoom = get_zoom (self);
  cairo_rectangle_t box;

  if (!get_box (self, part, &box))
    return FALSE;

  *bounds = GRAPHENE_RECT_INIT (round (origin.x + box.x * zoom), round (origin.y + box.y * zoom),
                                round (box.width * zoom), round (box.height * zoom));
  return TRUE;
}

static graphene_point_t
get_corner (const graphene_rect_t *bounds, int corner)
{
  return GRAPHENE_POINT_INIT (bounds->origin.x + (corner % 2 == 1 ? bounds->size.width : 0),
                              bounds->origin.y + (corner >= 2 ? bounds->size.height : 0));
}

static int
find_corner (RpLayoutStage *self, double x, double y)
{
  graphene_rect_t bounds;

  if (!rp_layout_stage_get_bounds (self, self->part, &bounds))
    return NO_CORNER;

  for (int corner = 0; corner < 4; corner++)
    if (hypot (get_corner (&bounds, corner).x - x, get_corner (&bounds, corner).y - y)
        <= HANDLE_REACH)
      return corner;

  return NO_CORNER;
}

/* The chosen part comes first, so that one under another can still be dragged. */
static RpPart
find_part (RpLayoutStage *self, double x, double y)
{
  RpPart found = RP_NO_PART;
  graphene_rect_t bounds;

  for (RpPart part = 0; part < RP_N_PARTS && (found == RP_NO_PART || found != self->part); part++)
    if (rp_layout_stage_get_bounds (self, part, &bounds)
        && graphene_rect_contains_point (&bounds, &GRAPHENE_POINT_INIT (x, y)))
      found = part;

  return found;
}

static void
pick (RpLayoutStage *self, RpPart part)
{
  self->part = part;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, picked_signal, 0);
}

static void
drag_begin_cb (RpLayoutStage *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->corner = find_corner (self, x, y);
  if (self->corner == NO_CORNER)
    pick (self, find_part (self, x, y));

  if (get_box (self, self->part, &self->held))
    self->held_size = get_placement (self, self->part)->size;
  else
    self->held_size = 0;
}

/* The opposite corner stays where it is. */
static cairo_rectangle_t
stretch_held (RpLayoutStage *self, double x, double y)
{
  RpPlacement *placement = get_placement (self, self->part);
  cairo_rectangle_t box = self->held;
  gboolean is_right = self->corner % 2 == 1, is_lower = self->corner >= 2;
  double growth = ((is_right ? x : -x) * box.width + (is_lower ? y : -y) * box.height)
                  / (box.width * box.width + box.height * box.height);

  rp_placement_resize (placement, self->held_size * (1 + growth));
  box.width *= placement->size / self->held_size;
  box.height *= placement->size / self->held_size;
  box.x += is_right ? 0 : self->held.width - box.width;
  box.y += is_lower ? 0 : self->held.height - box.height;
  return box;
}

static cairo_rectangle_t
move_held (RpLayoutStage *self, double x, double y, gboolean snaps)
{
  cairo_rectangle_t others[RP_N_PARTS], box = self->held;
  guint n_others = 0;

  for (RpPart part = 0; part < RP_N_PARTS; part++)
    n_others += part != self->part && get_box (self, part, &others[n_others]);

  box.x += x;
  box.y += y;
  rp_layout_snap (&box, self->shape, others, n_others, snaps ? SNAP_REACH / get_zoom (self) : 0,
                  self->lines);
  return box;
}

static void
drag_update_cb (RpLayoutStage *self, double x, double y, GtkEventController *gesture)
{
  gboolean snaps = !(gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK);
  double zoom = get_zoom (self);

  /* A click must not move the part. */
  if (self->held_size == 0 || (!self->is_dragging && hypot (x, y) < 3))
    return;

  self->is_dragging = TRUE;
  rp_placement_move_to (get_placement (self, self->part), self->shape,
                        self->corner != NO_CORNER ? stretch_held (self, x / zoom, y / zoom)
                                                  : move_held (self, x / zoom, y / zoom, snaps));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
drag_end_cb (RpLayoutStage *self)
{
  if (!self->is_dragging)
    return;

  self->is_dragging = FALSE;
  self->lines[0] = self->lines[1] = NAN;
  g_signal_emit (self, edited_signal, 0);
}

static void
motion_cb (RpLayoutStage *self, double x, double y)
{
  static const char *const cursors[] = { "nw-resize", "ne-resize", "sw-resize", "se-resize" };
  int corner = self->is_dragging ? self->corner : find_corner (self, x, y);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), corner != NO_CORNER ? cursors[corner]
                                                      : find_part (self, x, y) != RP_NO_PART
                                                        ? "move"
                                                        : NULL);
}

static void
pick_next (RpLayoutStage *self, int direction)
{
  RpPart part = self->part;

  for (guint i = 0; i <= RP_N_PARTS; i++)
    {
      part = (part + RP_N_PARTS + 1 + direction) % (RP_N_PARTS + 1);
      if (part != RP_NO_PART && get_placement (self, part)->is_shown)
        break;
    }

  pick (self, part);
}

static gboolean
edit_by_key (RpPlacement *placement, RpShape shape, cairo_rectangle_t box, guint key, double step)
{
  switch (key)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      box.x += key == GDK_KEY_Left ? -step : step;
      break;
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      box.y += key == GDK_KEY_Up ? -step : step;
      break;
    case GDK_KEY_plus:
    case GDK_KEY_equal:
    case GDK_KEY_KP_Add:
      rp_placement_resize (placement, placement->size + SIZE_STEP);
      return TRUE;
    case GDK_KEY_minus:
    case GDK_KEY_KP_Subtract:
      rp_placement_resize (placement, placement->size - SIZE_STEP);
      return TRUE;
    case GDK_KEY_Delete:
      placement->is_shown = FALSE;
      return TRUE;
    default:
      return FALSE;
    }

  rp_placement_move_to (placement, shape, box);
  return TRUE;
}

static gboolean
key_pressed_cb (RpLayoutStage *self, guint key, guint code, GdkModifierType state)
{
  cairo_rectangle_t box;

  if (self->is_dragging)
    return TRUE;

  if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    pick_next (self, key == GDK_KEY_Page_Down ? 1 : -1);
  else if (get_box (self, self->part, &box)
           && edit_by_key (get_placement (self, self->part), self->shape, box, key,
                           state & GDK_SHIFT_MASK ? 1 : KEY_STEP))
    g_signal_emit (self, edited_signal, 0);
  else
    return FALSE;

  return TRUE;
}

static GdkTexture *
make_texture (GBytes *pixels, int width, int height)
{
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels,
                                 sizeof (guint32) * width);
}

static void
drawn_cb (const RpViewerView *view, GBytes *pixels, GStrv notes, gpointer data)
{
  RpLayoutStage *self = data;

  g_clear_object (&self->level);
  self->level = make_texture (pixels, view->width, view->height);
  self->level_time = view->time;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GdkTexture *
draw_overlay (RpLayoutStage *self, int width, int height)
{
  RpCanvas *canvas = &self->canvas;
  g_autoptr (GBytes) pixels = NULL;

  rp_canvas_resize (canvas, width, height);
  rp_canvas_begin (canvas, self->level != NULL ? self->level_time : self->time);
  rp_overlay_set_layout (self->overlay, &self->layout);
  rp_overlay_draw (self->overlay, canvas);
  rp_canvas_end (canvas);

  pixels = g_bytes_new_with_free_func (
    cairo_image_surface_get_data (canvas->surface), sizeof (guint32) * width * height,
    (GDestroyNotify) cairo_surface_destroy, cairo_surface_reference (canvas->surface));
  return make_texture (pixels, width, height);
}

/* White with a dark edge shows on any level. */
static void
append_mark (GtkSnapshot *snapshot, double x, double y, double width, double height)
{
  rp_snapshot_append_box (snapshot, 0x000000, 0.7, x - 1, y - 1, width + 2, height + 2);
  rp_snapshot_append_box (snapshot, 0xffffff, 1, x, y, width, height);
}

static void
append_selection (RpLayoutStage *self, GtkSnapshot *snapshot, const graphene_rect_t *frame)
{
  const guint32 guide = 0xff4fd8;
  graphene_rect_t box;

  if (!isnan (self->lines[0]))
    rp_snapshot_append_box (snapshot, guide, 1,
                            round (frame->origin.x + self->lines[0] * get_zoom (self)),
                            frame->origin.y, 1, frame->size.height);
  if (!isnan (self->lines[1]))
    rp_snapshot_append_box (snapshot, guide, 1, frame->origin.x,
                            round (frame->origin.y + self->lines[1] * get_zoom (self)),
                            frame->size.width, 1);
  if (!rp_layout_stage_get_bounds (self, self->part, &box))
    return;

  for (int side = 0; side <= 1; side++)
    {
      graphene_point_t corner = get_corner (&box, 3 * side);

      append_mark (snapshot, box.origin.x, corner.y, box.size.width, 1);
      append_mark (snapshot, corner.x, box.origin.y, 1, box.size.height);
    }

  for (int corner = 0; corner < 4; corner++)
    append_mark (snapshot, get_corner (&box, corner).x - (HANDLE_SIZE - 1) / 2.0,
                 get_corner (&box, corner).y - (HANDLE_SIZE - 1) / 2.0, HANDLE_SIZE, HANDLE_SIZE);
}

static void
rp_layout_stage_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RpLayoutStage *self = RP_LAYOUT_STAGE (widget);
  graphene_rect_t frame = get_frame (self);
  double scale = rp_pixel_grid_for_widget (widget).scale;
  /* Its layout has a name and no parts. */
  RpViewerView view = { .scene = self->canvas.scene,
                        .time = self->time,
                        .width = (int) lround (frame.size.width * scale),
                        .height = (int) lround (frame.size.height * scale),
                        .layout.name = "-" };
  g_autoptr (GdkTexture) overlay = NULL;

  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 1 }, &frame);
  if (self->overlay == NULL || view.width == 0 || view.height == 0)
    return;

  rp_viewer_ask (self->viewer, &view);
  if (self->level != NULL)
    gtk_snapshot_append_texture (snapshot, self->level, &frame);

  overlay = draw_overlay (self, view.width, view.height);
  gtk_snapshot_append_texture (snapshot, overlay, &frame);
  append_selection (self, snapshot, &frame);
}

static void
clear_scene (RpLayoutStage *self)
{
  if (self->overlay != NULL)
    rp_canvas_clear (&self->canvas);
  g_clear_pointer (&self->overlay, rp_overlay_free);
  g_clear_object (&self->level);
}

static void
rp_layout_stage_dispose (GObject *object)
{
  RpLayoutStage *self = RP_LAYOUT_STAGE (object);

  g_clear_pointer (&self->viewer, rp_viewer_free);
  clear_scene (self);

  G_OBJECT_CLASS (rp_layout_stage_parent_class)->dispose (object);
}

static void
rp_layout_stage_class_init (RpLayoutStageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_layout_stage_dispose;
  widget_class->snapshot = rp_layout_stage_snapshot;
  gtk_widget_class_set_css_name (widget_class, "layoutstage");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  picked_signal = g_signal_new ("picked", RP_TYPE_LAYOUT_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  edited_signal = g_signal_new ("edited", RP_TYPE_LAYOUT_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
rp_layout_stage_init (RpLayoutStage *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->viewer = rp_viewer_new (drawn_cb, self);
  self->part = RP_NO_PART;
  self->lines[0] = self->lines[1] = NAN;
  gtk_widget_set_focusable (widget, TRUE);
  rp_widget_redraw_on_scale_change (widget);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (widget, drag);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, keys);
}

void
rp_layout_stage_set_scene (RpLayoutStage *self, RpScene *scene)
{
  clear_scene (self);
  self->overlay = rp_overlay_new (scene, FALSE);
  rp_canvas_init (&self->canvas, scene, 1, 1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
rp_layout_stage_set_time (RpLayoutStage *self, double time)
{
  self->time = time;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
rp_layout_stage_show (RpLayoutStage *self, const RpLayout *layout, RpShape shape, RpPart part)
{
  if (shape != self->shape)
    g_clear_object (&self->level);
  if (part != self->part)
    self->held_size = 0;

  self->layout = *layout;
  self->shape = shape;
  self->part = part;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const RpLayout *
rp_layout_stage_get_layout (RpLayoutStage *self)
{
  return &self->layout;
}

RpPart
rp_layout_stage_get_part (RpLayoutStage *self)
{
  return self->part;
}
