#include "ui/chart/rp-passage-row.h"

#include "model/analysis/rp-describe.h"
#include "model/insight/rp-describe-progress.h"
#include "ui/chart/rp-passage-pictures.h"
#include "ui/common/rp-drawing.h"
#include "ui/common/rp-practise-button.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"

/* The cause of a death often lies some floors before it, so practice and clips begin there. They go
 * on until the player is safely out. */
#define FLOORS_BEFORE 8
#define FLOORS_AFTER 4

struct _RpPassageRow
{
  GtkListBoxRow parent_instance;

  GtkDrawingArea *track;
  GtkDrawingArea *days;
  GtkLabel *tiles;
  GtkLabel *chance;
  GtkLabel *deaths;
  GtkLabel *trend;
  GtkBox *faults;
  GtkLabel *causes;
  GtkActionable *death_button;
  RpPractiseButton *practise_button;
  GtkActionable *clip_button;

  RpInsight *insight;
  const RpPassage *passage;
};

G_DEFINE_FINAL_TYPE (RpPassageRow, rp_passage_row, GTK_TYPE_LIST_BOX_ROW)

static void
draw_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  RpPassageRow *self = data;

  if (area == self->track)
    rp_passage_draw_track (cr, self->insight, self->passage, width, height);
  else
    rp_passage_draw_days (cr, self->passage, width, height);
}

static gboolean
explain_day_cb (RpPassageRow *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const RpPassageDay *day =
    rp_passage_find_day (self->passage, gtk_widget_get_width (GTK_WIDGET (self->days)), x);
  g_autofree char *date = day != NULL ? rp_describe_day (day->day) : NULL;
  g_autofree char *deaths = day != NULL ? rp_describe_deaths (day->deaths, day->attempts) : NULL;
  g_autofree char *text = day != NULL ? g_strjoin (" · ", date, deaths, NULL) : NULL;

  gtk_tooltip_set_text (tooltip, text != NULL ? text : rp_term_explain ("passage-trend"));
  return TRUE;
}

static void
show_risk (RpPassageRow *self)
{
  const RpPassage *passage = self->passage;
  g_autofree char *range = rp_describe_chance_range (&passage->chance);
  g_autofree char *explanation = g_strjoin ("\n", rp_term_explain ("death-chance"), range, NULL);

  rp_label_take_text (self->tiles,
                      rp_describe_tiles ((int) passage->first_floor, (int) passage->last_floor));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->tiles), rp_term_explain ("passage"));
  rp_label_take_text (self->chance, rp_describe_chance (passage->chance.estimate));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->chance), explanation);
  rp_label_take_text (self->deaths, rp_describe_deaths (passage->deaths, passage->attempts));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->deaths), explanation);

  rp_label_take_text (self->trend, rp_describe_passage_trend (passage));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->trend), rp_term_explain ("passage-trend"));
  gtk_widget_add_css_class (GTK_WIDGET (self->trend), passage->trend < 0   ? "success"
                                                      : passage->trend > 0 ? "error"
                                                                           : "dim-label");
}

static void
add_fault (RpPassageRow *self, char *owned_text, const char *explanation)
{
  g_autofree char *text = owned_text;

  if (text != NULL)
    gtk_box_append (self->faults, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F,
                                                "wrap", TRUE, "tooltip-text", explanation, NULL));
}

static void
show_faults (RpPassageRow *self)
{
  g_autoptr (GString) causes = g_string_new (NULL);
  char *counts = rp_describe_passage_causes (self->passage);

  for (RpRunEndCause cause = 0; cause < RP_N_END_CAUSES; cause++)
    if (rp_end_cause_is_death (cause) && self->passage->causes[cause] > 0)
      g_string_append_printf (causes, "%s%s: %s", causes->len > 0 ? "\n" : "",
                              rp_end_cause_get_label (cause), rp_end_cause_explain (cause));

  rp_label_take_text (self->causes, counts != NULL ? counts : g_strdup (""));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->causes), causes->str);
  add_fault (self, rp_describe_passage_leaning (self->passage), rp_term_explain ("mistake"));
  add_fault (self, rp_describe_passage_key (self->passage), rp_term_explain ("mistake"));
}

/* The clip is of the run in the preview, with its death if that came here. If that run never
 * got here, it is of the chart's autoplay. */
static void
set_actions (RpPassageRow *self, const RpOpenedRun *shown)
{
  const RpPassage *passage = self->passage;
  guint first = passage->first_floor - MIN (passage->first_floor, FLOORS_BEFORE);
  guint last = passage->last_floor + 1 + FLOORS_AFTER;
  gboolean is_reached =
    rp_run_get_end_floor (shown->analysis->run) >= (gint32) passage->first_floor;
  const char *path = is_reached || shown->chart_path == NULL ? shown->path : shown->chart_path;

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "(uu)", passage->first_floor,
                                    passage->last_floor);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "chart.loop");
  rp_practise_button_set_passage (self->practise_button, shown, first, last);
  gtk_actionable_set_action_target (self->clip_button, "(^ayii)", path, (int) first, (int) last);
  gtk_actionable_set_action_name (self->clip_button, "win.clip");
}

static void
offer_death (RpPassageRow *self, const char *path)
{
  gtk_actionable_set_action_target (self->death_button, "^ay", path);
  gtk_actionable_set_action_name (self->death_button, "win.open-death");
  gtk_widget_set_visible (GTK_WIDGET (self->death_button), TRUE);
}

static void
rp_passage_row_finalize (GObject *object)
{
  rp_insight_unref (RP_PASSAGE_ROW (object)->insight);

  G_OBJECT_CLASS (rp_passage_row_parent_class)->finalize (object);
}

static void
rp_passage_row_class_init (RpPassageRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_passage_row_finalize;

  g_type_ensure (RP_TYPE_PRACTISE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("chart/rp-passage-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, track);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, days);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, tiles);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, chance);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, deaths);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, trend);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, faults);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, causes);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, death_button);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, practise_button);
  gtk_widget_class_bind_template_child (widget_class, RpPassageRow, clip_button);
  gtk_widget_class_bind_template_callback (widget_class, explain_day_cb);
}

static void
rp_passage_row_init (RpPassageRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->track, draw_cb, self, NULL);
  gtk_drawing_area_set_draw_func (self->days, draw_cb, self, NULL);
  rp_widget_redraw_on_style_change (GTK_WIDGET (self->track));
  rp_widget_redraw_on_style_change (GTK_WIDGET (self->days));
}

GtkWidget *
rp_passage_row_new (RpInsight *insight, guint rank, const RpOpenedRun *shown,
                    const char *last_death)
{
  RpPassageRow *self = g_object_new (RP_TYPE_PASSAGE_ROW, NULL);

  self->insight = rp_insight_ref (insight);
  self->passage = &g_array_index (self->insight->passages, RpPassage, rank);
  show_risk (self);
  show_faults (self);
  set_actions (self, shown);
  if (last_death != NULL)
    offer_death (self, last_death);
  if (rank == 0)
    gtk_widget_add_css_class (adw_bin_get_child (ADW_BIN (self->practise_button)),
                              "suggested-action");
  return GTK_WIDGET (self);
}
