#include "ui/chart/rp-side-split.h"

#define PANEL_SHARE 0.35
#define WIDEST_PANEL 600

struct _RpSideSplit
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (RpSideSplit, rp_side_split, GTK_TYPE_WIDGET)

static int
get_least_size (GtkWidget *child, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (child, orientation, -1, &size, NULL, NULL, NULL);
  return size;
}

static void
rp_side_split_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  int first = get_least_size (gtk_widget_get_first_child (widget), orientation);
  int second = get_least_size (gtk_widget_get_last_child (widget), orientation);

  *minimum = *natural =
    orientation == GTK_ORIENTATION_HORIZONTAL ? first + second : MAX (first, second);
}

static void
rp_side_split_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *content = gtk_widget_get_first_child (widget),
            *panel = gtk_widget_get_last_child (widget);
  int least = get_least_size (panel, GTK_ORIENTATION_HORIZONTAL);
  int most = MIN (width - get_least_size (content, GTK_ORIENTATION_HORIZONTAL), WIDEST_PANEL);
  int rest = width - MAX (MIN ((int) (width * PANEL_SHARE), most), least);

  gtk_widget_size_allocate (content, &(GtkAllocation){ 0, 0, rest, height }, -1);
  gtk_widget_size_allocate (panel, &(GtkAllocation){ rest, 0, width - rest, height }, -1);
}

static void
rp_side_split_dispose (GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (rp_side_split_parent_class)->dispose (object);
}

static void
rp_side_split_class_init (RpSideSplitClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_side_split_dispose;
  widget_class->measure = rp_side_split_measure;
  widget_class->size_allocate = rp_side_split_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
rp_side_split_init (RpSideSplit *self)
{
}
