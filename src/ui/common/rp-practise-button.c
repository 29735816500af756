#include "ui/common/rp-practise-button.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "library/browse/rp-run-level.h"
#include "ui/common/rp-ui-util.h"

#define SPEED_KEY "practice-speed"

struct _RpPractiseButton
{
  AdwBin parent_instance;

  GtkWidget *button;
  GMenu *speeds;

  RpOpenedRun *run;
  guint first_floor;
  guint last_floor;
};

G_DEFINE_FINAL_TYPE (RpPractiseButton, rp_practise_button, ADW_TYPE_BIN)

static void
activate (GtkWidget *asker, const char *action, const RpOpenedRun *run, guint first_floor,
          guint last_floor)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  RpPractice level = { .chart_path = "", .official_id = "" };
  guint end;

  rp_opened_run_name_level (run, &level);
  end = level.n_floors > 1 ? level.n_floors - 1 : G_MAXINT32;
  first_floor = MIN (first_floor, end - 1);
  gtk_widget_activate_action (asker, action, "(^aysuuud)",
                              level.chart_path != NULL ? level.chart_path : "", level.official_id,
                              level.n_floors, first_floor, CLAMP (last_floor, first_floor + 1, end),
                              g_settings_get_int (settings, SPEED_KEY) / 100.0);
}

void
rp_practise (GtkWidget *asker, const RpOpenedRun *run, guint first_floor, guint last_floor)
{
  activate (asker, "win.practise", run, first_floor, last_floor);
}

static void
passage_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpPractiseButton *self = RP_PRACTISE_BUTTON (widget);

  if (self->run != NULL)
    activate (widget,
              g_str_equal (name, "practice.start") ? "win.practise" : "win.save-practice-chart",
              self->run, self->first_floor, self->last_floor);
}

void
rp_practise_button_set_passage (RpPractiseButton *self, const RpOpenedRun *run, guint first_floor,
                                guint last_floor)
{
  G_GNUC_UNUSED g_autoptr (RpOpenedRun) previous = self->run;
  g_autofree char *tooltip =
    run != NULL ? g_strdup_printf (_ ("Open the level in the game at tile %u"), first_floor) : NULL;

  self->run = run != NULL ? rp_opened_run_ref ((RpOpenedRun *) run) : NULL;
  self->first_floor = first_floor;
  self->last_floor = last_floor;

  gtk_widget_set_tooltip_text (self->button, tooltip);
  gtk_widget_set_sensitive (GTK_WIDGET (self), run != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "practice.save",
                                 run != NULL && run->chart_path != NULL
                                   && !run->analysis->run->meta.is_official);
}

static gboolean
make_label (GValue *label, GVariant *speed, gpointer data)
{
  int percent = g_variant_get_int32 (speed);

  g_value_take_string (label, percent == 100 ? g_strdup (_ ("Practise"))
                                             : g_strdup_printf (_ ("Practise at %d%%"), percent));
  return TRUE;
}

static void
list_speeds (GMenu *menu)
{
  static const int percents[] = { 50, 60, 70, 80, 90, 95, 100, 110, 120 };

  for (guint i = 0; i < G_N_ELEMENTS (percents); i++)
    {
      g_autofree char *label = g_strdup_printf (C_ ("speed", "%d%%"), percents[i]);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "preference." SPEED_KEY, "i", percents[i]);
      g_menu_append_item (menu, item);
    }
}

static void
rp_practise_button_dispose (GObject *object)
{
  g_clear_pointer (&RP_PRACTISE_BUTTON (object)->run, rp_opened_run_unref);
  gtk_widget_insert_action_group (GTK_WIDGET (object), "preference", NULL);

  G_OBJECT_CLASS (rp_practise_button_parent_class)->dispose (object);
}

static void
rp_practise_button_class_init (RpPractiseButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_practise_button_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("common/rp-practise-button.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpPractiseButton, button);
  gtk_widget_class_bind_template_child (widget_class, RpPractiseButton, speeds);
  gtk_widget_class_install_action (widget_class, "practice.start", NULL, passage_action);
  gtk_widget_class_install_action (widget_class, "practice.save", NULL, passage_action);
}

static void
rp_practise_button_init (RpPractiseButton *self)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  g_autoptr (GAction) speed = g_settings_create_action (settings, SPEED_KEY);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action (G_ACTION_MAP (actions), speed);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "preference", G_ACTION_GROUP (actions));
  gtk_widget_init_template (GTK_WIDGET (self));

  list_speeds (self->speeds);
  rp_split_button_name_arrow (self->button);
  g_settings_bind_with_mapping (settings, SPEED_KEY, self->button, "label",
                                G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY, make_label,
                                NULL, NULL, NULL);
  rp_practise_button_set_passage (self, NULL, 0, 0);
}
