#include "ui/common/rp-ui-util.h"

#include <glib/gi18n.h>

#include "app/settings/rp-language.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define UNDOING_KEY "rp-undoing"
#define PROBE_KEY "rp-probed-column"
#define UNDO_SECONDS 10
#define READING_SECONDS 15

void
rp_toast (GtkWidget *widget, const char *text)
{
  gtk_widget_activate_action (widget, "win.toast", "s", text);
}

void
rp_toast_with_notes (GtkWidget *widget, const char *text, const char *const *notes)
{
  AdwApplicationWindow *window = ADW_APPLICATION_WINDOW (gtk_widget_get_root (widget));
  g_autoptr (GString) lines = g_string_new (text);
  GtkWidget *label;

  if (notes == NULL || *notes == NULL)
    {
      rp_toast (widget, text);
      return;
    }

  for (; *notes != NULL; notes++)
    g_string_append_printf (lines, "\n%s", *notes);

  label = g_object_new (GTK_TYPE_LABEL, "label", lines->str, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "max-width-chars", 70, "xalign", 0.0, "css-classes",
                        (const char *[]){ "toast-notes", NULL }, NULL);
  adw_toast_overlay_add_toast (
    ADW_TOAST_OVERLAY (adw_application_window_get_content (window)),
    g_object_new (ADW_TYPE_TOAST, "custom-title", label, "timeout", READING_SECONDS, NULL));
}

typedef struct
{
  RpUndo undo;
  GVariant *what;
} Undoing;

static void
undoing_free (gpointer data)
{
  g_variant_unref (((Undoing *) data)->what);
  g_free (data);
}

static void
undo_clicked_cb (GObject *toast, gpointer object)
{
  const Undoing *undoing = g_object_get_data (toast, UNDOING_KEY);

  undoing->undo (object, undoing->what);
}

void
rp_toast_with_undo (GtkWidget *widget, const char *text, RpUndo undo, gpointer object,
                    GVariant *what)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  Undoing undoing = { undo, g_variant_ref_sink (what) };
  AdwToast *toast =
    g_object_new (ADW_TYPE_TOAST, "title", markup, "button-label", _ ("_Undo"), "priority",
                  ADW_TOAST_PRIORITY_HIGH, "timeout", UNDO_SECONDS, NULL);

  g_object_set_data_full (G_OBJECT (toast), UNDOING_KEY, g_memdup2 (&undoing, sizeof undoing),
                          undoing_free);
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (undo_clicked_cb), object, 0);
  adw_toast_overlay_add_toast (
    ADW_TOAST_OVERLAY (gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY)), toast);
}

void
rp_label_take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

void
rp_label_take_optional_text (GtkLabel *label, char *text)
{
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
  rp_label_take_text (label, text);
}

gboolean
rp_has_text_cb (GtkWidget *widget, const char *text)
{
  return !rp_text_is_empty (text);
}

void
rp_widget_set_description (GtkWidget *widget, const char *text)
{
  gtk_widget_set_tooltip_text (widget, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

void
rp_split_button_name_arrow (GtkWidget *button)
{
  for (GtkWidget *child = gtk_widget_get_first_child (button); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_MENU_BUTTON (child))
      rp_widget_set_description (child, _ ("More Options"));
}

void
rp_buttons_let_shrink (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    gtk_label_set_ellipsize (GTK_LABEL (widget), PANGO_ELLIPSIZE_END);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!GTK_IS_MENU_BUTTON (child))
      rp_buttons_let_shrink (child);
}

void
rp_widget_set_grade (GtkWidget *widget, RpGrade grade)
{
  static const char *const classes[RP_N_GRADES] = { "grade-none", "grade-pure", "grade-near",
                                                    "grade-far", "grade-miss" };

  for (RpGrade i = 0; i < RP_N_GRADES; i++)
    if (i == grade)
      gtk_widget_add_css_class (widget, classes[i]);
    else
      gtk_widget_remove_css_class (widget, classes[i]);
}

GAppLaunchContext *
rp_widget_dup_launch_context (GtkWidget *widget)
{
  GAppLaunchContext *context =
    G_APP_LAUNCH_CONTEXT (gdk_display_get_app_launch_context (gtk_widget_get_display (widget)));

  rp_language_withhold_from (context);
  return context;
}

char *
rp_path_dup_display (const char *path)
{
  const char *home = g_get_home_dir ();
  gboolean in_home = strlen (home) > 1 && rp_file_is_within (path, home);
  g_autofree char *name = g_filename_display_name (in_home ? path + strlen (home) : path);

  return g_strconcat (in_home ? "~" : "", name, NULL);
}

void
rp_list_box_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

/* Before GTK 4.12, only this inner list can be asked to scroll to a row. */
GtkWidget *
rp_column_view_get_list (GtkColumnView *view)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (view));

  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);

  return child;
}

AdwActionRow *
rp_list_box_add_row (GtkListBox *list, const char *title, const char *subtitle, const char *action,
                     GVariant *target)
{
  AdwActionRow *row =
    g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", action != NULL, NULL);

  /* Only now, or they would be read as markup. */
  g_object_set (row, "title", title, "subtitle", subtitle, "action-target", target, "action-name",
                action, NULL);
  gtk_list_box_append (list, GTK_WIDGET (row));
  return row;
}

void
rp_status_page_show_text (AdwStatusPage *page, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *markup = g_markup_escape_text (valid, -1);

  adw_status_page_set_description (page, markup);
}

/* The column that gets a probe leaves its data on it, and the sign tells the direction. */
static int
answer_probe (gconstpointer probe, gconstpointer other, gpointer data)
{
  g_object_set_data ((GObject *) probe, PROBE_KEY, data);
  return GTK_ORDERING_SMALLER;
}

void
rp_column_set_sortable (GtkColumnViewColumn *column, gconstpointer data)
{
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (answer_probe, (gpointer) data, NULL);

  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
}

gconstpointer
rp_sorter_get_column (GtkSorter *view_sorter, gboolean *descending)
{
  g_autoptr (GObject) probe = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) other = g_object_new (G_TYPE_OBJECT, NULL);

  *descending = gtk_sorter_compare (view_sorter, probe, other) != GTK_ORDERING_SMALLER;
  return g_object_get_data (probe, PROBE_KEY);
}

/* A view's first child is the row of its titles. */
void
rp_column_set_tooltip (GtkColumnViewColumn *column, const char *text)
{
  GtkWidget *view = GTK_WIDGET (gtk_column_view_column_get_column_view (column));

  gtk_widget_set_tooltip_text (gtk_widget_get_last_child (gtk_widget_get_first_child (view)), text);
}

void
rp_column_set_least_width (GtkColumnViewColumn *column, int width)
{
  const int padding = 12;
  g_autoptr (PangoLayout) title =
    gtk_widget_create_pango_layout (GTK_WIDGET (gtk_column_view_column_get_column_view (column)),
                                    gtk_column_view_column_get_title (column));
  int title_width;

  pango_layout_get_pixel_size (title, &title_width, NULL);
  gtk_column_view_column_set_fixed_width (column, MAX (width, title_width + padding));
}
