#include "ui/run/rp-hit-table.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-count-model.h"
#include "ui/common/rp-ui-util.h"

/* Scrolling far refills every row, which would make scrubbing stutter, so it waits for a pause. */
#define FOLLOW_DELAY_MS 80
#define COLUMN_KEY "rp-column"

struct _RpHitTable
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;

  RpPlayhead *playhead;
  guint follow_source;
};

G_DEFINE_FINAL_TYPE (RpHitTable, rp_hit_table, ADW_TYPE_BIN)

typedef struct
{
  const char *title;
  char *(*describe) (const RpAnalysis *analysis, guint hit);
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

static const Column columns[] = {
  { N_ ("Tile"), describe_tile, 58 },
  { N_ ("Time"), rp_describe_hit_time, 88 },
  { N_ ("Error"), describe_error, 84 },
  { N_ ("Angle"), describe_angle, 64 },
  { N_ ("Judgement"), rp_describe_hit_judgement, 104 },
  { N_ ("Key"), rp_describe_hit_key, 52 },
};

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item, RpHitTable *self)
{
  const Column *column = g_object_get_data (G_OBJECT (factory), COLUMN_KEY);
  const RpAnalysis *analysis = rp_playhead_get_series (self->playhead)->analysis;
  guint hit = gtk_list_item_get_position (item);
  g_autofree char *text = column->describe (analysis, hit);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
  if (column->describe == rp_describe_hit_judgement)
    rp_widget_set_grade (gtk_list_item_get_child (item),
                         rp_judgement_get_grade (analysis->hits[hit].judgement));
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
  double top = row_height * rp_playhead_get_hit (self->playhead);

  self->follow_source = 0;
  if (top < gtk_adjustment_get_value (scroll)
      || top + row_height > gtk_adjustment_get_value (scroll) + page)
    gtk_adjustment_set_value (scroll, top - (page - row_height) / 2);
}

static void
hit_changed_cb (RpHitTable *self)
{
  if (gtk_single_selection_get_selected (self->selection) == rp_playhead_get_hit (self->playhead))
    return;

  gtk_single_selection_set_selected (self->selection, rp_playhead_get_hit (self->playhead));
  g_clear_handle_id (&self->follow_source, g_source_remove);
  self->follow_source = g_timeout_add_once (FOLLOW_DELAY_MS, follow_cb, self);
}

static void
selected_cb (RpHitTable *self)
{
  guint hit = gtk_single_selection_get_selected (self->selection);

  if (self->playhead != NULL && hit != rp_playhead_get_hit (self->playhead))
    rp_playhead_go_to_hit (self->playhead, hit);
}

void
rp_hit_table_set_playhead (RpHitTable *self, RpPlayhead *playhead)
{
  g_autoptr (GListModel) hits = rp_count_model_new (rp_playhead_get_series (playhead)->n_points);

  self->playhead = g_object_ref (playhead);
  gtk_single_selection_set_model (self->selection, hits);
  g_signal_connect_object (playhead, "notify::hit", G_CALLBACK (hit_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
rp_hit_table_dispose (GObject *object)
{
  RpHitTable *self = RP_HIT_TABLE (object);

  g_clear_handle_id (&self->follow_source, g_source_remove);
  g_clear_object (&self->playhead);

  G_OBJECT_CLASS (rp_hit_table_parent_class)->dispose (object);
}

static void
rp_hit_table_class_init (RpHitTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_hit_table_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-hit-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpHitTable, view);
  gtk_widget_class_bind_template_child (widget_class, RpHitTable, selection);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
}

static void
rp_hit_table_init (RpHitTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkColumnViewColumn) column =
        gtk_column_view_column_new (_ (columns[i].title), factory);

      g_object_set_data (G_OBJECT (factory), COLUMN_KEY, (gpointer) &columns[i]);
      g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), NULL);
      g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), self);

      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->view, column);
      rp_column_set_least_width (column, columns[i].width);
    }
}
