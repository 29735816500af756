#include "ui/library/rp-sidebar.h"

#include <glib/gi18n.h>

#include "library/browse/rp-query.h"
#include "library/core/rp-walk.h"
#include "ui/common/rp-ui-util.h"

#define SECTION_KEY "rp-section"

struct _RpSidebar
{
  AdwBin parent_instance;

  GtkListBox *list;

  GHashTable *rows; /* by section id */
  char *chosen_id;
  char *chosen_query;
  int n_placed;
  const char *next_heading;
};

G_DEFINE_FINAL_TYPE (RpSidebar, rp_sidebar, ADW_TYPE_BIN)

static guint section_changed_signal;

/* A row either chooses a section or, with an `action`, does something. */
typedef struct
{
  const char *id;
  const char *icon;
  const char *title;
  const char *tooltip;
  const char *query;
  const char *action;
  const char *remove_action;
  const char *remove_label;
  const char *target; /* of either action */
  guint count;
} Section;

/* What a row remembers. */
typedef struct
{
  char *id;
  char *query;
  const char *heading;
  GtkLabel *count;
  gboolean is_current;
} RowState;

static void
row_state_free (gpointer data)
{
  RowState *state = data;

  g_free (state->id);
  g_free (state->query);
  g_free (state);
}

static RowState *
get_state (gpointer row)
{
  return g_object_get_data (row, SECTION_KEY);
}

static void
set_action (gpointer actionable, const char *action, const char *target)
{
  if (target != NULL)
    gtk_actionable_set_action_target_value (actionable, g_variant_new_bytestring (target));
  gtk_actionable_set_action_name (actionable, action);
}

static GtkWidget *
make_row (const Section *section)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "selectable",
                                 section->action == NULL, "tooltip-text", section->tooltip, NULL);
  GtkWidget *count = g_object_new (GTK_TYPE_LABEL, "css-classes",
                                   (const char *[]){ "dim-label", "numeric", NULL }, NULL);
  RowState state = { .id = g_strdup (section->id),
                     .query = g_strdup (section->query),
                     .count = GTK_LABEL (count) };

  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (section->icon));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", section->title, "xalign", 0.0, "hexpand",
                                TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (box), count);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  section->title, -1);

  if (section->action != NULL)
    set_action (row, section->action, section->target);

  if (section->remove_action != NULL)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                        "valign", GTK_ALIGN_CENTER, NULL);

      gtk_widget_add_css_class (button, "flat");
      gtk_widget_add_css_class (button, "remove");
      rp_widget_set_description (button, section->remove_label);
      set_action (button, section->remove_action, section->target);
      gtk_box_append (GTK_BOX (box), button);
    }

  g_object_set_data_full (G_OBJECT (row), SECTION_KEY, g_memdup2 (&state, sizeof state),
                          row_state_free);
  return row;
}

/* Rows that stay are kept, so that an update during a scan takes neither focus nor a click. */
static void
place (RpSidebar *self, Section section)
{
  GtkWidget *row = g_hash_table_lookup (self->rows, section.id);

  if (row == NULL)
    {
      row = make_row (&section);
      g_hash_table_insert (self->rows, get_state (row)->id, row);
      gtk_list_box_insert (self->list, row, self->n_placed);
    }

  self->n_placed = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)) + 1;
  get_state (row)->is_current = TRUE;
  get_state (row)->heading = g_steal_pointer (&self->next_heading);
  rp_label_take_text (get_state (row)->count,
                      section.count > 0 ? g_strdup_printf ("%'u", section.count) : g_strdup (""));
}

static void
place_searches (RpSidebar *self, GArray *searches)
{
  self->next_heading = _ ("Saved Searches");

  for (guint i = 0; i < searches->len; i++)
    {
      const RpOverviewItem *search = &g_array_index (searches, RpOverviewItem, i);
      g_autofree char *id = g_strconcat ("search ", search->name, "\n", search->detail, NULL);

      place (self, (Section){ .id = id,
                              .icon = "system-search-symbolic",
                              .title = search->name,
                              .tooltip = search->detail,
                              .query = search->detail,
                              .remove_action = "library.remove-search",
                              .remove_label = _ ("Remove Saved Search"),
                              .target = search->name });
    }
}

static void
place_tags (RpSidebar *self, GArray *tags)
{
  self->next_heading = _ ("Tags");

  for (guint i = 0; i < tags->len; i++)
    {
      const RpOverviewItem *tag = &g_array_index (tags, RpOverviewItem, i);
      g_autofree char *query = rp_query_make_term ("tag", tag->name);

      place (self,
             (Section){ query, "rp-tag-symbolic", tag->name, .query = query, .count = tag->count });
    }
}

static void
place_folders (RpSidebar *self, GArray *sources, const char *const *offers)
{
  self->next_heading = _ ("Folders");

  for (guint i = 0; sources != NULL && i < sources->len; i++)
    {
      const char *path = g_array_index (sources, RpOverviewItem, i).name;
      g_autofree char *query = rp_query_make_term ("folder", path);
      g_autofree char *name = g_filename_display_basename (path);
      g_autofree char *where = rp_path_dup_display (path);
      gboolean is_file = rp_walk_wants_file (path);

      place (self, (Section){ .id = query,
                              .icon = is_file ? "text-x-generic-symbolic" : "folder-symbolic",
                              .title = name,
                              .tooltip = where,
                              .query = query,
                              .remove_action = "library.forget-source",
                              .remove_label = _ ("Remove from the Library; Files and Tags Stay"),
                              .target = path });
    }

  for (; *offers != NULL; offers++)
    {
      g_autofree char *where = rp_path_dup_display (*offers);
      g_autofree char *name = g_filename_display_basename (*offers);
      g_autofree char *title = g_strdup_printf (_ ("Add “%s”"), name);

      place (self, (Section){ .id = *offers,
                              .icon = "list-add-symbolic",
                              .title = title,
                              .tooltip = where,
                              .action = "win.add-source",
                              .target = *offers });
    }

  place (self, (Section){ .id = "add",
                          .icon = "list-add-symbolic",
                          .title = _ ("Add Folder…"),
                          .tooltip = _ ("Add a folder of replays or charts"),
                          .action = "win.choose-folder" });
}

static gboolean
remove_if_stale (gpointer id, gpointer row, gpointer list)
{
  if (get_state (row)->is_current)
    {
      get_state (row)->is_current = FALSE;
      return FALSE;
    }

  gtk_list_box_remove (list, row);
  return TRUE;
}

static void
row_selected_cb (RpSidebar *self, GtkListBoxRow *row)
{
  if (row == NULL || g_strcmp0 (get_state (row)->id, self->chosen_id) == 0)
    return;

  g_free (self->chosen_id);
  g_free (self->chosen_query);
  self->chosen_id = g_strdup (get_state (row)->id);
  self->chosen_query = g_strdup (get_state (row)->query);
  g_signal_emit (self, section_changed_signal, 0);
}

void
rp_sidebar_update (RpSidebar *self, const RpOverview *overview, gboolean is_demo)
{
  const Section always[] = {
    { "all", "view-list-symbolic", _ ("All Runs"), .query = "", .count = overview->n_runs },
    { "best", "rp-trophy-symbolic", _ ("Bests"),
      _ ("Your best run of each chart, for each speed and judge mode"), .query = "is:best",
      .count = overview->n_bests },
    { "favourite", "starred-symbolic", _ ("Favourites"), .query = "is:favourite",
      .count = overview->n_favourites },
    { "charts", "rp-chart-symbolic", _ ("Charts"),
      .tooltip = _ ("What all your attempts at each chart say together") },
  };
  const Section unless_empty[] = {
    { "traces", "rp-trace-symbolic", _ ("Traces"),
      _ ("Captures of what a game computed, tick by tick"), .count = overview->n_traces },
    { "problems", "dialog-warning-symbolic", _ ("Problems"),
      _ ("Files and folders that could not be read"), .count = overview->problems->len },
  };

  self->n_placed = 0;
  self->next_heading = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (always); i++)
    place (self, always[i]);
  for (guint i = 0; i < G_N_ELEMENTS (unless_empty); i++)
    if (unless_empty[i].count > 0)
      place (self, unless_empty[i]);

  place_searches (self, overview->searches);
  place_tags (self, overview->tags);
  place_folders (self, is_demo ? NULL : overview->sources, (const char *const *) overview->offers);

  g_hash_table_foreach_remove (self->rows, remove_if_stale, self->list);
  gtk_list_box_invalidate_headers (self->list);
  if (gtk_list_box_get_selected_row (self->list) == NULL)
    gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
}

const char *
rp_sidebar_get_view (RpSidebar *self)
{
  return self->chosen_query == NULL ? self->chosen_id : NULL;
}

const char *
rp_sidebar_get_query (RpSidebar *self)
{
  return self->chosen_query != NULL ? self->chosen_query : "";
}

static void
update_heading (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  const char *heading = get_state (row)->heading;

  if (heading == NULL)
    gtk_list_box_row_set_header (row, NULL);
  else if (gtk_list_box_row_get_header (row) == NULL)
    gtk_list_box_row_set_header (
      row, g_object_new (GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "css-classes",
                         (const char *[]){ "caption-heading", "dim-label", NULL }, NULL));
}

static void
rp_sidebar_finalize (GObject *object)
{
  RpSidebar *self = RP_SIDEBAR (object);

  g_hash_table_unref (self->rows);
  g_free (self->chosen_id);
  g_free (self->chosen_query);

  G_OBJECT_CLASS (rp_sidebar_parent_class)->finalize (object);
}

static void
rp_sidebar_class_init (RpSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_sidebar_finalize;

  section_changed_signal = g_signal_new ("section-changed", RP_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "librarysidebar");
  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("library/rp-sidebar.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpSidebar, list);
  gtk_widget_class_bind_template_callback (widget_class, row_selected_cb);
}

static void
rp_sidebar_init (RpSidebar *self)
{
  self->rows = g_hash_table_new (g_str_hash, g_str_equal);
  self->chosen_id = g_strdup ("all");
  self->chosen_query = g_strdup ("");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_header_func (self->list, update_heading, NULL, NULL);
}
