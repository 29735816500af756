/* The keys of a run's page, and the actions that move about in it. */

#include "ui/run/rp-run-page-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/common/rp-ui-util.h"

/* These work wherever the focus is, except where they would be text. */
static const struct
{
  const char *trigger;
  const char *action;
  int argument; /* 0 for an action that takes none */
} keys[] = {
  { "space", "watch.play", 0 },
  { "period", "watch.frame", 1 },
  { "comma", "watch.frame", -1 },
  { "greater", "watch.faster", 1 },
  { "less", "watch.faster", -1 },
  { "l", "watch.loop", 0 },
  { "f", "run.enlarge", 0 },
  { "Right", "playhead.step", 1 },
  { "Left", "playhead.step", -1 },
  { "<Control>Right", "playhead.step", 10 },
  { "<Control>Left", "playhead.step", -10 },
  { "End", "playhead.step", G_MAXINT },
  { "Home", "playhead.step", G_MININT },
  { "<Shift>Right", "playhead.extend", 1 },
  { "<Shift>Left", "playhead.extend", -1 },
  { "<Shift>End", "playhead.extend", G_MAXINT },
  { "<Shift>Home", "playhead.extend", G_MININT },
  { "m", "run.mistake", 1 },
  { "<Shift>m", "run.mistake", -1 },
  { "d", "run.last-seconds", 0 },
  { "n|<Control>Page_Down", "run.next-attempt", 0 },
  { "<Shift>n|<Control>Page_Up", "run.previous-attempt", 0 },
  { "p", "run.practise", 0 },
  { "c", "run.clip", 0 },
  { "bracketright", "run.seek-bookmark", 1 },
  { "bracketleft", "run.seek-bookmark", -1 },
  { "plus|equal", "playhead.zoom", 1 },
  { "minus", "playhead.zoom", -1 },
  { "KP_Add", "playhead.zoom", 1 },
  { "KP_Subtract", "playhead.zoom", -1 },
  { "0", "playhead.zoom-to-fit", 0 },
  { "b", "run.bookmark", 0 },
  { "<Control><Shift>c", "run.copy-frame", 0 },
  { "<Control>z", "run.undo", 0 },
  { "<Control><Shift>z|<Control>y", "run.redo", 0 },
};

static gboolean
key_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  guint key = GPOINTER_TO_UINT (data);

  if (focus != NULL
      && (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus) || GTK_IS_PANED (focus)
          || gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL))
    return FALSE;

  /* Someone who has come to a button with Tab presses it with Space. */
  if (g_str_equal (keys[key].trigger, "space") && GTK_IS_BUTTON (focus)
      && gtk_widget_has_visible_focus (focus))
    return FALSE;

  return gtk_widget_activate_action (widget, keys[key].action, keys[key].argument != 0 ? "i" : NULL,
                                     keys[key].argument);
}

void
rp_run_page_attach_keys (RpRunPage *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                        gtk_callback_action_new (key_cb, GUINT_TO_POINTER (i), NULL)));

  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);
}

static void
mistake_action (GtkWidget *widget, const char *name, GVariant *direction)
{
  if (!rp_playhead_go_to_mistake (RP_RUN_PAGE (widget)->playhead, g_variant_get_int32 (direction)))
    gtk_widget_error_bell (widget);
}

static void
seek_bookmark_action (GtkWidget *widget, const char *name, GVariant *direction)
{
  if (!rp_notes_panel_go_to_bookmark (RP_RUN_PAGE (widget)->notes_panel,
                                      g_variant_get_int32 (direction)))
    gtk_widget_error_bell (widget);
}

static void
bookmark_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_notes_panel_toggle_bookmark (RP_RUN_PAGE (widget)->notes_panel);
}

static void
last_seconds_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_playhead_go_to_last_seconds (RP_RUN_PAGE (widget)->playhead);
}

static void
passage_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpPassageBar *bar = RP_RUN_PAGE (widget)->passage_bar;

  if (!(g_str_equal (name, "run.clip") ? rp_passage_bar_clip (bar) : rp_passage_bar_practise (bar)))
    rp_toast (widget, _ ("Select a range on the timeline first"));
}

static void
unselect_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpPlayhead *playhead = RP_RUN_PAGE (widget)->playhead;
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));

  if (!isnan (rp_playhead_get_selection (playhead).start))
    rp_playhead_select (playhead, NAN, NAN);
  else if (gtk_window_is_fullscreen (window))
    gtk_window_unfullscreen (window);
  else
    gtk_widget_activate_action (widget, "win.back", NULL);
}

/* The editor's own actions are out of reach while the focus is elsewhere on the page. */
static void
editor_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autofree char *action = g_strconcat ("editor", strchr (name, '.'), NULL);

  gtk_widget_activate_action (adw_bin_get_child (RP_RUN_PAGE (widget)->editor_slot), action, NULL);
}

static void
edit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_run_page_show_editor (RP_RUN_PAGE (widget));
}

static void
enlarge_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkToggleButton *button = RP_RUN_PAGE (widget)->enlarge_button;

  gtk_toggle_button_set_active (button, !gtk_toggle_button_get_active (button));
}

void
rp_run_page_install_keys (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "run.mistake", "i", mistake_action);
  gtk_widget_class_install_action (widget_class, "run.seek-bookmark", "i", seek_bookmark_action);
  gtk_widget_class_install_action (widget_class, "run.bookmark", NULL, bookmark_action);
  gtk_widget_class_install_action (widget_class, "run.last-seconds", NULL, last_seconds_action);
  gtk_widget_class_install_action (widget_class, "run.practise", NULL, passage_action);
  gtk_widget_class_install_action (widget_class, "run.clip", NULL, passage_action);
  gtk_widget_class_install_action (widget_class, "run.enlarge", NULL, enlarge_action);
  gtk_widget_class_install_action (widget_class, "run.edit", NULL, edit_action);
  gtk_widget_class_install_action (widget_class, "run.save", NULL, editor_action);
  gtk_widget_class_install_action (widget_class, "run.undo", NULL, editor_action);
  gtk_widget_class_install_action (widget_class, "run.redo", NULL, editor_action);
  gtk_widget_class_install_action (widget_class, "run.unselect", NULL, unselect_action);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "run.unselect", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_e, GDK_CONTROL_MASK, "run.edit", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "run.save", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_r, GDK_CONTROL_MASK, "run.render",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_t, GDK_CONTROL_MASK, "run.tag", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "run.favourite",
                                       NULL);
}
