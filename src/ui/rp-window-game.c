/* Connects to the game while the window is up, and tells what happens there on any page. */

#include "ui/rp-window-private.h"

#include <glib/gi18n.h>

#include "game/recording/rp-collector.h"
#include "ui/common/rp-ui-util.h"

static void
launch_failed_cb (RpWindow *self, const GError *error)
{
  RpGamePlayback *playback = rp_game_get_playback (self->game);
  RpPractice *practice = playback != NULL ? rp_game_playback_get_practice (playback) : NULL;

  if (practice == NULL)
    {
      rp_show_error (GTK_WIDGET (self), _ ("Could Not Start Steam"), error->message);
      return;
    }

  /* It goes on waiting, since the player may start the game themselves. */
  rp_window_explain_practice (self, practice, error);
}

/* A fault such as a missing microphone comes again with every run. */
static void
problem_cb (RpWindow *self, const char *message)
{
  if (g_hash_table_add (self->shown_problems, g_strdup (message)))
    rp_show_error (GTK_WIDGET (self), _ ("Trouble with Recording"), message);
}

static void
saved_cb (RpWindow *self)
{
  g_autofree char *folder = rp_collector_dup_folder ();

  /* A real run ends the demo's turn, unless the user is busy on another page. */
  if (gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->library_page))
    rp_window_show_library (self, RP_LIBRARY_PLAYER);
  if (self->library != NULL && rp_library_service_get_kind (self->library) == RP_LIBRARY_PLAYER)
    rp_library_service_set_source (self->library, folder, TRUE);

  if (self->saved_toast != NULL)
    return;

  g_set_weak_pointer (&self->saved_toast, adw_toast_new (_ ("Recording saved")));
  adw_toast_overlay_add_toast (self->toasts, self->saved_toast);
}

static void
report_end (RpWindow *self, RpGamePlayback *playback)
{
  g_autoptr (GError) error = NULL;
  const RpPlaybackResult *result = rp_game_playback_get_result (playback, &error);
  const RpVerification *verification = rp_game_playback_get_verification (playback);
  RpPractice *practice = rp_game_playback_get_practice (playback);
  g_autofree char *text = NULL;

  if (verification != NULL)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.open-trace", "(^ay^ays)",
                                  verification->actual_path, verification->expected_path,
                                  verification->problem != NULL ? verification->problem : "");
      return;
    }

  if (rp_error_is_cancelled (error))
    return;

  if (practice != NULL)
    rp_window_explain_practice (self, practice, error);
  else if (result == NULL)
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Play the Run"), error->message);
  if (result == NULL)
    return;

  text = result->n_overridden == 0
           ? g_strdup (_ ("Playback finished"))
           : g_strdup_printf (
             ngettext ("Playback finished; the game would have judged %u hit otherwise",
                       "Playback finished; the game would have judged %u hits otherwise",
                       result->n_overridden),
             result->n_overridden);
  rp_toast (GTK_WIDGET (self), text);
}

static void
playback_state_changed_cb (RpWindow *self)
{
  RpGamePlayback *playback = rp_game_get_playback (self->game);

  rp_window_follow_practice (self);
  if (playback != NULL && rp_game_playback_get_state (playback) == RP_PLAYBACK_ENDED)
    report_end (self, playback);
}

/* Otherwise a player would find out only from the runs that were not recorded. */
static void
incomplete_changed_cb (RpWindow *self)
{
  gboolean is_incomplete;

  g_object_get (self->game, "incomplete", &is_incomplete, NULL);
  if (is_incomplete)
    rp_window_alert (self, _ ("The hook does not fully work with this game build"), _ ("_Details"),
                     "win.preferences");
}

static void
fault_changed_cb (RpWindow *self)
{
  if (rp_game_get_fault (self->game) != NULL)
    g_set_weak_pointer (&self->fault_toast,
                        rp_window_alert (self, _ ("The hook is off because the game died"),
                                         _ ("_Details"), "win.preferences"));
  else if (self->fault_toast != NULL)
    adw_toast_dismiss (self->fault_toast);
}

/* It is tried again whenever the window gains or loses the focus, because a command may have
 * installed the hook or let go of the link. A failure is not shown: a new user has no hook yet. */
static void
connect_to_game (RpWindow *self)
{
  rp_game_connect (self->game, NULL);
}

static void
window_mapped_cb (RpWindow *self)
{
  const GError *error = rp_game_get_options (self->game)->error;

  if (error == NULL)
    connect_to_game (self);
  else
    rp_show_error (GTK_WIDGET (self), _ ("Could Not Read the Preferences"), error->message);
}

static void
watch (RpWindow *self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
rp_window_watch_game (RpWindow *self)
{
  g_autoptr (GAppLaunchContext) context = rp_widget_dup_launch_context (GTK_WIDGET (self));

  self->shown_problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  watch (self, self->game, "notify::playback-state", G_CALLBACK (playback_state_changed_cb));
  watch (self, self->game, "notify::incomplete", G_CALLBACK (incomplete_changed_cb));
  watch (self, self->game, "notify::fault", G_CALLBACK (fault_changed_cb));
  watch (self, self->game, "saved", G_CALLBACK (saved_cb));
  watch (self, self->game, "problem", G_CALLBACK (problem_cb));
  watch (self, self->game_session, "launch-failed", G_CALLBACK (launch_failed_cb));
  watch (self, self, "map", G_CALLBACK (window_mapped_cb));
  watch (self, self, "notify::is-active", G_CALLBACK (connect_to_game));
  rp_game_session_allow_launch (self->game_session, context);
}
