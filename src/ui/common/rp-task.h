#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Slow work for a widget. The application stays until it is done. */
typedef struct
{
  /* On a thread. Returns NULL on failure. */
  gpointer (*work) (gpointer data, GError **error);
  /* These two are called only if the widget is still in a window. The result is borrowed. */
  void (*succeeded) (GtkWidget *widget, gpointer result, gpointer data);
  void (*failed) (GtkWidget *widget, const GError *error); /* may be NULL */
  const char *heading;                                     /* for showing an error; untranslated */
  GDestroyNotify free_data;
  GDestroyNotify free_result;
} RpTask;

/* The widget is insensitive meanwhile. */
void rp_task_run (const RpTask *task, GtkWidget *widget, gpointer data);

G_END_DECLS
