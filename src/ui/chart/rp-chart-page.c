#include "ui/chart/rp-chart-page.h"

#include <glib/gi18n.h>
#include <time.h>

#include "app/library/rp-file-follower.h"
#include "model/analysis/rp-describe.h"
#include "ui/chart/rp-chart-view.h"
#include "ui/chart/rp-insight-panel.h"
#include "ui/chart/rp-side-split.h"
#include "ui/common/rp-ui-util.h"
#include "ui/player/rp-view-menu.h"

struct _RpChartPage
{
  AdwBin parent_instance;

  AdwWindowTitle *title;
  GtkMenuButton *view_button;
  GtkDropDown *groups;
  GtkStringList *group_names;
  GtkLabel *banner;
  GtkStack *states;
  AdwStatusPage *failure;
  AdwBin *body;
  RpInsightPanel *panel;

  RpLibraryService *library;
  gint64 level;
  gint64 group;
  RpLoadedLevel *loaded; /* NULL until the first arrives */
  GCancellable *loading; /* NULL while nothing is asked */
  RpFileFollower *files; /* the chart, whose looks are not in the library */
  gint64 known_stamp;    /* of the report, or 0 to ask for it in any case */
  gboolean is_stale;
  gboolean is_updating;
  gint64 asked_at; /* when the page was asked for, by the clock and in processor time */
  clock_t asked_at_cpu;
};

G_DEFINE_FINAL_TYPE (RpChartPage, rp_chart_page, ADW_TYPE_BIN)

static void load (RpChartPage *self);

static void
show_failure (RpChartPage *self, const char *text)
{
  rp_status_page_show_text (self->failure, text);
  gtk_stack_set_visible_child_name (self->states, "failure");
  adw_bin_set_child (self->body, NULL);
}

static void
show_groups (RpChartPage *self, const RpLevelReport *report)
{
  self->is_updating = TRUE;
  gtk_string_list_splice (self->group_names, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->group_names)), NULL);
  for (guint i = 0; i < report->groups->len; i++)
    {
      const RpRunGroup *group = &g_array_index (report->groups, RpRunGroup, i);

      gtk_string_list_take (self->group_names,
                            g_strdup_printf ("%s (%u)", group->conditions, group->n_runs));
    }

  gtk_drop_down_set_selected (self->groups, report->group);
  gtk_widget_set_visible (GTK_WIDGET (self->groups), report->groups->len > 0);
  self->is_updating = FALSE;
}

static void
painted_cb (GdkFrameClock *frames, RpChartPage *self)
{
  /* The page's benchmark listens for this. */
  g_debug ("Report painted after %d ms, and %d ms of processor time",
           (int) ((g_get_monotonic_time () - self->asked_at) / G_TIME_SPAN_MILLISECOND),
           (int) ((clock () - self->asked_at_cpu) / (CLOCKS_PER_SEC / 1000)));
  g_signal_handlers_disconnect_by_func (frames, painted_cb, self);
}

static void
show_report (RpChartPage *self)
{
  const RpLevelReport *report = self->loaded->report;
  const RpAnalysis *shown = report->shown->analysis;
  GtkWidget *previous = adw_bin_get_child (self->body);
  gboolean is_first = previous == NULL;
  g_autofree char *song = rp_describe_song (shown->run->meta.song_name),
                  *artist = rp_describe_artist (shown->run->meta.artist_name);
  g_auto (GStrv) notes = rp_level_report_dup_notes (report);

  if (report->groups->len > 0)
    self->group = g_array_index (report->groups, RpRunGroup, report->group).key;
  rp_file_follower_add (self->files, report->shown->chart_path);
  adw_window_title_set_title (self->title, song);
  adw_window_title_set_subtitle (self->title, artist);
  rp_label_take_optional_text (self->banner, g_strjoinv ("\n", notes));

  /* A split button must not be freed with the focus in it. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->states)) != NULL)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);

  adw_bin_set_child (self->body, rp_chart_view_new (self->loaded, RP_CHART_VIEW (previous)));
  rp_insight_panel_set_report (self->panel, report);
  gtk_stack_set_visible_child_name (self->states, "report");
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  gtk_widget_grab_focus (adw_bin_get_child (self->body));
  if (is_first)
    g_signal_connect_object (gtk_widget_get_frame_clock (GTK_WIDGET (self)), "after-paint",
                             G_CALLBACK (painted_cb), self, 0);
}

static void
loaded_cb (GObject *library, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpLoadedLevel) loaded = rp_library_service_load_level_finish (result, &error);
  RpChartPage *self = data;

  if (rp_error_is_cancelled (error))
    return;

  g_clear_object (&self->loading);
  if (loaded == NULL)
    show_failure (self, error->message);
  else if (loaded->report != NULL)
    {
      g_clear_pointer (&self->loaded, rp_loaded_level_free);
      self->loaded = g_steal_pointer (&loaded);
      self->known_stamp = self->loaded->report->stamp;
      show_groups (self, self->loaded->report);
      if (self->loaded->series != NULL)
        show_report (self);
      else
        show_failure (
          self,
          _ (
            "Add the folder with this chart’s runs to the library. Edited and autoplay runs are left out."));
    }

  if (self->is_stale)
    load (self);
}

static void
load (RpChartPage *self)
{
  self->is_stale = self->loading != NULL;
  if (!self->is_stale)
    rp_library_service_load_level_async (self->library, self->level, self->group, self->known_stamp,
                                         rp_cancellable_renew (&self->loading), loaded_cb, self);
}

static void
start_over (gpointer data)
{
  RpChartPage *self = data;

  self->known_stamp = 0;
  rp_cancellable_clear (&self->loading);
  load (self);
}

static void
group_chosen_cb (RpChartPage *self)
{
  guint chosen = gtk_drop_down_get_selected (self->groups);

  if (self->is_updating || self->loaded == NULL || chosen >= self->loaded->report->groups->len)
    return;

  self->group = g_array_index (self->loaded->report->groups, RpRunGroup, chosen).key;
  start_over (self);
}

static void
loop_action (GtkWidget *widget, const char *name, GVariant *floors)
{
  guint first, last;

  g_variant_get (floors, "(uu)", &first, &last);
  rp_chart_view_loop (RP_CHART_VIEW (adw_bin_get_child (RP_CHART_PAGE (widget)->body)), first,
                      last);
}

static void
rp_chart_page_dispose (GObject *object)
{
  RpChartPage *self = RP_CHART_PAGE (object);

  rp_cancellable_clear (&self->loading);
  g_clear_pointer (&self->files, rp_file_follower_free);
  g_clear_object (&self->library);
  g_clear_pointer (&self->loaded, rp_loaded_level_free);

  G_OBJECT_CLASS (rp_chart_page_parent_class)->dispose (object);
}

static void
rp_chart_page_class_init (RpChartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_chart_page_dispose;

  g_type_ensure (RP_TYPE_INSIGHT_PANEL);
  g_type_ensure (RP_TYPE_SIDE_SPLIT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("chart/rp-chart-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, title);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, view_button);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, groups);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, group_names);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, banner);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, states);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, failure);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, body);
  gtk_widget_class_bind_template_child (widget_class, RpChartPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, group_chosen_cb);

  gtk_widget_class_install_action (widget_class, "chart.loop", "(uu)", loop_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.back", NULL);
}

static void
rp_chart_page_init (RpChartPage *self)
{
  g_autoptr (GMenuModel) view_menu =
    rp_view_menu_new_for_preview (~(RP_SCENE_TITLE | RP_SCENE_CARDS), ~RP_SOUND_MICROPHONE);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->view_button, view_menu);
  self->files = rp_file_follower_new (start_over, self);
}

GtkWidget *
rp_chart_page_new (RpLibraryService *library, gint64 level, gint64 group)
{
  gint64 asked_at = g_get_monotonic_time ();
  clock_t asked_at_cpu = clock ();
  RpChartPage *self = g_object_new (RP_TYPE_CHART_PAGE, NULL);

  self->asked_at = asked_at;
  self->asked_at_cpu = asked_at_cpu;
  self->library = g_object_ref (library);
  self->level = level;
  self->group = group;
  g_signal_connect_object (library, "changed", G_CALLBACK (load), self, G_CONNECT_SWAPPED);
  load (self);
  return GTK_WIDGET (self);
}
