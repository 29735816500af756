#include "ui/run/rp-hit-table.h"

#include <math.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-count-model.h"
#include "ui/common/rp-growth.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"

/* Scrolling far refills every row, so doing it for each hit would make scrubbing stutter. */
#define FOLLOW_INTERVAL_MS 120
#define ROWS_PER_STEP 70
#define COLUMN_KEY "rp-column"

struct _RpHitTable
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;

  RpPlayhead *playhead;
  guint *hit_of_row; /* these two are NULL until the table is first shown */
  guint *row_of_hit;
  GHashTable *cells; /* from each bound GtkListItem to its Column */
  gboolean is_selecting;
  guint grow_source;
  guint follow_source;
};

G_DEFINE_FINAL_TYPE (RpHitTable, rp_hit_table, ADW_TYPE_BIN)

typedef struct
{
  const char *term;
  char *(*describe) (const RpAnalysis *analysis, guint hit);
  double (*get_value) (const RpAnalysis *analysis, guint hit); /* to sort by; NaN comes last */
  int width;
} Column;

static char *
describe_tile (const RpAnalysis *analysis, guint hit)
{
  return rp_describe_whole (analysis->run->hits[hit].floor);
}

static char *
describe_error (const RpAnalysis *analysis, guint hit)
{
  return rp_describe_signed_ms (analysis->hits[hit].error_ms);
}

static char *
describe_angle (const RpAnalysis *analysis, guint hit)
{
  return rp_describe_signed_degrees (analysis->hits[hit].error_degrees);
}

static double
get_tile (const RpAnalysis *analysis, guint hit)
{
  return analysis->run->hits[hit].floor;
}

static double
get_time (const RpAnalysis *analysis, guint hit)
{
  return analysis->hits[hit].song_time;
}

static double
get_error (const RpAnalysis *analysis, guint hit)
{
  return analysis->hits[hit].error_ms;
}

static double
get_angle (const RpAnalysis *analysis, guint hit)
{
  return analysis->hits[hit].error_degrees;
}

/* The worst first, since those are what a player looks for. */
static double
get_judgement (const RpAnalysis *analysis, guint hit)
{
  RpJudgement judgement = analysis->hits[hit].judgement;

  return judgement != RP_JUDGEMENT_UNKNOWN
           ? (double) judgement - RP_N_JUDGEMENTS * (double) rp_judgement_get_grade (judgement)
           : NAN;
}

static double
get_key (const RpAnalysis *analysis, guint hit)
{
  guint key = rp_analysis_get_key (analysis, hit);

  return key != 0 ? (double) key : NAN;
}

static const Column columns[] = {
  { "tile", describe_tile, get_tile, 58 },
  { "time", rp_describe_hit_time, get_time, 88 },
  { "error", describe_error, get_error, 84 },
  { "angle", describe_angle, get_angle, 64 },
  { "judgement", rp_describe_hit_judgement, get_judgement, 104 },
  { "key", rp_describe_hit_key, get_key, 52 },
};

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void
fill_cell (gpointer item, gpointer data, gpointer table)
{
  RpHitTable *self = table;
  const Column *column = data;
  const RpAnalysis *analysis = rp_playhead_get_series (self->playhead)->analysis;
  guint hit = self->hit_of_row[gtk_list_item_get_position (item)];
  g_autofree char *text = column->describe (analysis, hit);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
  if (column->describe == rp_describe_hit_judgement)
    rp_widget_set_grade (gtk_list_item_get_child (item),
                         rp_judgement_get_grade (analysis->hits[hit].judgement));
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item, RpHitTable *self)
{
  gpointer column = g_object_get_data (G_OBJECT (factory), COLUMN_KEY);

  g_hash_table_insert (self->cells, item, column);
  fill_cell (item, column, self);
}

static void
unbind_cb (GtkListItemFactory *factory, GtkListItem *item, GHashTable *cells)
{
  g_hash_table_remove (cells, item);
}

static void
release_cells (gpointer cells, GClosure *closure)
{
  g_hash_table_unref (cells);
}

/* A row that is out of sight comes to the middle, with the hits around it. */
static void
follow_cb (gpointer data)
{
  RpHitTable *self = data;
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  double page = gtk_adjustment_get_page_size (scroll);
  double row_height =
    gtk_adjustment_get_upper (scroll) / rp_playhead_get_series (self->playhead)->n_points;
  double top = row_height * gtk_single_selection_get_selected (self->selection);

  self->follow_source = 0;
  if (top < gtk_adjustment_get_value (scroll)
      || top + row_height > gtk_adjustment_get_value (scroll) + page)
    gtk_adjustment_set_value (scroll, top - (page - row_height) / 2);
}

static void
follow (RpHitTable *self)
{
  guint hit = rp_playhead_get_hit (self->playhead);

  if (self->row_of_hit == NULL || self->grow_source != 0 || hit == RP_NO_HIT
      || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->is_selecting = TRUE;
  gtk_single_selection_set_selected (self->selection, self->row_of_hit[hit]);
  self->is_selecting = FALSE;
  if (self->follow_source == 0)
    self->follow_source = g_timeout_add_once (FOLLOW_INTERVAL_MS, follow_cb, self);
}

static void
selected_cb (RpHitTable *self)
{
  guint row = gtk_single_selection_get_selected (self->selection);

  if (self->playhead != NULL && !self->is_selecting && row != GTK_INVALID_LIST_POSITION
      && self->hit_of_row[row] != rp_playhead_get_hit (self->playhead))
    rp_playhead_go_to_hit (self->playhead, self->hit_of_row[row]);
}

static int
compare_values (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *values = data;
  double first = values[*(const guint *) a], second = values[*(const guint *) b];

  if (isnan (first) || isnan (second))
    return !isnan (second) - !isnan (first);

  return (first > second) - (first < second);
}

static const Column *
get_sort (RpHitTable *self, gboolean *descending)
{
  return rp_sorter_get_column (gtk_column_view_get_sorter (self->view), descending);
}

static void
sort (RpHitTable *self)
{
  const RpAnalysis *analysis = rp_playhead_get_series (self->playhead)->analysis;
  guint n_hits = analysis->run->n_hits;
  g_autofree double *values = g_new0 (double, n_hits + 1);
  gboolean descending;
  const Column *column = get_sort (self, &descending);

  for (guint i = 0; i < n_hits; i++)
    {
      self->hit_of_row[i] = i;
      if (column != NULL)
        values[i] = (descending ? -1 : 1) * column->get_value (analysis, i);
    }

  g_qsort_with_data (self->hit_of_row, (int) n_hits, sizeof (guint), compare_values, values);
  for (guint i = 0; i < n_hits; i++)
    self->row_of_hit[self->hit_of_row[i]] = i;

  /* With a new model, the view would make all its rows again. */
  g_hash_table_foreach (self->cells, fill_cell, self);
}

static void
grow (gpointer data)
{
  RpHitTable *self = data;
  GtkSliceListModel *rows = GTK_SLICE_LIST_MODEL (gtk_single_selection_get_model (self->selection));
  guint n_hits = g_list_model_get_n_items (gtk_slice_list_model_get_model (rows));
  guint length = rp_growth_step (gtk_slice_list_model_get_size (rows), n_hits, ROWS_PER_STEP);

  self->is_selecting = TRUE;
  gtk_slice_list_model_set_size (rows, length);
  self->is_selecting = FALSE;

  self->grow_source = length < n_hits ? g_timeout_add_once (RP_GROWTH_INTERVAL_MS, grow, self) : 0;
  follow (self);
}

static void
make_rows (RpHitTable *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  g_autoptr (GtkSliceListModel) rows =
    gtk_slice_list_model_new (rp_count_model_new (series->analysis->run->n_hits), 0, 0);

  self->hit_of_row = g_new0 (guint, series->n_points + 1);
  self->row_of_hit = g_new0 (guint, series->n_points + 1);
  sort (self);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (rows));
  grow (self);
}

/* Whoever sorts wants to see the top, so the table stays there until the playhead moves. */
static void
sorter_changed_cb (RpHitTable *self)
{
  if (self->hit_of_row == NULL)
    return;

  sort (self);
  follow (self);
  g_clear_handle_id (&self->follow_source, g_source_remove);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), 0);
}

/* Most pages never show the table, and making its rows would slow their opening. */
static void
rp_hit_table_map (GtkWidget *widget)
{
  RpHitTable *self = RP_HIT_TABLE (widget);

  if (self->hit_of_row == NULL)
    make_rows (self);

  GTK_WIDGET_CLASS (rp_hit_table_parent_class)->map (widget);
  follow (self);
}

/* The table may be laid out only after it was asked to follow. */
static void
height_changed_cb (RpHitTable *self)
{
  if (self->playhead != NULL)
    follow (self);
}

void
rp_hit_table_set_playhead (RpHitTable *self, RpPlayhead *playhead)
{
  self->playhead = g_object_ref (playhead);
  g_signal_connect_object (playhead, "notify::hit", G_CALLBACK (follow), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)),
                           "notify::page-size", G_CALLBACK (height_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (sorter_changed_cb), self, G_CONNECT_SWAPPED);
}

void
rp_hit_table_take_over (RpHitTable *self, RpHitTable *previous)
{
  gboolean descending;
  const Column *sorted = get_sort (previous, &descending);
  g_autoptr (GtkColumnViewColumn) column =
    sorted != NULL
      ? g_list_model_get_item (gtk_column_view_get_columns (self->view), sorted - columns)
      : NULL;

  gtk_column_view_sort_by_column (self->view, column,
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static void
rp_hit_table_dispose (GObject *object)
{
  RpHitTable *self = RP_HIT_TABLE (object);

  g_clear_handle_id (&self->follow_source, g_source_remove);
  g_clear_handle_id (&self->grow_source, g_source_remove);
  g_clear_pointer (&self->cells, g_hash_table_unref);
  g_clear_object (&self->playhead);
  g_clear_pointer (&self->hit_of_row, g_free);
  g_clear_pointer (&self->row_of_hit, g_free);

  G_OBJECT_CLASS (rp_hit_table_parent_class)->dispose (object);
}

static void
rp_hit_table_class_init (RpHitTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_hit_table_dispose;
  widget_class->map = rp_hit_table_map;

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-hit-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpHitTable, view);
  gtk_widget_class_bind_template_child (widget_class, RpHitTable, selection);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
}

static void
rp_hit_table_init (RpHitTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cells = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkColumnViewColumn) column =
        gtk_column_view_column_new (rp_term_get_label (columns[i].term), factory);

      g_object_set_data (G_OBJECT (factory), COLUMN_KEY, (gpointer) &columns[i]);
      g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), NULL);
      g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), self);
      g_signal_connect_data (factory, "unbind", G_CALLBACK (unbind_cb),
                             g_hash_table_ref (self->cells), release_cells, 0);

      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->view, column);
      rp_column_set_sortable (column, &columns[i]);
      rp_column_set_tooltip (column, rp_term_explain (columns[i].term));
      rp_column_set_least_width (column, columns[i].width);
    }
}
