#include "ui/chart/rp-insight-panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/rp-describe.h"
#include "model/insight/rp-describe-insight.h"
#include "model/insight/rp-describe-progress.h"
#include "model/replay/rp-keys.h"
#include "ui/chart/rp-history-graph.h"
#include "ui/chart/rp-passage-row.h"
#include "ui/common/rp-drawing.h"
#include "ui/common/rp-figure.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"

#define MAX_SHOWN_PASSAGES 12
#define PASSAGES_AT_ONCE 3
#define MAX_SHOWN_DAYS 30
#define MAX_SHOWN_KEYS 24

struct _RpInsightPanel
{
  AdwBin parent_instance;

  GtkStack *states;
  GtkStack *tabs;
  RpFigure *clear_chance;
  RpFigure *n_attempts;
  RpFigure *n_clears;
  GtkLabel *chance_basis;
  GtkLabel *latest_day;

  GtkListBox *passages;
  GtkLabel *no_passages;
  GtkListBox *sections;

  GtkListBox *best;
  GtkDrawingArea *history;
  GtkListBox *days;

  GtkListBox *overview;
  GtkListBox *findings;
  GtkLabel *matches;
  GtkListBox *keys;

  RpInsight *insight; /* these three are NULL while there is no attempt */
  RpOpenedRun *shown;
  GPtrArray *last_deaths;
  guint n_passage_rows;
  guint filling; /* the tick callback that adds more of them */
};

G_DEFINE_FINAL_TYPE (RpInsightPanel, rp_insight_panel, ADW_TYPE_BIN)

/* Takes the texts. */
static AdwActionRow *
add_row (GtkListBox *list, char *title, char *subtitle, const char *explanation)
{
  AdwActionRow *row = rp_list_box_add_row (list, title, subtitle, NULL, NULL);

  gtk_widget_set_tooltip_text (GTK_WIDGET (row), explanation);
  g_free (title);
  g_free (subtitle);
  return row;
}

static void
set_action (AdwActionRow *row, const char *action, GVariant *target, const char *icon)
{
  g_object_set (row, "activatable", TRUE, "action-target", target, "action-name", action, NULL);
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name (icon));
}

static void
show_parent_if (gpointer widget, gboolean condition)
{
  gtk_widget_set_visible (gtk_widget_get_parent (widget), condition);
}

static void
add_findings (GtkListBox *list, const GArray *findings)
{
  static const char *const terms[] = { [RP_FINDING_MISTAKES] = "mistake",
                                       [RP_FINDING_DRIFT] = "drift",
                                       [RP_FINDING_KEY] = "key",
                                       [RP_FINDING_COST] = "x-accuracy" };

  for (guint i = 0; i < findings->len; i++)
    {
      const RpFinding *finding = &g_array_index (findings, RpFinding, i);
      AdwActionRow *row =
        add_row (list, rp_describe_finding_subject (finding), rp_describe_finding (finding),
                 rp_term_explain (terms[finding->kind]));

      if (finding->kind != RP_FINDING_KEY)
        set_action (row, "chart.loop", g_variant_new ("(uu)", finding->first, finding->last),
                    "media-playlist-repeat-symbolic");
    }

  show_parent_if (list, gtk_list_box_get_row_at_index (list, 0) != NULL);
}

static char *
describe_latest_day (const GArray *days)
{
  const RpDay *day = days->len > 0 ? &g_array_index (days, RpDay, days->len - 1) : NULL;
  g_autofree char *date = day != NULL ? rp_describe_day (day->day) : NULL;
  g_autofree char *practice = day != NULL ? rp_describe_practice (day) : NULL;

  return g_strjoin (" · ", date, practice, NULL);
}

static void
show_heading (RpInsightPanel *self, const RpInsight *insight)
{
  guint n_clears = 0;

  for (guint i = 0; i < insight->attempts->len; i++)
    n_clears += g_array_index (insight->attempts, RpAttempt, i).is_clear != FALSE;

  rp_figure_take_value (self->clear_chance, rp_describe_chance (insight->clear_chance.estimate));
  rp_figure_take_value (self->n_attempts, rp_describe_whole (insight->attempts->len));
  rp_figure_take_value (self->n_clears, rp_describe_whole (n_clears));
  rp_label_take_text (self->chance_basis, rp_describe_clear_chance_basis (insight));
  rp_label_take_optional_text (self->latest_day, describe_latest_day (insight->days));
}

/* The sections come after the last passage. Returns whether more is to come. */
static gboolean
add_passages (RpInsightPanel *self, guint count)
{
  guint end = MIN (self->insight->passages->len, MAX_SHOWN_PASSAGES);

  for (; count > 0 && self->n_passage_rows < end; count--, self->n_passage_rows++)
    gtk_list_box_append (self->passages,
                         rp_passage_row_new (self->insight, self->n_passage_rows, self->shown,
                                             self->last_deaths->pdata[self->n_passage_rows]));

  if (count > 0)
    add_findings (self->sections, self->insight->costly_sections);
  return count == 0;
}

static gboolean
fill_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RpInsightPanel *self = RP_INSIGHT_PANEL (widget);

  if (add_passages (self, PASSAGES_AT_ONCE))
    return G_SOURCE_CONTINUE;

  self->filling = 0;
  return G_SOURCE_REMOVE;
}

/* A page that opens gets a few rows in each frame, so that the first comes soon. Later it gets all
 * at once, so that the list stays where it was scrolled to. */
static void
show_passages (RpInsightPanel *self, gboolean is_opening)
{
  guint n_passages = self->insight->passages->len;

  self->n_passage_rows = 0;
  show_parent_if (self->sections, FALSE);
  if (is_opening)
    self->filling = gtk_widget_add_tick_callback (GTK_WIDGET (self), fill_cb, NULL, NULL);
  else
    add_passages (self, G_MAXUINT);

  gtk_widget_set_visible (GTK_WIDGET (self->passages), n_passages > 0);
  rp_label_take_text (self->no_passages, rp_describe_no_passages (self->insight));
  show_parent_if (self->no_passages, n_passages == 0);
}

static void
show_best (RpInsightPanel *self)
{
  const RpAnalysis *best = self->shown->analysis;
  g_autofree char *score = rp_describe_percent (best->score.x_accuracy),
                  *date = rp_describe_recent_date (rp_run_get_date (best->run));
  g_autofree char *progress =
    rp_describe_progress (best->outcome, best->start_progress, best->progress);
  AdwActionRow *row = add_row (
    self->best, g_strdup (self->insight->best >= 0 ? _ ("Personal Best") : _ ("Furthest Run")),
    g_strjoin (" · ", score, progress, date, NULL),
    _ ("The run in the preview and on the timeline"));

  set_action (row, "win.open-run", g_variant_new_bytestring (self->shown->path),
              "go-next-symbolic");
}

static void
show_days (RpInsightPanel *self, const GArray *days)
{
  for (guint i = 1; i <= MIN (days->len, MAX_SHOWN_DAYS); i++)
    {
      const RpDay *day = &g_array_index (days, RpDay, days->len - i);
      g_autofree char *result = rp_describe_day_result (day);
      AdwActionRow *row = add_row (self->days, rp_describe_day (day->day),
                                   rp_describe_practice (day), rp_term_explain ("practice-day"));

      adw_action_row_add_suffix (
        row,
        g_object_new (
          GTK_TYPE_LABEL, "label", result, "css-classes",
          (const char *[]){ "numeric", day->clears > 0 ? "success" : "dim-label", NULL }, NULL));
    }

  show_parent_if (self->days, days->len > 0);
}

static void
show_timing (RpInsightPanel *self, const RpInsight *insight)
{
  g_autofree char *key_terms =
    g_strjoin ("\n", rp_term_explain ("key-timing"), rp_term_explain ("chatter"), NULL);
  double steadiest = NAN;

  for (guint i = 0; i < insight->attempts->len; i++)
    if (g_array_index (insight->attempts, RpAttempt, i).is_clear)
      steadiest = fmin (steadiest, g_array_index (insight->attempts, RpAttempt, i).unstable_rate);

  add_row (self->overview, rp_describe_offset (&insight->offset),
           rp_describe_offset_basis (&insight->offset), rp_term_explain ("offset"));
  if (!isnan (steadiest))
    add_row (self->overview, g_strdup (_ ("The lowest unstable rate of a clear")),
             rp_describe_whole (steadiest), rp_term_explain ("unstable-rate"));

  add_findings (self->findings, insight->hard_floors);
  add_findings (self->findings, insight->drifts);
  add_findings (self->findings, insight->odd_keys);

  rp_label_take_text (self->matches, rp_describe_key_matches (insight));
  for (guint i = 0; i < MIN (insight->keys->len, MAX_SHOWN_KEYS); i++)
    {
      const RpKeyInsight *key = &g_array_index (insight->keys, RpKeyInsight, i);

      add_row (self->keys, rp_key_dup_name (key->code), rp_describe_key_insight (key), key_terms);
    }
}

static gboolean
is_due (RpInsightPanel *self, const char *tab, GtkListBox *first_list)
{
  return self->insight != NULL
         && g_strcmp0 (gtk_stack_get_visible_child_name (self->tabs), tab) == 0
         && gtk_list_box_get_row_at_index (first_list, 0) == NULL;
}

/* Making and measuring the rows of the hidden tabs would slow the page's opening. */
static void
fill_tab (RpInsightPanel *self)
{
  if (is_due (self, "timing", self->overview))
    show_timing (self, self->insight);

  if (is_due (self, "progress", self->best))
    {
      show_best (self);
      rp_history_graph_attach (self->history, self->insight);
      show_days (self, self->insight->days);
    }
}

static void
forget_report (RpInsightPanel *self)
{
  if (self->filling != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->filling);
  self->filling = 0;

  g_clear_pointer (&self->last_deaths, g_ptr_array_unref);
  g_clear_pointer (&self->insight, rp_insight_unref);
  g_clear_pointer (&self->shown, rp_opened_run_unref);
}

void
rp_insight_panel_set_report (RpInsightPanel *self, const RpLevelReport *report)
{
  GtkListBox *const lists[] = { self->passages, self->sections, self->best, self->days,
                                self->overview, self->findings, self->keys };
  gboolean is_opening = self->insight == NULL;

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    rp_list_box_clear (lists[i]);
  forget_report (self);

  gtk_stack_set_visible_child_name (self->states,
                                    report->shown->is_chart ? "unplayed" : "attempts");
  if (report->shown->is_chart)
    return;

  self->insight = rp_insight_ref (report->insight);
  self->shown = rp_opened_run_ref (report->shown);
  self->last_deaths = g_ptr_array_ref (report->last_deaths);
  show_heading (self, report->insight);
  show_passages (self, is_opening);
  fill_tab (self);
}

static void
rp_insight_panel_dispose (GObject *object)
{
  forget_report (RP_INSIGHT_PANEL (object));

  G_OBJECT_CLASS (rp_insight_panel_parent_class)->dispose (object);
}

static void
rp_insight_panel_class_init (RpInsightPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_insight_panel_dispose;

  g_type_ensure (RP_TYPE_FIGURE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("chart/rp-insight-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, states);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, tabs);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, clear_chance);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, n_attempts);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, n_clears);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, chance_basis);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, latest_day);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, passages);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, no_passages);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, sections);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, best);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, history);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, days);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, overview);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, findings);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, matches);
  gtk_widget_class_bind_template_child (widget_class, RpInsightPanel, keys);
  gtk_widget_class_bind_template_callback (widget_class, fill_tab);
}

static void
explain_history (RpInsightPanel *self)
{
  g_autofree char *text =
    g_strjoin ("\n\n", gtk_widget_get_tooltip_text (GTK_WIDGET (self->history)),
               rp_term_explain ("x-accuracy"), rp_term_explain ("unstable-rate"), NULL);

  gtk_widget_set_tooltip_text (GTK_WIDGET (self->history), text);
}

static void
rp_insight_panel_init (RpInsightPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->chance_basis), rp_term_explain ("likely-range"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->latest_day), rp_term_explain ("practice-day"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->no_passages), rp_term_explain ("passage"));
  explain_history (self);
  rp_widget_redraw_on_style_change (GTK_WIDGET (self->history));
}
