#include "ui/video/rp-layout-editor.h"

#include <glib/gi18n.h>

#include "app/video/rp-layout-sample.h"
#include "app/video/rp-layouts.h"
#include "app/video/rp-video-choices.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "ui/video/rp-layout-panel.h"
#include "util/rp-file-name.h"

struct _RpLayoutEditor
{
  AdwWindow parent_instance;

  RpLayoutStage *stage;
  RpLayoutPanel *panel;
  GtkEditable *name;
  GtkToggleButton *tall_button;
  GtkToggleButton *play_button;
  GtkAdjustment *time;
  GMenu *templates;

  GSettings *settings;
  GCancellable *loading;
  RpOpenedRun *run; /* may be NULL */
  double first_time;
  double rate;
  guint tick;
  gint64 last_frame;

  RpLayout source; /* what the user started from */
  char *offered_name;
  GArray *history; /* of RpLayout; their names play no part */
  guint present;
  RpPart part;
};

G_DEFINE_FINAL_TYPE (RpLayoutEditor, rp_layout_editor, ADW_TYPE_WINDOW)

static const RpLayout *
get_layout (RpLayoutEditor *self)
{
  return &g_array_index (self->history, RpLayout, self->present);
}

static void
refresh (RpLayoutEditor *self)
{
  RpShape shape = gtk_toggle_button_get_active (self->tall_button) ? RP_SHAPE_TALL : RP_SHAPE_WIDE;

  rp_layout_stage_show (self->stage, get_layout (self), shape, self->part);
  rp_layout_panel_show (self->panel, get_layout (self), shape, self->part);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "layout.undo", self->present > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "layout.redo",
                                 self->present + 1 < self->history->len);
}

static void
change_to (RpLayoutEditor *self, const RpLayout *layout)
{
  if (!rp_layout_equal (layout, get_layout (self)))
    {
      g_array_set_size (self->history, ++self->present);
      g_array_append_vals (self->history, layout, 1);
    }

  refresh (self);
}

static void
edited_cb (RpLayoutEditor *self, gpointer source)
{
  change_to (self, source == self->stage ? rp_layout_stage_get_layout (self->stage)
                                         : rp_layout_panel_get_layout (self->panel));
}

static void
picked_cb (RpLayoutEditor *self, gpointer source)
{
  self->part = source == self->stage ? rp_layout_stage_get_part (self->stage)
                                     : rp_layout_panel_get_part (self->panel);
  refresh (self);
}

static void
history_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpLayoutEditor *self = RP_LAYOUT_EDITOR (widget);

  self->present += g_str_equal (name, "layout.undo") ? -1 : 1;
  refresh (self);
}

/* A shipped layout cannot change, so the user gets a copy. */
static void
take_source (RpLayoutEditor *self, const RpLayout *source)
{
  /* Translators: the name of the user's copy of a layout, such as "My Studio". */
  g_autofree char *copy = g_strdup_printf (_ ("My %s"), source->name);

  self->source = *source;
  g_free (self->offered_name);
  self->offered_name = rp_layout_find_shipped (source->name) != NULL
                         ? rp_layouts_dup_free_name (copy)
                         : g_strdup (source->name);
  gtk_editable_set_text (self->name, self->offered_name);
}

static void
start_from_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpLayoutEditor *self = RP_LAYOUT_EDITOR (widget);
  g_autoptr (GError) error = NULL;
  RpLayout layout;

  if (!rp_layouts_find (&layout, g_variant_get_string (parameter, NULL), &error))
    {
      rp_show_error (widget, _ ("Cannot Open the Layout"), error->message);
      return;
    }

  take_source (self, &layout);
  change_to (self, &layout);
}

static gboolean
is_changed (RpLayoutEditor *self)
{
  return !rp_layout_equal (get_layout (self), &self->source)
         || !g_str_equal (gtk_editable_get_text (self->name), self->offered_name);
}

static gboolean
read_result (RpLayoutEditor *self, RpLayout *layout, GError **error)
{
  *layout = *get_layout (self);
  return rp_layout_panel_check (self->panel, error)
         && rp_layout_set_name (layout, gtk_editable_get_text (self->name), error);
}

static void replace (GtkWidget *widget, GtkWidget *extra);

static void
save (RpLayoutEditor *self, gboolean overwrite)
{
  g_autoptr (GError) error = NULL;
  RpLayout layout;

  if (read_result (self, &layout, &error)
      && (!is_changed (self) || rp_layouts_save (&layout, overwrite, &error)))
    {
      rp_layouts_choose (self->settings, is_changed (self) ? &layout : &self->source);
      gtk_window_destroy (GTK_WINDOW (self));
    }
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    rp_ask (GTK_WIDGET (self),
            &(RpQuestion){ _ ("Replace the Layout?"), error->message, NULL, _ ("_Replace"),
                           .destructive = TRUE },
            replace);
  else
    rp_show_error (GTK_WIDGET (self), _ ("Cannot Save the Layout"), error->message);
}

static void
replace (GtkWidget *widget, GtkWidget *extra)
{
  save (RP_LAYOUT_EDITOR (widget), TRUE);
}

/* It asks before it replaces any layout but the one that is being edited. */
static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpLayoutEditor *self = RP_LAYOUT_EDITOR (widget);

  save (self, g_str_equal (gtk_editable_get_text (self->name), get_layout (self)->name));
}

static void
export_to (GtkWidget *widget, const char *path)
{
  g_autoptr (GError) error = NULL;
  RpLayout layout;

  if (!read_result (RP_LAYOUT_EDITOR (widget), &layout, &error)
      || !rp_layouts_export (&layout, path, &error))
    rp_show_error (widget, _ ("Cannot Save the Layout"), error->message);
}

static void
export_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autofree char *stem =
    rp_file_name_from_text (gtk_editable_get_text (RP_LAYOUT_EDITOR (widget)->name));
  g_autofree char *file_name = g_strconcat (stem, ".json", NULL);

  rp_choose_destination (widget, _ ("Export the Layout"), file_name, export_to);
}

static void
discard (GtkWidget *widget, GtkWidget *extra)
{
  gtk_window_destroy (GTK_WINDOW (widget));
}

static gboolean
rp_layout_editor_close_request (GtkWindow *window)
{
  if (!is_changed (RP_LAYOUT_EDITOR (window)))
    return GTK_WINDOW_CLASS (rp_layout_editor_parent_class)->close_request (window);

  rp_ask (GTK_WIDGET (window),
          &(RpQuestion){ _ ("Discard Your Edits?"), _ ("The layout has not been saved."), NULL,
                         _ ("_Discard"), .destructive = TRUE },
          discard);
  return TRUE;
}

static void
time_cb (RpLayoutEditor *self)
{
  rp_layout_stage_set_time (self->stage, gtk_adjustment_get_value (self->time));
}

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  RpLayoutEditor *self = RP_LAYOUT_EDITOR (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double step = self->last_frame != 0 ? (double) (now - self->last_frame) / G_USEC_PER_SEC : 0;
  double time = gtk_adjustment_get_value (self->time) + step * self->rate;

  self->last_frame = now;
  gtk_adjustment_set_value (self->time, time > gtk_adjustment_get_upper (self->time)
                                          ? gtk_adjustment_get_lower (self->time)
                                          : time);
  return G_SOURCE_CONTINUE;
}

static void
play_cb (RpLayoutEditor *self)
{
  gboolean is_playing = gtk_toggle_button_get_active (self->play_button);

  gtk_button_set_icon_name (GTK_BUTTON (self->play_button), is_playing
                                                              ? "media-playback-pause-symbolic"
                                                              : "media-playback-start-symbolic");
  self->last_frame = 0;
  if (is_playing)
    self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), tick_cb, NULL, NULL);
  else
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
}

/* Before the first hit and after the last, there would be little to see. */
static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpScene) scene = rp_layout_sample_load_finish (result, NULL);
  RpLayoutEditor *self = data;
  const RpSeries *series;
  gboolean has_time;

  if (scene == NULL)
    return;

  series = scene->series;
  has_time = self->run != NULL && series->analysis == self->run->analysis
             && self->first_time > series->times[0]
             && self->first_time <= series->times[series->n_points - 1];
  self->rate = scene->rate;
  gtk_adjustment_configure (self->time,
                            has_time ? self->first_time : series->times[series->n_points / 2],
                            series->start, series->end, 1, 10, 0);
  time_cb (self);
  rp_layout_stage_set_scene (self->stage, scene);
}

static void
rp_layout_editor_dispose (GObject *object)
{
  RpLayoutEditor *self = RP_LAYOUT_EDITOR (object);

  rp_cancellable_clear (&self->loading);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->run, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_layout_editor_parent_class)->dispose (object);
}

static void
rp_layout_editor_finalize (GObject *object)
{
  RpLayoutEditor *self = RP_LAYOUT_EDITOR (object);

  g_array_unref (self->history);
  g_free (self->offered_name);

  G_OBJECT_CLASS (rp_layout_editor_parent_class)->finalize (object);
}

static void
rp_layout_editor_class_init (RpLayoutEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_layout_editor_dispose;
  G_OBJECT_CLASS (klass)->finalize = rp_layout_editor_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = rp_layout_editor_close_request;

  g_type_ensure (RP_TYPE_LAYOUT_STAGE);
  g_type_ensure (RP_TYPE_LAYOUT_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-layout-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, stage);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, panel);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, name);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, tall_button);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, play_button);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, time);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutEditor, templates);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, time_cb);
  gtk_widget_class_bind_template_callback (widget_class, play_cb);

  gtk_widget_class_install_action (widget_class, "layout.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "layout.export", NULL, export_action);
  gtk_widget_class_install_action (widget_class, "layout.start-from", "s", start_from_action);
  gtk_widget_class_install_action (widget_class, "layout.undo", NULL, history_action);
  gtk_widget_class_install_action (widget_class, "layout.redo", NULL, history_action);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "layout.save",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "layout.undo",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "layout.redo", NULL);
}

/* In a menu, an underscore would mark a mnemonic. */
static void
list_templates (RpLayoutEditor *self)
{
  g_auto (GStrv) names = rp_layouts_dup_names ();

  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (GString) label = g_string_new (*name);
      g_autoptr (GMenuItem) item = NULL;

      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "layout.start-from", "s", *name);
      g_menu_append_item (self->templates, item);
    }
}

static void
rp_layout_editor_init (RpLayoutEditor *self)
{
  RpLayout chosen;

  self->settings = rp_settings_dup ();
  self->history = g_array_new (FALSE, FALSE, sizeof (RpLayout));
  self->part = RP_NO_PART;
  chosen = rp_layouts_get_chosen (self->settings);
  g_array_append_val (self->history, chosen);

  gtk_widget_init_template (GTK_WIDGET (self));
  list_templates (self);
  take_source (self, &chosen);
  refresh (self);
}

void
rp_layout_editor_present (GtkWidget *asker, RpOpenedRun *run, double time, RpShape shape)
{
  RpLayoutEditor *self =
    g_object_new (RP_TYPE_LAYOUT_EDITOR, "transient-for", gtk_widget_get_root (asker), NULL);

  self->run = run != NULL ? rp_opened_run_ref (run) : NULL;
  self->first_time = time;
  if (shape == RP_SHAPE_TALL)
    gtk_toggle_button_set_active (self->tall_button, TRUE);

  rp_layout_sample_load_async (run, rp_video_choices_get_hidden (self->settings),
                               rp_cancellable_renew (&self->loading), loaded_cb, self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->stage));
  gtk_window_present (GTK_WINDOW (self));
}
