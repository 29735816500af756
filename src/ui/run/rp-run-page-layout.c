/* Shares the window out among the parts of a run's page. */

#include "ui/run/rp-run-page-private.h"

#define NARROW_WINDOW 960
/* From this width on, the preview has room to spare, and the hits stand beside it. */
#define WIDE_WINDOW 2200
#define NARROW_SIDE 290
#define USUAL_SIDE 330
#define WIDEST_SIDE 480

/* What the title leaves the header's buttons on each side. */
#define NARROW_BUTTONS 295
#define USUAL_BUTTONS 410

#define TRANSPORT_HEIGHT 41
#define TIMELINE_SHARE 0.34
#define LARGEST_TIMELINE_SHARE 0.52

static void
place_hits (RpRunPage *self, gboolean is_beside)
{
  AdwBin *from = is_beside ? self->hits_tab : self->hits_column;
  AdwBin *to = is_beside ? self->hits_column : self->hits_tab;
  g_autoptr (RpHitTable) table = g_object_ref (self->hit_table);

  if (adw_bin_get_child (to) != NULL)
    return;

  adw_bin_set_child (from, NULL);
  adw_bin_set_child (to, GTK_WIDGET (table));
  if (is_beside && gtk_stack_get_visible_child (self->main_stack) == GTK_WIDGET (from))
    gtk_stack_set_visible_child_name (self->main_stack, "watch");
  gtk_stack_page_set_visible (gtk_stack_get_page (self->main_stack, GTK_WIDGET (self->hits_tab)),
                              !is_beside);
}

static void
show_labels (GtkWidget *widget, gboolean is_shown)
{
  if (GTK_IS_LABEL (widget))
    gtk_widget_set_visible (widget, is_shown);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    show_labels (child, is_shown);
}

/* A long title would squeeze the label of Play in Game down to an ellipsis. */
static void
fit_header (RpRunPage *self, int width)
{
  gboolean is_narrow = width < NARROW_WINDOW;

  show_labels (adw_split_button_get_child (ADW_SPLIT_BUTTON (self->game_button)), !is_narrow);
  adw_clamp_set_maximum_size (ADW_CLAMP (gtk_widget_get_parent (GTK_WIDGET (self->title))),
                              MAX (width - 2 * (is_narrow ? NARROW_BUTTONS : USUAL_BUTTONS), 0));
}

static GdkSurface *
get_surface (RpRunPage *self)
{
  return gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self)));
}

/* By the surface, whose size is known before the page is laid out in it. */
static void
fit (RpRunPage *self)
{
  gboolean is_enlarged = gtk_toggle_button_get_active (self->enlarge_button);
  gboolean has_side = !is_enlarged && !self->opened->is_chart;
  gboolean is_wide;
  int width;

  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  width = gdk_surface_get_width (get_surface (self));
  is_wide = width >= WIDE_WINDOW;
  place_hits (self, is_wide);
  fit_header (self, width);
  gtk_widget_set_visible (GTK_WIDGET (self->hits_column), has_side && is_wide);
  gtk_widget_set_visible (self->side_box, has_side);
  gtk_widget_set_size_request (
    self->side_box,
    width < NARROW_WINDOW ? NARROW_SIDE : CLAMP (width / 5, USUAL_SIDE, WIDEST_SIDE), -1);
  gtk_widget_set_visible (
    self->header,
    !is_enlarged || !gtk_window_is_fullscreen (GTK_WINDOW (gtk_widget_get_root (self->header))));
}

static int
choose_split (RpRunPage *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  double height = gtk_widget_get_height (GTK_WIDGET (self->panes));
  double wanted = rp_graph_get_wanted_height (series);

  if (gtk_toggle_button_get_active (self->enlarge_button))
    return G_MAXINT;
  if (self->chosen_share > 0)
    return (int) round (self->chosen_share * height);

  if (rp_series_has_errors (series))
    wanted = MIN (MAX (wanted, TIMELINE_SHARE * height), LARGEST_TIMELINE_SHARE * height);
  return (int) (height - TRANSPORT_HEIGHT - wanted);
}

/* The panes' limits change whenever they are laid out anew. A move within the same limits is the
 * user's. */
static void
split_cb (RpRunPage *self)
{
  int position, least, most;

  g_object_get (self->panes, "position", &position, "min-position", &least, "max-position", &most,
                NULL);
  if (self->playhead == NULL)
    return;

  if (most != self->split_limit)
    {
      self->split_limit = most;
      self->split = CLAMP (choose_split (self), least, most);
      gtk_paned_set_position (self->panes, self->split);
    }
  else if (position != self->split && position > least
           && !gtk_toggle_button_get_active (self->enlarge_button))
    {
      self->split = position;
      self->chosen_share = (double) position / gtk_widget_get_height (GTK_WIDGET (self->panes));
    }
}

static void
realize_cb (RpRunPage *self)
{
  g_signal_connect_object (get_surface (self), "notify::width", G_CALLBACK (fit), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_widget_get_root (GTK_WIDGET (self)), "notify::fullscreened",
                           G_CALLBACK (fit), self, G_CONNECT_SWAPPED);
  fit (self);
}

static void
enlarge_toggled_cb (RpRunPage *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    {
      gtk_stack_set_visible_child_name (self->main_stack, "watch");
      gtk_widget_child_focus (GTK_WIDGET (self->transport), GTK_DIR_TAB_FORWARD);
    }

  fit (self);
}

void
rp_run_page_take_layout (RpRunPage *self, RpRunPage *previous)
{
  const char *view = gtk_stack_get_visible_child_name (previous->main_stack);

  gtk_stack_set_visible_child_name (self->main_stack, view);
  if (self->opened->comparison != NULL && previous->opened->comparison != NULL)
    gtk_stack_set_visible_child_name (self->side,
                                      gtk_stack_get_visible_child_name (previous->side));

  gtk_toggle_button_set_active (self->enlarge_button,
                                gtk_toggle_button_get_active (previous->enlarge_button));
  self->chosen_share = previous->chosen_share;
}

void
rp_run_page_install_layout (GtkWidgetClass *widget_class)
{
  gtk_widget_class_bind_template_callback (widget_class, realize_cb);
  gtk_widget_class_bind_template_callback (widget_class, split_cb);
  gtk_widget_class_bind_template_callback (widget_class, enlarge_toggled_cb);
}
