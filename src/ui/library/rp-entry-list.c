#include "ui/library/rp-entry-list.h"

#include <glib/gi18n.h>

#include "app/library/rp-library-service.h"
#include "model/analysis/rp-describe.h"
#include "ui/common/rp-count-model.h"
#include "ui/common/rp-ui-util.h"

enum
{
  HEADING,
  BODY,
  DETAILS,
  N_LINES,
};

typedef struct
{
  const char *name;
  const char *tooltip; /* may be NULL */
  void (*describe) (gpointer entries, guint position, char **lines);
  void (*open) (GtkWidget *widget, gpointer entries, guint position);
  GDestroyNotify unref;
} Kind;

struct _RpEntryList
{
  AdwBin parent_instance;

  GtkWidget *problems_heading;
  GtkStack *views;
  GtkListView *view;
  AdwStatusPage *empty;

  const Kind *kind;
  gpointer entries; /* the kind's array */
};

G_DEFINE_FINAL_TYPE (RpEntryList, rp_entry_list, ADW_TYPE_BIN)

static void
set_up_cb (RpEntryList *self, GtkListItem *item)
{
  static const char *const classes[N_LINES] = { "heading", "body", "details" };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  for (guint i = 0; i < N_LINES; i++)
    gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                                 "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
                                                 (const char *[]){ classes[i], NULL }, NULL));
  if (self->kind->tooltip != NULL)
    gtk_widget_set_tooltip_text (box, _ (self->kind->tooltip));
  gtk_list_item_set_child (item, box);
}

static void
bind_cb (RpEntryList *self, GtkListItem *item)
{
  GtkWidget *label = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  char *lines[N_LINES];

  self->kind->describe (self->entries, gtk_list_item_get_position (item), lines);
  for (guint i = 0; i < N_LINES; i++, label = gtk_widget_get_next_sibling (label))
    rp_label_take_text (GTK_LABEL (label), lines[i]);
}

static void
activated_cb (RpEntryList *self, guint position)
{
  self->kind->open (GTK_WIDGET (self), self->entries, position);
}

/* Takes the entries. */
static void
show (RpEntryList *self, const Kind *kind, gpointer entries, guint length)
{
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (rp_count_model_new (length));

  gtk_list_view_set_model (self->view, NULL);
  if (self->entries != NULL)
    self->kind->unref (self->entries);
  self->entries = entries;
  self->kind = kind;
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (model));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (kind->name), -1);
  gtk_stack_set_visible_child_name (self->views, length > 0 ? "entries" : "empty");
}

static char *
describe_attempts (const RpLevelRow *row)
{
  g_autofree char *attempts =
    g_strdup_printf (ngettext ("%u attempt", "%u attempts", row->n_runs), row->n_runs);
  g_autofree char *clears =
    g_strdup_printf (ngettext ("%u clear", "%u clears", row->n_clears), row->n_clears);
  g_autofree char *best =
    row->best_x_accuracy >= 0 ? rp_describe_percent (row->best_x_accuracy) : NULL;
  g_autofree char *tiles =
    g_strdup_printf (ngettext ("%u tile", "%u tiles", row->n_floors), row->n_floors);

  return row->n_runs > 0 ? g_strjoin (" · ", attempts, clears, best, NULL)
                         : g_strjoin (" · ", _ ("Not played yet"), tiles, NULL);
}

/* Versions of one level have the same title, so an unplayed chart shows its file. */
static void
describe_chart (gpointer charts, guint position, char **lines)
{
  const RpLevelRow *row = &g_array_index ((GArray *) charts, RpLevelRow, position);
  g_autofree char *artist = rp_describe_artist (row->artist);
  g_autofree char *charter =
    *row->charter != '\0' ? g_strdup_printf (_ ("Charted by %s"), row->charter) : NULL;
  g_autofree char *credits = g_strjoin (" · ", artist, charter, NULL);
  g_autofree char *last =
    row->n_runs > 0 ? rp_describe_recent_date (row->date) : g_filename_display_basename (row->path);

  lines[HEADING] = rp_describe_song (row->song);
  lines[BODY] = describe_attempts (row);
  lines[DETAILS] = g_strjoin (" · ", credits, last, NULL);
}

static void
open_chart (GtkWidget *widget, gpointer charts, guint position)
{
  gtk_widget_activate_action (widget, "win.open-chart", "(xx)",
                              g_array_index ((GArray *) charts, RpLevelRow, position).key,
                              (gint64) 0);
}

void
rp_entry_list_show_charts (RpEntryList *self, GArray *charts)
{
  static const Kind kind = { N_ ("Charts"), NULL, describe_chart, open_chart,
                             (GDestroyNotify) g_array_unref };

  adw_status_page_set_title (self->empty, _ ("No Charts Match"));
  rp_status_page_show_text (
    self->empty,
    _ (
      "Search by title, artist or charter. Add a folder of levels, zipped or not, to list those that you have not played."));
  show (self, &kind, g_array_ref (charts), charts->len);
}

static void
describe_trace (gpointer traces, guint position, char **lines)
{
  const RpTraceRow *row = ((GPtrArray *) traces)->pdata[position];
  const char *source = g_str_equal (row->kind, "replay")     ? _ ("Made from a replay")
                       : g_str_equal (row->kind, "playback") ? _ ("Captured from a playback")
                                                             : _ ("Captured from play");
  g_autofree char *ticks =
    g_strdup_printf (ngettext ("%lld tick", "%lld ticks", row->n_ticks), (long long) row->n_ticks);
  g_autofree char *date = rp_describe_recent_date (row->date);
  g_autofree char *tags = row->tags[0] != NULL ? g_strjoinv (", ", row->tags) : NULL;

  lines[HEADING] = g_utf8_make_valid (row->title, -1);
  lines[BODY] = g_strjoin (" · ", source, ticks, date, tags, NULL);
  lines[DETAILS] = rp_path_dup_display (row->path);
}

static void
open_trace (GtkWidget *widget, gpointer traces, guint position)
{
  gtk_widget_activate_action (widget, "win.open-trace", "(^ay^ays)",
                              ((RpTraceRow *) ((GPtrArray *) traces)->pdata[position])->path, "",
                              "");
}

void
rp_entry_list_show_traces (RpEntryList *self, GPtrArray *traces, const GError *error)
{
  static const Kind kind = { N_ ("Traces"), NULL, describe_trace, open_trace,
                             (GDestroyNotify) g_ptr_array_unref };

  adw_status_page_set_title (self->empty, _ ("No Traces Match"));
  rp_status_page_show_text (self->empty, error != NULL ? error->message : _ ("Try fewer words."));
  show (self, &kind, traces != NULL ? g_ptr_array_ref (traces) : NULL,
        traces != NULL ? traces->len : 0);
}

static void
describe_problem (gpointer problems, guint position, char **lines)
{
  const RpOverviewItem *problem = &g_array_index ((GArray *) problems, RpOverviewItem, position);
  g_autofree char *folder = g_path_get_dirname (problem->name);

  lines[HEADING] = g_filename_display_basename (problem->name);
  lines[BODY] = g_utf8_make_valid (problem->detail, -1);
  lines[DETAILS] = rp_path_dup_display (folder);
}

static void
open_problem (GtkWidget *widget, gpointer problems, guint position)
{
  gtk_widget_activate_action (widget, "win.show-file", "^ay",
                              g_array_index ((GArray *) problems, RpOverviewItem, position).name);
}

void
rp_entry_list_show_problems (RpEntryList *self, GArray *problems)
{
  static const Kind kind = { N_ ("Problems"), N_ ("Show in Folder"), describe_problem, open_problem,
                             (GDestroyNotify) g_array_unref };
  GArray *before = self->entries;
  gboolean are_same = before != NULL && before->len == problems->len;

  for (guint i = 0; are_same && i < problems->len; i++)
    {
      const RpOverviewItem *problem = &g_array_index (problems, RpOverviewItem, i);
      const RpOverviewItem *shown = &g_array_index (before, RpOverviewItem, i);

      are_same =
        g_str_equal (problem->name, shown->name) && g_str_equal (problem->detail, shown->detail);
    }

  /* A scan must not scroll the list back to its top. */
  if (!are_same)
    show (self, &kind, g_array_ref (problems), problems->len);
  gtk_widget_set_visible (self->problems_heading, TRUE);
}

static void
rp_entry_list_finalize (GObject *object)
{
  RpEntryList *self = RP_ENTRY_LIST (object);

  if (self->entries != NULL)
    self->kind->unref (self->entries);

  G_OBJECT_CLASS (rp_entry_list_parent_class)->finalize (object);
}

static void
rp_entry_list_class_init (RpEntryListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_entry_list_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("library/rp-entry-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpEntryList, problems_heading);
  gtk_widget_class_bind_template_child (widget_class, RpEntryList, views);
  gtk_widget_class_bind_template_child (widget_class, RpEntryList, view);
  gtk_widget_class_bind_template_child (widget_class, RpEntryList, empty);
  gtk_widget_class_bind_template_callback (widget_class, set_up_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_cb);
  gtk_widget_class_bind_template_callback (widget_class, activated_cb);
}

static void
rp_entry_list_init (RpEntryList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
