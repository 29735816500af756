/* Opens a passage in the game for any page, or saves it as a chart if the game cannot do that. */

#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "app/edit/rp-practice-saving.h"
#include "ui/common/rp-practise-button.h"
#include "ui/common/rp-ui-util.h"

#define TOAST_SECONDS 5

typedef struct
{
  GWeakRef window;
  char *path;
} Saving;

static RpPractice *
read_target (GVariant *target)
{
  RpPractice wanted;

  g_variant_get (target, "(^&ay&suuud)", &wanted.chart_path, &wanted.official_id, &wanted.n_floors,
                 &wanted.first_floor, &wanted.last_floor, &wanted.speed);
  return rp_practice_new (&wanted);
}

static void
show_saved (RpWindow *self, const char *path, const RpPracticeChart *saved)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_markup_printf_escaped (_ ("Saved “%s”"), name);
  g_autofree char *note = rp_practice_chart_dup_note (saved);

  adw_toast_overlay_add_toast (
    self->toasts,
    g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", _ ("_Show"), "action-name",
                  "win.show-file", "action-target", g_variant_new_bytestring (path), NULL));
  if (note != NULL && (saved->lacks_song || !self->has_told_of_intro))
    rp_show_error (GTK_WIDGET (self), _ ("Practice Chart Saved"), note);
  self->has_told_of_intro |= note != NULL && !saved->lacks_song;
}

static void
saved_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Saving *saving = data;
  g_autofree char *path = saving->path;
  g_autoptr (RpWindow) self = g_weak_ref_get (&saving->window);
  g_autoptr (GError) error = NULL;
  g_autofree RpPracticeChart *saved = rp_practice_chart_save_finish (result, &error);

  g_weak_ref_clear (&saving->window);
  g_application_release (g_application_get_default ());
  if (self == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  if (saved != NULL)
    show_saved (self, path, saved);
  else
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Save the Practice Chart"), error->message);
}

static void
destination_chosen (GtkWidget *widget, const char *path)
{
  Saving *saving = g_new (Saving, 1);

  g_weak_ref_init (&saving->window, widget);
  saving->path = g_strdup (path);
  g_application_hold (g_application_get_default ());
  rp_practice_chart_save_async (RP_WINDOW (widget)->practice, path, NULL, saved_cb, saving);
}

static void
choose_destination (GtkWidget *widget)
{
  g_autofree char *path = rp_practice_suggest_path (RP_WINDOW (widget)->practice);

  rp_choose_destination (widget, _ ("Save Practice Chart"), path, destination_chosen);
}

static void
offer_accepted (GtkWidget *widget, GtkWidget *extra)
{
  if (rp_game_is_awaited (RP_WINDOW (widget)->game))
    gtk_widget_activate_action (widget, "win.stop-practice", NULL);
  choose_destination (widget);
}

static void
keep_unsaved (RpWindow *self, RpPractice *practice)
{
  g_clear_pointer (&self->practice, rp_practice_unref);
  self->practice = rp_practice_ref (practice);
}

void
rp_window_explain_practice (RpWindow *self, RpPractice *practice, const GError *error)
{
  gboolean needs_setup = g_error_matches (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_FOUND)
                         || g_error_matches (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED);
  g_autofree char *reason = g_utf8_make_valid (error->message, -1);
  g_autofree char *body = g_strconcat (
    needs_setup ? _ ("To open a passage in the game, set up the hook in the preferences.") : reason,
    "\n\n", _ ("Reprise can save the passage as a short chart, for you to open in the game."),
    NULL);

  /* The same fault would keep the chart from being saved. */
  if (error->domain == RP_CHART_ERROR || (practice->chart_path == NULL && !needs_setup))
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Open the Passage"), error->message);
  else if (practice->chart_path == NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.preferences", NULL);
  else
    {
      keep_unsaved (self, practice);
      rp_ask (GTK_WIDGET (self),
              &(RpQuestion){ .heading = _ ("Save a Practice Chart Instead?"),
                             .body = body,
                             .action = _ ("_Save…"),
                             .detour = needs_setup ? _ ("Set _Up the Hook") : NULL,
                             .detour_action = "win.preferences" },
              offer_accepted);
    }
}

/* Until the passage is open, the toast stays: the game may never come. */
void
rp_window_follow_practice (RpWindow *self)
{
  RpGamePlayback *playback = rp_game_get_playback (self->game);
  RpPlaybackState state = playback != NULL && rp_game_playback_get_practice (playback) != NULL
                            ? rp_game_playback_get_state (playback)
                            : RP_PLAYBACK_ENDED;
  const char *title = state == RP_PLAYBACK_PLAYING      ? _ ("The passage is open in the game")
                      : rp_game_is_awaited (self->game) ? _ ("Waiting for the game")
                                                        : _ ("Opening the passage…");

  if (self->practice_toast != NULL && state < RP_PLAYBACK_PLAYING
      && adw_toast_get_timeout (self->practice_toast) == 0)
    {
      adw_toast_set_title (self->practice_toast, title);
      return;
    }

  if (self->practice_toast != NULL)
    adw_toast_dismiss (self->practice_toast);
  g_clear_weak_pointer (&self->practice_toast);
  if (state == RP_PLAYBACK_ENDED)
    return;

  g_set_weak_pointer (&self->practice_toast,
                      g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", _ ("Stop"),
                                    "action-name", "win.stop-practice", "priority",
                                    ADW_TOAST_PRIORITY_HIGH, "timeout",
                                    state == RP_PLAYBACK_PLAYING ? TOAST_SECONDS : 0, NULL));
  adw_toast_overlay_add_toast (self->toasts, self->practice_toast);
}

static void
practise_action (GtkWidget *widget, const char *name, GVariant *target)
{
  RpWindow *self = RP_WINDOW (widget);
  g_autoptr (RpPractice) practice = read_target (target);
  g_autoptr (GError) error = NULL;

  if (!rp_game_practise (self->game, practice, &error))
    rp_window_explain_practice (self, practice, error);
}

static void
save_action (GtkWidget *widget, const char *name, GVariant *target)
{
  g_autoptr (RpPractice) practice = read_target (target);

  g_return_if_fail (practice->chart_path != NULL);

  keep_unsaved (RP_WINDOW (widget), practice);
  choose_destination (widget);
}

static void
stop_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpGamePlayback *playback = rp_game_get_playback (RP_WINDOW (widget)->game);

  if (playback != NULL)
    rp_game_playback_stop (playback);
}

void
rp_window_install_practice_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.practise", RP_PRACTISE_TARGET,
                                   practise_action);
  gtk_widget_class_install_action (widget_class, "win.save-practice-chart", RP_PRACTISE_TARGET,
                                   save_action);
  gtk_widget_class_install_action (widget_class, "win.stop-practice", NULL, stop_action);
}
