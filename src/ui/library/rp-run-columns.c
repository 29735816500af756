#include "ui/library/rp-run-columns.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "ui/common/rp-terms.h"
#include "ui/common/rp-ui-util.h"
#include "ui/library/rp-sparkline.h"

#define LIST_ITEM_KEY "rp-list-item"
#define COLUMN_KEY "rp-column"
#define NARROWEST_SONG 150
/* From this width on, the spare room goes to the tags, or the figures would be far from the song.
 */
#define WIDE_VIEW 1500
#define WIDEST_SONG 800

/* The view keeps two hundred rows of cells, so they are the lightest widgets that will do. */
typedef struct
{
  const char *title;
  RpSort sort;
  int width; /* 0 takes what is left */
  int needs_view_width;
  GtkWidget *(*make) (void);
  const char *css_class; /* may be NULL */
  void (*fill) (GtkWidget *cell, const RpRunRow *row);
  /* Asked for on hover: setting a tooltip costs a round trip to the display. */
  char *(*explain) (const RpRunRow *row);
  const char *term; /* that explains the title; may be NULL */
} Column;

static GtkWidget *
make_text (void)
{
  return g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                       GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "wrap-mode", PANGO_WRAP_CHAR,
                       "valign", GTK_ALIGN_CENTER, "yalign", 0.5, NULL);
}

static void
take_text (GtkWidget *cell, char *text)
{
  gtk_inscription_set_text (GTK_INSCRIPTION (cell), text);
  g_free (text);
}

static void
star_pressed_cb (GtkGestureClick *click, int n_presses, double x, double y, GtkWidget *cell)
{
  GtkListItem *item = g_object_get_data (G_OBJECT (cell), LIST_ITEM_KEY);

  gtk_gesture_set_state (GTK_GESTURE (click), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_activate_action (cell, "runs.favourite-at", "u", gtk_list_item_get_position (item));
}

static GtkWidget *
make_star (void)
{
  GtkWidget *cell = gtk_image_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (star_pressed_cb), cell);
  gtk_widget_add_controller (cell, GTK_EVENT_CONTROLLER (click));
  return cell;
}

static char *
explain_star (const RpRunRow *row)
{
  return g_strdup (row->is_favourite ? _ ("Remove from Favourites") : _ ("Add to Favourites"));
}

static void
fill_star (GtkWidget *cell, const RpRunRow *row)
{
  const char *icon = row->is_favourite ? "starred-symbolic" : "non-starred-symbolic";

  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (cell))) == 0)
    return;

  gtk_image_set_from_icon_name (GTK_IMAGE (cell), icon);
  gtk_widget_set_css_classes (
    cell, (const char *[]){ "star", row->is_favourite ? "starred" : NULL, NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  row->is_favourite ? _ ("Favourite") : _ ("Not a favourite"), -1);
}

/* A text over its details. */
static GtkWidget *
make_lines (void)
{
  GtkWidget *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, NULL);

  gtk_box_append (GTK_BOX (lines), make_text ());
  gtk_box_append (GTK_BOX (lines), make_text ());
  gtk_widget_add_css_class (gtk_widget_get_last_child (lines), "details");
  return lines;
}

static GtkWidget *
make_song (void)
{
  GtkWidget *cell = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *lines = make_lines (), *title = gtk_widget_get_first_child (lines);

  gtk_inscription_set_min_chars (GTK_INSCRIPTION (title), 14);
  gtk_widget_add_css_class (title, "song");
  gtk_widget_set_hexpand (lines, TRUE);
  gtk_box_append (GTK_BOX (cell), lines);
  return cell;
}

/* Few runs have one, so it is made only for them. */
static void
show_badge (GtkWidget *cell, gboolean is_edited)
{
  GtkWidget *badge = gtk_widget_get_next_sibling (gtk_widget_get_first_child (cell));

  if (badge != NULL)
    gtk_widget_set_visible (badge, is_edited);
  else if (is_edited)
    gtk_box_append (GTK_BOX (cell),
                    g_object_new (GTK_TYPE_LABEL, "label", _ ("Edited"), "valign", GTK_ALIGN_CENTER,
                                  "css-classes", (const char *[]){ "badge", NULL }, NULL));
}

static void
fill_song (GtkWidget *cell, const RpRunRow *row)
{
  g_autofree char *conditions =
    rp_describe_conditions (row->judge_mode, row->rate, (row->flags & RP_RUN_NO_FAIL) != 0,
                            (row->flags & RP_RUN_AUTOPLAY) != 0, FALSE);
  g_autofree char *artist = rp_describe_artist (row->artist);
  GtkWidget *lines = gtk_widget_get_first_child (cell);
  gboolean is_doubted = rp_run_flags_get_doubt (row->flags) != RP_DOUBT_NONE;

  show_badge (cell, (row->flags & RP_RUN_EDITED) != 0);
  take_text (gtk_widget_get_first_child (lines), rp_describe_song (row->song));
  take_text (gtk_widget_get_last_child (lines),
             g_strconcat (artist, " · ", conditions, is_doubted ? " · " : "",
                          is_doubted ? _ ("Timing unconfirmed") : "", row->has_note ? " · " : NULL,
                          _ ("Has a note"), NULL));
}

static void
fill_x_accuracy (GtkWidget *cell, const RpRunRow *row)
{
  take_text (cell, rp_describe_percent (row->x_accuracy));
  gtk_widget_set_css_classes (cell,
                              (const char *[]){ "numeric", row->is_best ? "best" : NULL, NULL });
}

static char *
explain_x_accuracy (const RpRunRow *row)
{
  return g_strjoin (
    "\n", row->is_best ? _ ("X-accuracy of a personal best") : rp_term_explain ("x-accuracy"),
    row->flags & RP_RUN_HAS_TOTALS ? rp_describe_formula (rp_run_flags_get_era (row->flags)) : NULL,
    NULL);
}

static char *
explain_unstable_rate (const RpRunRow *row)
{
  RpDoubt doubt = rp_run_flags_get_doubt (row->flags);

  return g_strdup (!isnan (row->unstable_rate) ? rp_term_explain ("unstable-rate")
                   : doubt != RP_DOUBT_NONE    ? rp_doubt_describe (doubt)
                                               : _ ("The unstable rate needs the run’s chart"));
}

static char *
explain_song (const RpRunRow *row)
{
  return rp_path_dup_display (row->path);
}

static char *
explain_tags (const RpRunRow *row)
{
  return row->tags[0] != NULL ? g_strjoinv ("\n", row->tags) : NULL;
}

static void
fill_unstable_rate (GtkWidget *cell, const RpRunRow *row)
{
  take_text (cell, rp_describe_whole (row->unstable_rate));
}

static void
fill_progress (GtkWidget *cell, const RpRunRow *row)
{
  GtkWidget *progress = gtk_widget_get_first_child (cell),
            *details = gtk_widget_get_last_child (cell);
  const char *ending = rp_end_cause_get_label (rp_run_flags_get_end (row->flags));

  take_text (progress, rp_describe_progress (row->outcome, row->start_progress, row->progress));
  rp_widget_set_grade (progress, row->outcome == RP_OUTCOME_CLEAR ? RP_GRADE_PURE : RP_GRADE_NONE);
  gtk_inscription_set_text (GTK_INSCRIPTION (details), ending);
  gtk_widget_set_visible (details, ending != NULL);
}

static char *
explain_progress (const RpRunRow *row)
{
  const char *ending = rp_end_cause_explain (rp_run_flags_get_end (row->flags));

  return g_strdup (ending != NULL ? ending : rp_term_explain ("progress"));
}

static char *
explain_errors (const RpRunRow *row)
{
  g_autofree char *mean = rp_describe_signed_ms (row->mean_ms);

  return row->flags & RP_RUN_HAS_CHART
           ? g_strdup_printf (_ ("Hit errors from early to late; mean %s"), mean)
           : g_strdup (_ ("Hit errors in degrees, from early to late"));
}

static void
fill_errors (GtkWidget *cell, const RpRunRow *row)
{
  g_autofree char *text = explain_errors (row);

  rp_sparkline_set_row (RP_SPARKLINE (cell), row);
  gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static void
fill_date (GtkWidget *cell, const RpRunRow *row)
{
  take_text (cell, rp_describe_recent_date (row->date));
}

static void
fill_tags (GtkWidget *cell, const RpRunRow *row)
{
  take_text (cell, g_strjoinv (", ", row->tags));
}

static const Column columns[] = {
  { "★", RP_SORT_FAVOURITE, 36, 0, make_star, NULL, fill_star, explain_star, NULL },
  { N_ ("Song"), RP_SORT_SONG, 0, 0, make_song, NULL, fill_song, explain_song, NULL },
  { N_ ("X-Acc"), RP_SORT_X_ACCURACY, 82, 0, make_text, "numeric", fill_x_accuracy,
    explain_x_accuracy, "x-accuracy" },
  { N_ ("UR"), RP_SORT_UNSTABLE_RATE, 56, 0, make_text, "numeric", fill_unstable_rate,
    explain_unstable_rate, "unstable-rate" },
  { N_ ("Progress"), RP_SORT_PROGRESS, 92, 0, make_lines, "numeric", fill_progress,
    explain_progress, "progress" },
  { N_ ("Errors"), RP_SORT_MEAN_ERROR, 82, 780, rp_sparkline_new, NULL, fill_errors, explain_errors,
    "error" },
  { N_ ("Date"), RP_SORT_DATE, 132, 0, make_text, "numeric", fill_date, NULL, NULL },
  { N_ ("Tags"), RP_SORT_TAGS, 120, 690, make_text, "accent", fill_tags, explain_tags, NULL },
};

static void
fill_cell (RpRunItem *item, GtkWidget *cell)
{
  const Column *column = g_object_get_data (G_OBJECT (cell), COLUMN_KEY);
  const RpRunRow *row = rp_run_item_get_row (item);

  gtk_widget_set_visible (cell, row != NULL);
  if (row != NULL)
    column->fill (cell, row);
}

static gboolean
query_tooltip_cb (GtkWidget *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const Column *column = g_object_get_data (G_OBJECT (cell), COLUMN_KEY);
  RpRunItem *item = gtk_list_item_get_item (g_object_get_data (G_OBJECT (cell), LIST_ITEM_KEY));
  const RpRunRow *row = item != NULL ? rp_run_item_get_row (item) : NULL;
  g_autofree char *text = row != NULL ? column->explain (row) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
setup_cb (GtkListItemFactory *factory, GtkListItem *list_item, const Column *column)
{
  GtkWidget *cell = column->make ();

  if (column->css_class != NULL)
    gtk_widget_add_css_class (cell, column->css_class);
  g_object_set_data (G_OBJECT (cell), LIST_ITEM_KEY, list_item);
  g_object_set_data (G_OBJECT (cell), COLUMN_KEY, (gpointer) column);
  gtk_widget_set_has_tooltip (cell, column->explain != NULL);
  g_signal_connect (cell, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
  gtk_list_item_set_child (list_item, cell);
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *list_item)
{
  RpRunItem *item = gtk_list_item_get_item (list_item);

  g_signal_connect_object (item, "changed", G_CALLBACK (fill_cell),
                           gtk_list_item_get_child (list_item), 0);
  fill_cell (item, gtk_list_item_get_child (list_item));
}

static void
unbind_cb (GtkListItemFactory *factory, GtkListItem *list_item)
{
  g_signal_handlers_disconnect_by_func (gtk_list_item_get_item (list_item), fill_cell,
                                        gtk_list_item_get_child (list_item));
}

void
rp_run_columns_get_sort (GtkSorter *sorter, RpSort *sort, gboolean *descending)
{
  const Column *column = rp_sorter_get_column (sorter, descending);

  *sort = column != NULL ? column->sort : RP_SORT_DATE;
}

void
rp_run_columns_add (GtkColumnView *view)
{
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkColumnViewColumn) column =
        gtk_column_view_column_new (_ (columns[i].title), factory);

      g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), (gpointer) &columns[i]);
      g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
      g_signal_connect (factory, "unbind", G_CALLBACK (unbind_cb), NULL);

      rp_column_set_sortable (column, &columns[i]);
      gtk_column_view_column_set_expand (column, columns[i].width == 0);

      gtk_column_view_column_set_resizable (column, i > 0);
      gtk_column_view_append_column (view, column);
      rp_column_set_least_width (column, columns[i].width > 0 ? columns[i].width : NARROWEST_SONG);
      if (columns[i].term != NULL)
        rp_column_set_tooltip (column, rp_term_explain (columns[i].term));

      if (columns[i].sort == RP_SORT_DATE)
        gtk_column_view_sort_by_column (view, column, GTK_SORT_DESCENDING);
    }
}

void
rp_run_columns_fit (GtkColumnView *view, int width)
{
  gboolean is_wide = width >= WIDE_VIEW;

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column =
        g_list_model_get_item (gtk_column_view_get_columns (view), i);
      gboolean fits = width >= columns[i].needs_view_width;

      if (columns[i].sort == RP_SORT_TAGS)
        gtk_column_view_column_set_expand (column, is_wide);
      if (columns[i].sort == RP_SORT_SONG && gtk_column_view_column_get_expand (column) == is_wide)
        {
          gtk_column_view_column_set_expand (column, !is_wide);
          rp_column_set_least_width (column, is_wide ? WIDEST_SONG : NARROWEST_SONG);
        }

      if (fits == gtk_column_view_column_get_visible (column))
        continue;

      /* GTK 4.8 keeps room for a hidden column if its width is fixed. */
      if (fits)
        rp_column_set_least_width (column, columns[i].width);
      else
        gtk_column_view_column_set_fixed_width (column, -1);
      gtk_column_view_column_set_visible (column, fits);
    }
}

guint
rp_run_columns_pick (GtkColumnView *view, double x, double y)
{
  GtkWidget *list = rp_column_view_get_list (view);
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (view), x, y, GTK_PICK_DEFAULT);

  while (widget != NULL && gtk_widget_get_parent (widget) != list)
    widget = gtk_widget_get_parent (widget);

  /* From the row down to its first cell. */
  for (; widget != NULL; widget = gtk_widget_get_first_child (widget))
    if (g_object_get_data (G_OBJECT (widget), LIST_ITEM_KEY) != NULL)
      return gtk_list_item_get_position (g_object_get_data (G_OBJECT (widget), LIST_ITEM_KEY));

  return GTK_INVALID_LIST_POSITION;
}
