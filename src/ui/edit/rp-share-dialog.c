#include "ui/edit/rp-share-dialog.h"

#include <glib/gi18n.h>

#include "app/share/rp-share.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

/* On the window, from the question until the file has a name. */
#define CHOICES_KEY "rp-share-choices"

typedef struct
{
  RpOpenedRun *run;
  gboolean with_level;
} Choices;

static void
choices_free (gpointer data)
{
  Choices *choices = data;

  rp_opened_run_unref (choices->run);
  g_free (choices);
}

static void
report (GtkWidget *window, const char *path, GStrv notes)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *saved = g_strdup_printf (_ ("Saved “%s”"), name);
  g_autofree char *lacks = g_strjoinv ("\n", notes);

  if (*lacks != '\0')
    rp_show_error (window, saved, lacks);
  else
    gtk_widget_activate_action (window, "win.toast-file", "(s^ay)", saved, path);
}

/* The window may have closed meanwhile. */
static void
shared_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  GApplication *application = g_application_get_default ();
  GtkWidget *window =
    GTK_WIDGET (gtk_application_get_active_window (GTK_APPLICATION (application)));
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) notes = rp_share_finish (result, &error);
  g_autofree char *path = data;

  if (window != NULL && notes != NULL)
    report (window, path, notes);
  else if (window != NULL)
    rp_show_error (window, _ ("Could Not Save the File"), error->message);

  g_application_release (application);
}

/* The file dialog has already asked about replacing a file. */
static void
share_to (GtkWidget *window, const char *path)
{
  Choices *choices = g_object_steal_data (G_OBJECT (window), CHOICES_KEY);

  if (choices == NULL)
    return;

  g_application_hold (g_application_get_default ());
  rp_share_async (&(RpShareOrder){ choices->run, path, choices->with_level, TRUE }, shared_cb,
                  g_strdup (path));
  choices_free (choices);
}

static void
confirmed (GtkWidget *window, GtkWidget *check)
{
  Choices *choices = g_object_get_data (G_OBJECT (window), CHOICES_KEY);
  g_autofree char *name = choices != NULL ? rp_share_suggest_name (choices->run) : NULL;

  if (choices == NULL)
    return;

  choices->with_level = check != NULL && gtk_check_button_get_active (GTK_CHECK_BUTTON (check));
  rp_choose_destination (window, _ ("Share This Run"), name, share_to);
}

void
rp_share_dialog_present (GtkWindow *window, RpOpenedRun *run)
{
  Choices choices = { .run = rp_opened_run_ref (run) };
  GtkWidget *check = NULL;

  if (rp_share_has_level (run))
    check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Include the _level"), "use-underline",
                          TRUE, "halign", GTK_ALIGN_CENTER, "tooltip-text",
                          _ ("Include the chart, song and pictures, which are other people’s work"),
                          NULL);

  g_object_set_data_full (G_OBJECT (window), CHOICES_KEY, g_memdup2 (&choices, sizeof choices),
                          choices_free);
  rp_ask (
    GTK_WIDGET (window),
    &(RpQuestion){
      .heading = _ ("Share This Run"),
      .body = _ (
        "You get one file to send. Whoever opens it in Reprise sees your timing and can race your ghost.\n\nIt leaves out the date, your folders, your device, your microphone and every key that hit nothing."),
      .extra = check,
      .action = _ ("_Save…") },
    confirmed);
}
