#include "rp-test-media.h"
#include "rp-test-window.h"

/* An X display has only whole scales, so this program is linked to ask here instead of GDK. */
static double screen_scale = 1;

double __wrap_gdk_surface_get_scale (GdkSurface *surface);
int __wrap_gdk_surface_get_scale_factor (GdkSurface *surface);

double
__wrap_gdk_surface_get_scale (GdkSurface *surface)
{
  return screen_scale;
}

int
__wrap_gdk_surface_get_scale_factor (GdkSurface *surface)
{
  return (int) ceil (screen_scale);
}

static GskRenderNode *
find_texture (GskRenderNode *node)
{
  GskRenderNodeType type = gsk_render_node_get_node_type (node);
  GskRenderNode *found = type == GSK_TEXTURE_NODE ? node : NULL;

  if (type == GSK_CLIP_NODE)
    return find_texture (gsk_clip_node_get_child (node));
  if (type == GSK_ROUNDED_CLIP_NODE)
    return find_texture (gsk_rounded_clip_node_get_child (node));
  if (type == GSK_TRANSFORM_NODE)
    return find_texture (gsk_transform_node_get_child (node));

  for (guint i = 0;
       type == GSK_CONTAINER_NODE && found == NULL && i < gsk_container_node_get_n_children (node);
       i++)
    found = find_texture (gsk_container_node_get_child (node, i));

  return found;
}

/* Whether what the widget last drew has one pixel on each of the screen's. */
static gboolean
is_sharp (GtkWidget *widget)
{
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  GtkNative *native = gtk_widget_get_native (widget);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) drawn = NULL;
  GskRenderNode *node;
  graphene_rect_t bounds;
  graphene_point_t corner;
  double left, top, n_columns, n_rows;

  gdk_paintable_snapshot (paintable, snapshot, gdk_paintable_get_intrinsic_width (paintable),
                          gdk_paintable_get_intrinsic_height (paintable));
  drawn = gtk_snapshot_free_to_node (snapshot);
  node = drawn != NULL ? find_texture (drawn) : NULL;
  if (node == NULL)
    return FALSE;

  n_columns = gdk_texture_get_width (gsk_texture_node_get_texture (node));
  n_rows = gdk_texture_get_height (gsk_texture_node_get_texture (node));
  gsk_render_node_get_bounds (node, &bounds);
  gtk_native_get_surface_transform (native, &left, &top);
  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native), &bounds.origin, &corner));

  return fabs (n_columns - gtk_widget_get_width (widget) * screen_scale) <= 0.5
         && fabs (n_rows - gtk_widget_get_height (widget) * screen_scale) <= 0.5
         && fabs (n_columns - bounds.size.width * screen_scale) < 0.01
         && fabs (n_rows - bounds.size.height * screen_scale) < 0.01
         && fabs (remainder ((left + corner.x) * screen_scale, 1)) < 0.01
         && fabs (remainder ((top + corner.y) * screen_scale, 1)) < 0.01;
}

static GtkWidget *
open_run (double scale)
{
  GtkWidget *window;

  screen_scale = scale;
  rp_test_write_level ("x12", "", "");
  window = rp_test_window_open (rp_test_home ("run.psprp"));
  rp_test_wait_for (rp_test_widget (window, "preview") != NULL);
  return window;
}

static void
wait_until_sharp (GtkWidget *window)
{
  rp_test_wait_for (is_sharp (rp_test_widget (window, "preview")));
  rp_test_wait_for (is_sharp (rp_test_widget (window, "timeline")));
}

static void
test_whole_scale (void)
{
  GtkWidget *window = open_run (2);

  wait_until_sharp (window);
  rp_test_window_close (window);
}

static void
test_fractional_scales (void)
{
  GtkWidget *window;

  if (!GTK_CHECK_VERSION (4, 12, 0))
    {
      g_test_skip ("GTK has fractional scales from 4.12 on");
      return;
    }

  window = open_run (1.25);
  wait_until_sharp (window);

  /* On to another monitor, whose scale rounds up to the same. */
  screen_scale = 1.5;
  g_object_notify (G_OBJECT (gtk_native_get_surface (GTK_NATIVE (window))), "scale");
  wait_until_sharp (window);
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/scale-window/whole-scale", test_whole_scale);
  g_test_add_func ("/scale-window/fractional-scales", test_fractional_scales);

  return g_test_run ();
}
