#include "ui/library/rp-run-table.h"

#include <glib/gi18n.h>

#include "library/core/rp-tufreplay-db.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-growth.h"
#include "ui/common/rp-tag-popover.h"
#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-repack-dialog.h"
#include "ui/library/rp-run-columns.h"
#include "ui/video/rp-render-dialog.h"

#define PATHS_KEY "rp-paths"
#define MAX_READ_RUNS 1000
#define ROWS_PER_STEP 30

struct _RpRunTable
{
  AdwBin parent_instance;

  GtkColumnView *view;
  GtkActionBar *selection_bar;
  GtkWidget *button_room;
  GtkWidget *buttons;
  GtkLabel *selection_label;
  GtkMenuButton *tag_button;
  RpTagPopover *tag_popover;
  GtkPopover *context_menu;

  RpLibraryService *library;
  RpQueue *queue;
  RpRunList *list;
  GCancellable *listing;
  guint fit_source;
  GArray *all_keys; /* while the list has only the first of them, or blank rows too */
  guint rest_source;
};

G_DEFINE_FINAL_TYPE (RpRunTable, rp_run_table, ADW_TYPE_BIN)

static const char *const selection_actions[] = { "runs.open",   "runs.tag",     "runs.favourite",
                                                 "runs.show",   "runs.trash",   "runs.unselect",
                                                 "runs.render", "runs.convert", "runs.share" };

static void
drop_rest (RpRunTable *self)
{
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_pointer (&self->all_keys, g_array_unref);
}

static void
selection_changed_cb (RpRunTable *self)
{
  guint n_selected = rp_run_list_get_n_selected (self->list);

  /* Whoever selects all of a list that still grows or shrinks means all of the result. */
  if (self->all_keys != NULL && n_selected > 1
      && n_selected == g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    {
      g_autoptr (GArray) keys = g_array_ref (self->all_keys);

      drop_rest (self);
      rp_run_list_set_keys (self->list, keys, TRUE);
      gtk_selection_model_select_all (GTK_SELECTION_MODEL (self->list));
      return;
    }

  if (n_selected > 0)
    rp_label_take_text (
      self->selection_label,
      g_strdup_printf (ngettext ("%u selected", "%u selected", n_selected), n_selected));

  gtk_action_bar_set_revealed (self->selection_bar, n_selected > 0);
  for (guint i = 0; i < G_N_ELEMENTS (selection_actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), selection_actions[i], n_selected > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "runs.compare",
                                 n_selected == 1 || n_selected == 2);
}

static guint
get_first_selected (RpRunTable *self)
{
  g_autoptr (GtkBitset) selection =
    gtk_selection_model_get_selection (GTK_SELECTION_MODEL (self->list));

  return gtk_bitset_get_minimum (selection);
}

/* NULL if they are too many to read at once. */
static GPtrArray *
dup_selected_rows (RpRunTable *self)
{
  g_autoptr (GArray) keys = rp_run_list_dup_selected_keys (self->list);

  return keys->len <= MAX_READ_RUNS ? rp_library_service_get_rows (self->library, keys) : NULL;
}

static void
activate_with_path (RpRunTable *self, guint position, const char *action)
{
  g_autoptr (RpRunItem) item = g_list_model_get_item (G_LIST_MODEL (self->list), position);
  const RpRunRow *row = item != NULL ? rp_run_item_get_row (item) : NULL;

  if (row != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), action, "^ay", row->path);
}

static void
row_activated_cb (RpRunTable *self, guint position)
{
  activate_with_path (self, position, "win.open-run");
}

static void
open_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  activate_with_path (RP_RUN_TABLE (widget), get_first_selected (RP_RUN_TABLE (widget)),
                      g_str_equal (name, "runs.show")    ? "win.show-file"
                      : g_str_equal (name, "runs.share") ? "win.share-file"
                                                         : "win.open-run");
}

static void
compare_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GPtrArray) rows = dup_selected_rows (RP_RUN_TABLE (widget));

  if (rows != NULL && rows->len > 0)
    gtk_widget_activate_action (widget, "win.compare", "(^ay^ay)",
                                ((RpRunRow *) rows->pdata[0])->path,
                                rows->len > 1 ? ((RpRunRow *) rows->pdata[1])->path : "");
}

static void
unselect_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_selection_model_unselect_all (GTK_SELECTION_MODEL (RP_RUN_TABLE (widget)->list));
}

static void
tag_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_menu_button_popup (RP_RUN_TABLE (widget)->tag_button);
}

static void
prepare_tag_popover (GtkMenuButton *button, gpointer data)
{
  RpRunTable *self = data;
  g_autoptr (GArray) keys = rp_run_list_dup_selected_keys (self->list);

  rp_tag_popover_set_runs (self->tag_popover, self->library, (RpRuns){ .keys = keys });
}

/* With a position, toggles that run; otherwise the selection follows its first run. */
static void
favourite_action (GtkWidget *widget, const char *name, GVariant *position)
{
  RpRunTable *self = RP_RUN_TABLE (widget);
  g_autoptr (RpRunItem) item = g_list_model_get_item (
    G_LIST_MODEL (self->list),
    position != NULL ? g_variant_get_uint32 (position) : get_first_selected (self));
  g_autoptr (GArray) keys = position == NULL ? rp_run_list_dup_selected_keys (self->list) : NULL;
  const RpRunRow *row = item != NULL ? rp_run_item_get_row (item) : NULL;

  if (row != NULL)
    rp_library_service_set_favourite (self->library, (RpRuns){ keys, row->id }, !row->is_favourite);
}

static void
rows_listed_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  g_autoptr (GPtrArray) rows = rp_library_service_list_rows_finish (result, NULL);

  if (rows != NULL && rows->len > 0)
    rp_render_dialog_present_for_rows (self, RP_RUN_TABLE (self)->queue, rows);
}

static void
render_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunTable *self = RP_RUN_TABLE (widget);
  g_autoptr (GArray) keys = rp_run_list_dup_selected_keys (self->list);

  if (keys->len <= MAX_READ_RUNS)
    rp_library_service_list_rows_async (self->library, keys, rp_cancellable_renew (&self->listing),
                                        rows_listed_cb, self);
  else
    rp_toast (widget, _ ("Up to 1,000 runs can be rendered at a time"));
}

static void
paths_listed_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  GStrv paths = rp_library_service_list_files_finish (result, NULL);

  if (paths != NULL)
    rp_repack_dialog_present (self, paths);
}

static void
trash_confirmed (GtkWidget *widget, GtkWidget *file_list)
{
  rp_library_service_trash (RP_RUN_TABLE (widget)->library,
                            g_object_get_data (G_OBJECT (file_list), PATHS_KEY));
}

static GtkWidget *
make_file_list (GStrv paths)
{
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                  "wrap-mode", GTK_WRAP_WORD_CHAR, "pixels-below-lines", 6, NULL);
  GtkWidget *list =
    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-height", 150,
                  "width-request", 420, "css-classes", (const char *[]){ "text-card", NULL }, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = rp_path_dup_display (paths[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", name);
    }

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), text->str, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Files"),
                                  -1);
  g_object_set_data_full (G_OBJECT (list), PATHS_KEY, g_strdupv (paths),
                          (GDestroyNotify) g_strfreev);

  return list;
}

/* Takes TUFReplay's rows off the list, and returns whether there were any. */
static gboolean
remove_rows (GStrv paths)
{
  char **kept = paths, **path = paths;

  for (; *path != NULL; path++)
    if (rp_tufreplay_is_row (*path))
      g_free (*path);
    else
      *kept++ = *path;

  *kept = NULL;
  return kept < path;
}

static void
files_listed_cb (GObject *library, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = rp_library_service_list_files_finish (result, &error);
  const char *refusal =
    paths != NULL && remove_rows (paths) ? rp_tufreplay_explain_refusal () : NULL;
  guint n_files = paths != NULL ? g_strv_length (paths) : 0;
  g_autofree char *heading = g_strdup_printf (
    ngettext ("Move %u File to the Trash?", "Move %u Files to the Trash?", n_files), n_files);
  g_autofree char *body = g_strjoin (
    "\n\n",
    _ (
      "This is every copy of the selected runs, with their keyboard audio. SpectreReplay’s Steam Cloud sync brings deleted replays back when the game starts, unless you turn it off in the mod."),
    refusal, NULL);

  if (n_files > 0)
    rp_ask (self,
            &(RpQuestion){
              .heading = heading,
              .body = body,
              .extra = make_file_list (paths),
              .action = _ ("_Move to Trash"),
              .destructive = TRUE,
            },
            trash_confirmed);
  else if (refusal != NULL)
    rp_show_error (self, _ ("These Runs Cannot Go to the Trash"), refusal);
  else if (error != NULL && !rp_error_is_cancelled (error))
    rp_show_error (self, _ ("Could Not List the Files"), error->message);
}

/* Trashing takes every copy of the runs, and converting one of each. */
static void
files_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunTable *self = RP_RUN_TABLE (widget);
  g_autoptr (GArray) keys = rp_run_list_dup_selected_keys (self->list);
  gboolean is_trash = g_str_equal (name, "runs.trash");

  rp_library_service_list_files_async (self->library, (RpRuns){ .keys = keys }, is_trash,
                                       rp_cancellable_renew (&self->listing),
                                       is_trash ? files_listed_cb : paths_listed_cb, self);
}

/* Returns whether there is a row at the point, and makes it part of the selection. */
static gboolean
select_at (RpRunTable *self, double x, double y)
{
  guint position = rp_run_columns_pick (self->view, x, y);

  if (position != GTK_INVALID_LIST_POSITION
      && !gtk_selection_model_is_selected (GTK_SELECTION_MODEL (self->list), position))
    gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->list), position, TRUE);

  return position != GTK_INVALID_LIST_POSITION;
}

static void
secondary_pressed_cb (RpRunTable *self, int n_presses, double x, double y)
{
  if (!select_at (self, x, y))
    return;

  gtk_popover_set_pointing_to (self->context_menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (self->context_menu);
}

static GdkContentProvider *
drag_prepare_cb (RpRunTable *self, double x, double y)
{
  g_autoptr (GPtrArray) rows = select_at (self, x, y) ? dup_selected_rows (self) : NULL;
  g_autoslist (GFile) files = NULL;

  for (guint i = rows != NULL ? rows->len : 0; i-- > 0;)
    files = g_slist_prepend (files, g_file_new_for_path (((RpRunRow *) rows->pdata[i])->path));

  return files != NULL ? gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, files) : NULL;
}

/* Those without room are still in the context menu. */
static void
fit_buttons (RpRunTable *self)
{
  int room = gtk_widget_get_width (self->button_room);

  for (GtkWidget *button = gtk_widget_get_first_child (self->buttons); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    {
      int width;

      gtk_widget_set_visible (button, TRUE);
      gtk_widget_measure (button, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
      gtk_widget_set_visible (button, width <= room);
      room -= width + gtk_box_get_spacing (GTK_BOX (self->buttons));
    }
}

static void
fit_cb (gpointer data)
{
  RpRunTable *self = data;

  self->fit_source = 0;
  rp_run_columns_fit (self->view, gtk_widget_get_width (GTK_WIDGET (self)));
  fit_buttons (self);
}

/* The width changes during layout, when columns may not. */
static void
width_changed_cb (RpRunTable *self)
{
  if (self->fit_source == 0)
    self->fit_source = g_idle_add_once (fit_cb, self);
}

void
rp_run_table_set_library (RpRunTable *self, RpLibraryService *library, RpQueue *queue)
{
  self->library = g_object_ref (library);
  self->queue = g_object_ref (queue);
  self->list = rp_run_list_new (library);

  g_signal_connect_object (self->list, "selection-changed", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->list));
  selection_changed_cb (self);
}

static void show_keys (RpRunTable *self, GArray *keys, gboolean is_update);

static void
show_more_cb (gpointer data)
{
  RpRunTable *self = data;
  g_autoptr (GArray) keys = g_steal_pointer (&self->all_keys);

  self->rest_source = 0;
  show_keys (self, keys, TRUE);
}

/* Keys that no run has make blank rows. */
static GArray *
fit_keys (const GArray *keys, guint length)
{
  GArray *fitted = g_array_sized_new (FALSE, FALSE, sizeof (guint32), length);

  g_array_append_vals (fitted, keys->data, MIN (keys->len, length));
  while (fitted->len < length)
    g_array_append_vals (fitted, &(guint32){ G_MAXUINT32 - fitted->len }, 1);

  return fitted;
}

static void
show_keys (RpRunTable *self, GArray *keys, gboolean is_update)
{
  guint length =
    rp_growth_step (g_list_model_get_n_items (G_LIST_MODEL (self->list)), keys->len, ROWS_PER_STEP);
  g_autoptr (GArray) shown = length != keys->len ? fit_keys (keys, length) : g_array_ref (keys);

  drop_rest (self);
  rp_run_list_set_keys (self->list, shown, is_update);
  if (shown != keys)
    {
      self->all_keys = g_array_ref (keys);
      self->rest_source = g_timeout_add_once (RP_GROWTH_INTERVAL_MS, show_more_cb, self);
    }
}

static void
scroll_to_top (RpRunTable *self)
{
  if (g_list_model_get_n_items (G_LIST_MODEL (self->list)) > 0)
    gtk_widget_activate_action (rp_column_view_get_list (self->view), "list.scroll-to-item", "u",
                                0);
}

void
rp_run_table_set_keys (RpRunTable *self, GArray *keys, gboolean is_update)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  gboolean to_top = !is_update || gtk_adjustment_get_value (scroll) == 0;

  /* Scrolling reuses the rows' widgets, while cutting the list off above them makes all anew. */
  if (!is_update)
    scroll_to_top (self);

  show_keys (self, keys, is_update);
  selection_changed_cb (self);

  /* The view holds on to its first row, which would hide a run that arrives above it. */
  if (to_top)
    scroll_to_top (self);
}

GtkSorter *
rp_run_table_get_sorter (RpRunTable *self)
{
  return gtk_column_view_get_sorter (self->view);
}

void
rp_run_table_focus_first (RpRunTable *self)
{
  GtkWidget *list = rp_column_view_get_list (self->view);

  if (g_list_model_get_n_items (G_LIST_MODEL (self->list)) == 0)
    return;

  scroll_to_top (self);
  gtk_widget_activate_action (list, "list.select-item", "(ubb)", 0, FALSE, FALSE);
  gtk_widget_grab_focus (gtk_widget_get_first_child (list));
}

static void
rp_run_table_dispose (GObject *object)
{
  RpRunTable *self = RP_RUN_TABLE (object);

  rp_cancellable_clear (&self->listing);
  g_clear_handle_id (&self->fit_source, g_source_remove);
  drop_rest (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), RP_TYPE_RUN_TABLE);
  g_clear_object (&self->list);
  g_clear_object (&self->library);
  g_clear_object (&self->queue);

  G_OBJECT_CLASS (rp_run_table_parent_class)->dispose (object);
}

static void
rp_run_table_class_init (RpRunTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_run_table_dispose;

  g_type_ensure (RP_TYPE_TAG_POPOVER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("library/rp-run-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, view);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, selection_bar);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, button_room);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, buttons);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, selection_label);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, tag_button);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, tag_popover);
  gtk_widget_class_bind_template_child (widget_class, RpRunTable, context_menu);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, secondary_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, drag_prepare_cb);
  gtk_widget_class_bind_template_callback (widget_class, width_changed_cb);

  gtk_widget_class_install_action (widget_class, "runs.open", NULL, open_action);
  gtk_widget_class_install_action (widget_class, "runs.compare", NULL, compare_action);
  gtk_widget_class_install_action (widget_class, "runs.tag", NULL, tag_action);
  gtk_widget_class_install_action (widget_class, "runs.favourite", NULL, favourite_action);
  gtk_widget_class_install_action (widget_class, "runs.favourite-at", "u", favourite_action);
  gtk_widget_class_install_action (widget_class, "runs.convert", NULL, files_action);
  gtk_widget_class_install_action (widget_class, "runs.render", NULL, render_action);
  gtk_widget_class_install_action (widget_class, "runs.show", NULL, open_action);
  gtk_widget_class_install_action (widget_class, "runs.share", NULL, open_action);
  gtk_widget_class_install_action (widget_class, "runs.trash", NULL, files_action);
  gtk_widget_class_install_action (widget_class, "runs.unselect", NULL, unselect_action);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_r, GDK_CONTROL_MASK, "runs.render",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_t, GDK_CONTROL_MASK, "runs.tag", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "runs.favourite",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "runs.trash", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "runs.unselect", NULL);
}

static void
rp_run_table_init (RpRunTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  rp_run_columns_add (self->view);
  gtk_menu_button_set_create_popup_func (self->tag_button, prepare_tag_popover, self, NULL);
}
