#include "ui/edit/rp-effects-page.h"

#include <glib/gi18n.h>

#include "app/settings/rp-presets.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpEffectsPage
{
  AdwPreferencesPage parent_instance;

  AdwPreferencesGroup *top;
  GMenu *preset_section;
  GMenu *delete_section;
  AdwPreferencesGroup *looks;
  AdwPreferencesGroup *resets;
  AdwPreferencesGroup *play;
  GtkWidget *zoom_row;
  GtkSpinButton *zoom;
  GtkWidget *editor_group;

  GtkSwitch *switches[RP_N_STRIP_SWITCHES];
  GtkLabel *counts[RP_N_STRIP_SWITCHES];
  gboolean is_setting;
};

G_DEFINE_FINAL_TYPE (RpEffectsPage, rp_effects_page, ADW_TYPE_PREFERENCES_PAGE)

static guint changed_signal;

RpStripOptions
rp_effects_page_get_options (RpEffectsPage *self)
{
  RpStripOptions options = { .zoom = gtk_spin_button_get_value_as_int (self->zoom) };

  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    if (gtk_switch_get_active (self->switches[i])
        && gtk_switch_get_active (self->switches[rp_strip_switch_get_parent (i)]))
      options.switches |= 1U << i;

  return options;
}

static void
changed_cb (RpEffectsPage *self)
{
  if (!self->is_setting)
    g_signal_emit (self, changed_signal, 0);
}

void
rp_effects_page_set_options (RpEffectsPage *self, const RpStripOptions *options)
{
  self->is_setting = TRUE;
  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    gtk_switch_set_active (self->switches[i], (options->switches & 1U << i) != 0);
  gtk_spin_button_set_value (self->zoom, options->zoom);
  self->is_setting = FALSE;
  changed_cb (self);
}

void
rp_effects_page_use_for_chart (RpEffectsPage *self, const RpStrip *strip)
{
  g_autofree char *name = rp_path_dup_display (rp_strip_get_path (strip));
  g_autofree char *markup = g_markup_escape_text (name, -1);

  adw_preferences_group_set_description (self->top, markup);
  for (RpStripSwitch i = 0; i <= RP_STRIP_ALL_DECORATIONS; i++)
    rp_label_take_text (self->counts[i], g_strdup_printf ("%u", rp_strip_count_switch (strip, i)));
}

void
rp_effects_page_use_for_game (RpEffectsPage *self)
{
  adw_preferences_group_set_description (
    self->top,
    _ (
      "The game leaves these out when it plays or renders a run. Your charts are not changed, and neither is your own play."));
  gtk_widget_set_visible (self->editor_group, TRUE);
}

static void
add_item (GMenu *section, const char *label, const char *action, const char *preset)
{
  g_autoptr (GString) escaped = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (escaped, "_", "__", 0);
  item = g_menu_item_new (escaped->str, NULL);
  g_menu_item_set_action_and_target (item, action, "s", preset);
  g_menu_append_item (section, item);
}

static void
list_presets (RpEffectsPage *self)
{
  const char *const built_in_labels[] = { _ ("Visual: all that leaves play alone"),
                                          _ ("Calm: no flashes or shakes"),
                                          _ ("Practice: a plain track") };
  g_auto (GStrv) names = rp_presets_dup_names ();

  g_menu_remove_all (self->preset_section);
  g_menu_remove_all (self->delete_section);
  add_item (self->preset_section, _ ("Nothing"), "effects.preset", "");

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *deletion = g_strdup_printf (_ ("Delete “%s”"), names[i]);

      add_item (self->preset_section,
                i < G_N_ELEMENTS (built_in_labels) ? built_in_labels[i] : names[i],
                "effects.preset", names[i]);
      if (i >= G_N_ELEMENTS (built_in_labels))
        add_item (self->delete_section, deletion, "effects.delete", names[i]);
    }
}

static void
preset_action (GtkWidget *widget, const char *name, GVariant *preset)
{
  g_autoptr (GError) error = NULL;
  RpStripOptions options;

  if (rp_presets_parse (&options, g_variant_get_string (preset, NULL), &error))
    rp_effects_page_set_options (RP_EFFECTS_PAGE (widget), &options);
  else
    rp_show_error (widget, _ ("Cannot Use This Preset"), error->message);
}

static void
store_preset (GtkWidget *widget, const char *name, const RpStripOptions *options)
{
  g_autoptr (GError) error = NULL;

  if (rp_presets_save (name, options, &error))
    list_presets (RP_EFFECTS_PAGE (widget));
  else
    rp_show_error (widget, _ ("Could Not Save the Presets"), error->message);
}

static void
save_preset (GtkWidget *widget, GtkWidget *entry)
{
  RpStripOptions options = rp_effects_page_get_options (RP_EFFECTS_PAGE (widget));

  store_preset (widget, gtk_editable_get_text (GTK_EDITABLE (entry)), &options);
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);

  rp_widget_set_description (entry, _ ("Name"));
  rp_ask (widget,
          &(RpQuestion){ .heading = _ ("Save as a Preset"), .extra = entry, .action = _ ("_Save") },
          save_preset);
}

static void
delete_action (GtkWidget *widget, const char *name, GVariant *preset)
{
  store_preset (widget, g_variant_get_string (preset, NULL), NULL);
}

static void
add_switch (RpEffectsPage *self, RpStripSwitch which)
{
  g_autofree char *description = rp_strip_switch_dup_description (which);
  RpStripSwitch parent = rp_strip_switch_get_parent (which);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", rp_strip_switch_get_label (which),
                                    "tooltip-text", description, NULL);

  self->switches[which] = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  self->counts[which] = g_object_new (GTK_TYPE_LABEL, "css-classes",
                                      (const char *[]){ "numeric", "dim-label", NULL }, NULL);
  adw_action_row_add_suffix (row, GTK_WIDGET (self->counts[which]));
  adw_action_row_add_suffix (row, GTK_WIDGET (self->switches[which]));
  adw_action_row_set_activatable_widget (row, GTK_WIDGET (self->switches[which]));
  g_signal_connect_swapped (self->switches[which], "notify::active", G_CALLBACK (changed_cb), self);

  if (parent != which)
    g_object_bind_property (self->switches[parent], "active", row, "sensitive",
                            G_BINDING_SYNC_CREATE);
  adw_preferences_group_add (parent != which                 ? self->resets
                             : RP_STRIP_VISUAL & 1U << which ? self->looks
                                                             : self->play,
                             GTK_WIDGET (row));
}

static void
rp_effects_page_class_init (RpEffectsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("edit/rp-effects-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, top);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, preset_section);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, delete_section);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, looks);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, resets);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, play);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, zoom_row);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, zoom);
  gtk_widget_class_bind_template_child (widget_class, RpEffectsPage, editor_group);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);

  gtk_widget_class_install_action (widget_class, "effects.preset", "s", preset_action);
  gtk_widget_class_install_action (widget_class, "effects.save", NULL, save_action);
  gtk_widget_class_install_action (widget_class, "effects.delete", "s", delete_action);

  changed_signal = g_signal_new ("changed", RP_TYPE_EFFECTS_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
rp_effects_page_init (RpEffectsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (RpStripSwitch i = 0; i < RP_N_STRIP_SWITCHES; i++)
    add_switch (self, i);
  g_object_bind_property (self->switches[RP_STRIP_RESET_CAMERA], "active", self->zoom_row,
                          "sensitive", G_BINDING_SYNC_CREATE);
  list_presets (self);
}
