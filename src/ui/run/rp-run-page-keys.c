#include "ui/run/rp-run-keys.h"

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
  { "bracketright", "run.seek-bookmark", 1 },
  { "bracketleft", "run.seek-bookmark", -1 },
  { "plus|equal", "playhead.zoom", 1 },
  { "minus", "playhead.zoom", -1 },
  { "KP_Add", "playhead.zoom", 1 },
  { "KP_Subtract", "playhead.zoom", -1 },
  { "0", "playhead.zoom-to-fit", 0 },
  { "b", "run.bookmark", 0 },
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
rp_run_keys_attach (GtkWidget *page)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                        gtk_callback_action_new (key_cb, GUINT_TO_POINTER (i), NULL)));

  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (page, shortcuts);
}
