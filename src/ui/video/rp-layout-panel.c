#include "ui/video/rp-layout-panel.h"

#include "render/overlay/rp-layout-edit.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-drawing.h"
#include "ui/common/rp-ui-util.h"

struct _RpLayoutPanel
{
  AdwBin parent_instance;

  AdwComboRow *part_row;
  GtkStringList *part_names;
  GtkWidget *place_group;
  GtkSwitch *shown;
  GtkAdjustment *size;
  GtkAdjustment *stretch;
  AdwActionRow *accent_row;
  AdwActionRow *text_row;
  AdwActionRow *panel_row;
  GtkWidget *style_group;
  GtkAdjustment *corners;
  GtkAdjustment *border;
  GtkEditable *font;
  GtkWidget *keys_group;
  AdwComboRow *bars;
  GtkSwitch *key_counts;
  GtkSwitch *key_totals;
  GtkEditable *foot_keys;
  GtkLabel *complaint;

  GtkWidget *colour_buttons[RP_N_INKS];
  RpLayout layout;
  RpShape shape;
  RpPart part;
  gboolean is_showing; /* so that the widgets' signals are no edits */
  GError *bad_text;
};

G_DEFINE_FINAL_TYPE (RpLayoutPanel, rp_layout_panel, ADW_TYPE_BIN)

static guint picked_signal, edited_signal;

static void
part_cb (RpLayoutPanel *self)
{
  guint selected = adw_combo_row_get_selected (self->part_row);

  if (self->is_showing)
    return;

  self->part = selected >= 1 && selected <= RP_N_PARTS ? selected - 1 : RP_NO_PART;
  g_signal_emit (self, picked_signal, 0);
}

/* A file can hold finer numbers than the widgets show, so each handler reads only its own. */
static void
edited_cb (RpLayoutPanel *self, GParamSpec *pspec, gpointer source)
{
  RpLayout *layout = &self->layout;
  RpPlacement *placement = &layout->placements[self->shape][MIN (self->part, RP_N_PARTS - 1)];

  if (self->is_showing)
    return;

  if (source == self->shown)
    placement->is_shown = gtk_switch_get_active (self->shown);
  else if (source == self->size)
    rp_placement_resize (placement, gtk_adjustment_get_value (self->size) / 100);
  else if (source == self->stretch)
    placement->stretch = round (gtk_adjustment_get_value (self->stretch)) / 100;

  layout->corners = (int) lround (gtk_adjustment_get_value (self->corners));
  layout->border = (int) lround (gtk_adjustment_get_value (self->border));
  layout->bars = adw_combo_row_get_selected (self->bars);
  layout->has_key_counts = gtk_switch_get_active (self->key_counts);
  layout->has_key_totals = gtk_switch_get_active (self->key_totals);
  g_signal_emit (self, edited_signal, 0);
}

static void
show_complaint (RpLayoutPanel *self)
{
  gtk_label_set_text (self->complaint, self->bad_text != NULL ? self->bad_text->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), self->bad_text != NULL);
}

static void
text_cb (RpLayoutPanel *self)
{
  if (self->is_showing)
    return;

  g_clear_error (&self->bad_text);
  if (rp_layout_set_font (&self->layout, gtk_editable_get_text (self->font), &self->bad_text))
    rp_layout_set_foot_keys (&self->layout, gtk_editable_get_text (self->foot_keys),
                             &self->bad_text);
  show_complaint (self);
  g_signal_emit (self, edited_signal, 0);
}

static guint32
read_colour (GtkWidget *button)
{
  g_autoptr (GdkRGBA) rgba = NULL;

  g_object_get (button, "rgba", &rgba, NULL);
  return (guint32) lroundf (rgba->red * 255) << 24 | (guint32) lroundf (rgba->green * 255) << 16
         | (guint32) lroundf (rgba->blue * 255) << 8 | (guint32) lroundf (rgba->alpha * 255);
}

static void
colour_cb (RpLayoutPanel *self, GParamSpec *pspec, GtkWidget *button)
{
  guint32 colour = read_colour (button);
  RpInk ink = 0;

  if (self->is_showing)
    return;

  while (ink + 1 < RP_N_INKS && self->colour_buttons[ink] != button)
    ink++;

  if (self->part == RP_NO_PART)
    rp_layout_recolour (&self->layout, ink, colour);
  else
    self->layout.part_colours[self->part][ink] = colour;
  g_signal_emit (self, edited_signal, 0);
}

static void
rp_layout_panel_finalize (GObject *object)
{
  g_clear_error (&RP_LAYOUT_PANEL (object)->bad_text);

  G_OBJECT_CLASS (rp_layout_panel_parent_class)->finalize (object);
}

static void
rp_layout_panel_class_init (RpLayoutPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_layout_panel_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-layout-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, part_row);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, part_names);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, place_group);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, shown);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, size);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, stretch);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, accent_row);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, text_row);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, panel_row);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, style_group);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, corners);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, border);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, font);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, keys_group);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, bars);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, key_counts);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, key_totals);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, foot_keys);
  gtk_widget_class_bind_template_child (widget_class, RpLayoutPanel, complaint);
  gtk_widget_class_bind_template_callback (widget_class, part_cb);
  gtk_widget_class_bind_template_callback (widget_class, edited_cb);
  gtk_widget_class_bind_template_callback (widget_class, text_cb);

  picked_signal = g_signal_new ("picked", RP_TYPE_LAYOUT_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  edited_signal = g_signal_new ("edited", RP_TYPE_LAYOUT_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
add_colour_button (RpLayoutPanel *self, RpInk ink, AdwActionRow *row)
{
  GtkWidget *button =
    rp_colour_button_new (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));

  self->colour_buttons[ink] = button;
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (row, button);
  adw_action_row_set_activatable_widget (row, button);
  g_signal_connect_swapped (button, "notify::rgba", G_CALLBACK (colour_cb), self);
}

static void
set_percent_range (GtkAdjustment *adjustment, double min, double max)
{
  gtk_adjustment_configure (adjustment, 100, round (100 * min), round (100 * max), 5, 25, 0);
}

static void
rp_layout_panel_init (RpLayoutPanel *self)
{
  self->is_showing = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));

  for (RpPart part = 0; part < RP_N_PARTS; part++)
    gtk_string_list_append (self->part_names, rp_part_get_label (part));
  set_percent_range (self->size, RP_LAYOUT_MIN_SIZE, RP_LAYOUT_MAX_SIZE);
  set_percent_range (self->stretch, RP_LAYOUT_MIN_STRETCH, RP_LAYOUT_MAX_STRETCH);
  gtk_adjustment_configure (self->corners, 0, 0, RP_LAYOUT_MAX_CORNERS, 1, 5, 0);
  gtk_adjustment_configure (self->border, 0, 0, RP_LAYOUT_MAX_BORDER, 1, 2, 0);
  add_colour_button (self, RP_INK_ACCENT, self->accent_row);
  add_colour_button (self, RP_INK_TEXT, self->text_row);
  add_colour_button (self, RP_INK_PANEL, self->panel_row);
}

/* The entries keep what the user typed, unless the layout has changed by other means. */
static void
show_texts (RpLayoutPanel *self, const RpLayout *layout)
{
  g_autofree char *foot_keys = rp_layout_dup_foot_keys (layout);

  if (g_str_equal (layout->font, self->layout.font)
      && memcmp (layout->foot_keys, self->layout.foot_keys, sizeof layout->foot_keys) == 0)
    return;

  gtk_editable_set_text (self->font, layout->font);
  gtk_editable_set_text (self->foot_keys, foot_keys);
  g_clear_error (&self->bad_text);
  show_complaint (self);
}

void
rp_layout_panel_show (RpLayoutPanel *self, const RpLayout *layout, RpShape shape, RpPart part)
{
  const guint32 *colours = part == RP_NO_PART ? layout->colours : layout->part_colours[part];

  self->is_showing = TRUE;
  show_texts (self, layout);
  self->layout = *layout;
  self->shape = shape;
  self->part = part;

  adw_combo_row_set_selected (self->part_row, part == RP_NO_PART ? 0 : part + 1);
  gtk_widget_set_visible (self->place_group, part != RP_NO_PART);
  gtk_widget_set_visible (self->style_group, part == RP_NO_PART);
  gtk_widget_set_visible (self->keys_group, part == RP_PART_KEYS);
  if (part != RP_NO_PART)
    {
      gtk_switch_set_active (self->shown, layout->placements[shape][part].is_shown);
      gtk_adjustment_set_value (self->size, round (layout->placements[shape][part].size * 100));
      gtk_adjustment_set_value (self->stretch,
                                round (layout->placements[shape][part].stretch * 100));
    }

  for (RpInk ink = 0; ink < RP_N_INKS; ink++)
    {
      GdkRGBA rgba = rp_rgba_from_colour (colours[ink] >> 8, (colours[ink] & 0xff) / 255.0);

      /* GtkColorButton notifies even if nothing changes, which would never end. */
      if (read_colour (self->colour_buttons[ink]) != colours[ink])
        g_object_set (self->colour_buttons[ink], "rgba", &rgba, NULL);
    }

  gtk_adjustment_set_value (self->corners, layout->corners);
  gtk_adjustment_set_value (self->border, layout->border);
  adw_combo_row_set_selected (self->bars, layout->bars);
  gtk_switch_set_active (self->key_counts, layout->has_key_counts);
  gtk_switch_set_active (self->key_totals, layout->has_key_totals);
  self->is_showing = FALSE;
}

const RpLayout *
rp_layout_panel_get_layout (RpLayoutPanel *self)
{
  return &self->layout;
}

RpPart
rp_layout_panel_get_part (RpLayoutPanel *self)
{
  return self->part;
}

gboolean
rp_layout_panel_check (RpLayoutPanel *self, GError **error)
{
  if (self->bad_text != NULL)
    g_propagate_error (error, g_error_copy (self->bad_text));
  return self->bad_text == NULL;
}
