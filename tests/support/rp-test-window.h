#pragma once

#include <adwaita.h>

#include "rp-test.h"

/* Drives the real window with real key presses and mouse movements, through xdotool. */

void rp_test_window_init (int *argc, char ***argv);

/* Launches as `reprise PATH` would, or as `reprise` if `path` is NULL. */
GtkWidget *rp_test_window_open (const char *path);
/* Also checks that the window is freed. */
void rp_test_window_close (GtkWidget *window);

/* The first mapped widget below `root` with this template id or type name, or NULL. */
gpointer rp_test_widget (GtkWidget *root, const char *name);
/* The first mapped label or inscription whose text has `part`, or NULL. */
GtkWidget *rp_test_text (GtkWidget *root, const char *part);
/* Waits for a dialog that shows `part`, and gives it the keyboard. */
GtkWidget *rp_test_dialog (const char *part);
void rp_test_focus (GtkWidget *window);

/* Waits for a program to end well, keeping the window alive meanwhile. */
void rp_test_wait_for_success (GSubprocess *process);
/* Runs xdotool, keeping the window alive meanwhile. */
void rp_test_input (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* To a point of the widget, once it has stopped moving. */
void rp_test_point (GtkWidget *widget, double x, double y);
void rp_test_click (GtkWidget *widget);
/* Waits for the text first. */
void rp_test_click_text (GtkWidget *root, const char *text);

/* The oldest that the desktop was sent, as text, or "withdrawn"; NULL if there is none. */
char *rp_test_take_notification (void);

/* These answer the file chooser that is about to open. */
void rp_test_save_as (const char *path);
void rp_test_choose_folder (const char *path);
/* As a signal, since xdotool cannot drag between programs. */
void rp_test_drop (GtkWidget *window, const char *path);

#define rp_test_wait_for_text(root, part) rp_test_wait_for (rp_test_text (root, part) != NULL)
