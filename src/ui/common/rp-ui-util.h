#pragma once

#include <adwaita.h>

#include "app/work/rp-work.h"
#include "model/analysis/rp-judgement.h"

#define RP_RESOURCE(name) "/io/github/reprise/Reprise/" name

/* Shows plain text as a toast in the widget's window. */
void rp_toast (GtkWidget *widget, const char *text);

/* The same with some sentences under it, which may be none. */
void rp_toast_with_notes (GtkWidget *widget, const char *text, const char *const *notes);

/* The same with an Undo button, which calls `undo` if `object` still exists. `what` may be
 * floating. */
typedef void (*RpUndo) (gpointer object, GVariant *what);
void rp_toast_with_undo (GtkWidget *widget, const char *text, RpUndo undo, gpointer object,
                         GVariant *what);

/* Sets the label and frees the text. */
void rp_label_take_text (GtkLabel *label, char *text);
/* The same, and hides the label if the text is empty. */
void rp_label_take_optional_text (GtkLabel *label, char *text);

/* A closure for templates, to show a widget only while there is a text. */
gboolean rp_has_text_cb (GtkWidget *widget, const char *text);

/* Gives an icon button its tooltip and its accessible name. */
void rp_widget_set_description (GtkWidget *widget, const char *text);

/* libadwaita 1.2 leaves it without an accessible name. */
void rp_split_button_name_arrow (GtkWidget *button);

/* Lets the labels of the buttons in a widget be shortened, as libadwaita 1.2 cannot. */
void rp_buttons_let_shrink (GtkWidget *widget);

/* Colours a widget's text by grade. */
void rp_widget_set_grade (GtkWidget *widget, RpGrade grade);

/* For starting another program from the widget's window. */
GAppLaunchContext *rp_widget_dup_launch_context (GtkWidget *widget);

/* A path as people read it, with ~ for their home folder. */
char *rp_path_dup_display (const char *path);

/* The texts are plain. All but the title may be NULL. */
AdwActionRow *rp_list_box_add_row (GtkListBox *list, const char *title, const char *subtitle,
                                   const char *action, GVariant *target);
void rp_list_box_clear (GtkListBox *list);

/* As its description. */
void rp_status_page_show_text (AdwStatusPage *page, const char *text);

GtkWidget *rp_column_view_get_list (GtkColumnView *view);
/* GTK 4.8 cannot be asked which column sorts. So each column gets a sorter that only stands for it,
 * and the view's sorter gives that column's `data` back, or NULL. The model must sort itself. */
void rp_column_set_sortable (GtkColumnViewColumn *column, gconstpointer data);
gconstpointer rp_sorter_get_column (GtkSorter *view_sorter, gboolean *descending);
/* The column must be its view's last so far. */
void rp_column_set_tooltip (GtkColumnViewColumn *column, const char *text);
/* `width`, or more if the column's title needs it. */
void rp_column_set_least_width (GtkColumnViewColumn *column, int width);
