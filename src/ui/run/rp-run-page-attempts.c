/* Goes from a run's page to the attempt before it or after it. */

#include "ui/run/rp-run-page-private.h"

#include "ui/common/rp-ui-util.h"

static void
show_neighbours (RpRunPage *self)
{
  const RpNeighbours *found = self->neighbours;
  gboolean has_previous = found != NULL && found->previous != NULL;
  gboolean has_next = found != NULL && found->next != NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.previous-attempt", has_previous);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "run.next-attempt", has_next);
  gtk_widget_set_visible (self->attempt_buttons, has_previous || has_next);
}

static void
found_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  RpNeighbours *found = rp_library_service_find_neighbours_finish (result, NULL);
  RpRunPage *self = data;

  if (found == NULL)
    return;

  g_clear_pointer (&self->neighbours, rp_neighbours_free);
  self->neighbours = found;
  show_neighbours (self);
  rp_run_page_show_heading (self);
}

static void
find_neighbours (RpRunPage *self)
{
  rp_library_service_find_neighbours_async (self->library, self->opened,
                                            rp_cancellable_renew (&self->finding), found_cb, self);
}

/* A comparison goes on with the same rival, unless that is the next run itself. */
static void
attempt_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);
  const RpOpenedRun *rival = self->opened->rival;
  const char *path =
    g_str_equal (name, "run.next-attempt") ? self->neighbours->next : self->neighbours->previous;

  if (rival != NULL && g_str_equal (rival->path, path))
    rival = self->opened;

  gtk_widget_activate_action (widget, "win.switch-run", "(^ay^ay)", path,
                              rival != NULL ? rival->path : "");
}

void
rp_run_page_install_attempt_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "run.previous-attempt", NULL, attempt_action);
  gtk_widget_class_install_action (widget_class, "run.next-attempt", NULL, attempt_action);
}

void
rp_run_page_follow_attempts (RpRunPage *self)
{
  show_neighbours (self);
  if (self->opened->is_chart || self->opened->is_unsaved)
    return;

  g_signal_connect_object (self->library, "changed", G_CALLBACK (find_neighbours), self,
                           G_CONNECT_SWAPPED);
  find_neighbours (self);
}
