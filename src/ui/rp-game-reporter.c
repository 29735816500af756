#include "ui/rp-game-reporter.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpGameReporter
{
  GObject parent_instance;

  GtkWidget *window;
  AdwToastOverlay *toasts;
  RpGame *game;

  GHashTable *shown_problems;
  AdwToast *saved_toast;
  AdwToast *fault_toast;
};

G_DEFINE_FINAL_TYPE (RpGameReporter, rp_game_reporter, G_TYPE_OBJECT)

static void
launch_failed_cb (RpGameReporter *self, const GError *error)
{
  rp_show_error (self->window, _ ("Could Not Start Steam"), error->message);
}

/* A fault such as a missing microphone comes again with every run. */
static void
problem_cb (RpGameReporter *self, const char *message)
{
  if (g_hash_table_add (self->shown_problems, g_strdup (message)))
    rp_show_error (self->window, _ ("Trouble with Recording"), message);
}

static void
saved_cb (RpGameReporter *self)
{
  if (self->saved_toast != NULL)
    return;

  g_set_weak_pointer (&self->saved_toast, adw_toast_new (_ ("Recording saved")));
  adw_toast_overlay_add_toast (self->toasts, self->saved_toast);
}

static void
report_end (RpGameReporter *self, RpGamePlayback *playback)
{
  g_autoptr (GError) error = NULL;
  const RpPlaybackResult *result = rp_game_playback_get_result (playback, &error);
  const RpVerification *verification = rp_game_playback_get_verification (playback);
  g_autofree char *text = NULL;

  if (verification != NULL)
    {
      gtk_widget_activate_action (self->window, "win.open-trace", "(^ay^ays)",
                                  verification->actual_path, verification->expected_path,
                                  verification->problem != NULL ? verification->problem : "");
      return;
    }

  if (result == NULL && !rp_error_is_cancelled (error))
    rp_show_error (self->window, _ ("Could Not Play the Run"), error->message);
  if (result == NULL)
    return;

  text = result->n_overridden == 0
           ? g_strdup (_ ("Playback finished"))
           : g_strdup_printf (
             ngettext ("Playback finished; the game would have judged %u hit otherwise",
                       "Playback finished; the game would have judged %u hits otherwise",
                       result->n_overridden),
             result->n_overridden);
  rp_toast (self->window, text);
}

static void
playback_state_changed_cb (RpGameReporter *self)
{
  RpGamePlayback *playback = rp_game_get_playback (self->game);

  if (playback != NULL && rp_game_playback_get_state (playback) == RP_PLAYBACK_ENDED)
    report_end (self, playback);
}

static AdwToast *
point_to_preferences (RpGameReporter *self, const char *title)
{
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "title", title, "button-label", _ ("_Details"),
                                  "action-name", "win.preferences", "timeout", 0, NULL);

  adw_toast_overlay_add_toast (self->toasts, toast);
  return toast;
}

/* Otherwise a player would find out only from the runs that were not recorded. */
static void
incomplete_changed_cb (RpGameReporter *self)
{
  gboolean is_incomplete;

  g_object_get (self->game, "incomplete", &is_incomplete, NULL);
  if (is_incomplete)
    point_to_preferences (self, _ ("The hook does not fully work with this game build"));
}

static void
fault_changed_cb (RpGameReporter *self)
{
  if (rp_game_get_fault (self->game) != NULL)
    g_set_weak_pointer (&self->fault_toast,
                        point_to_preferences (self, _ ("The hook is off because the game died")));
  else if (self->fault_toast != NULL)
    adw_toast_dismiss (self->fault_toast);
}

/* It is tried again whenever the window gains or loses the focus, because a command may have
 * installed the hook or let go of the link. A failure is not shown: a new user has no hook yet. */
static void
connect_to_game (RpGameReporter *self)
{
  rp_game_connect (self->game, NULL);
}

static void
window_mapped_cb (RpGameReporter *self)
{
  const GError *error = rp_game_get_options (self->game)->error;

  if (error == NULL)
    connect_to_game (self);
  else
    rp_show_error (self->window, _ ("Could Not Read the Preferences"), error->message);
}

static void
rp_game_reporter_finalize (GObject *object)
{
  RpGameReporter *self = RP_GAME_REPORTER (object);

  g_clear_weak_pointer (&self->saved_toast);
  g_clear_weak_pointer (&self->fault_toast);
  g_hash_table_unref (self->shown_problems);

  G_OBJECT_CLASS (rp_game_reporter_parent_class)->finalize (object);
}

static void
rp_game_reporter_class_init (RpGameReporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rp_game_reporter_finalize;
}

static void
rp_game_reporter_init (RpGameReporter *self)
{
  self->shown_problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
watch (RpGameReporter *self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

RpGameReporter *
rp_game_reporter_new (GtkWidget *window, AdwToastOverlay *toasts, RpGameSession *session)
{
  RpGameReporter *self = g_object_new (RP_TYPE_GAME_REPORTER, NULL);
  g_autoptr (GAppLaunchContext) context = rp_widget_dup_launch_context (window);

  self->window = window;
  self->toasts = toasts;
  self->game = rp_game_session_get_game (session);

  watch (self, self->game, "notify::playback-state", G_CALLBACK (playback_state_changed_cb));
  watch (self, self->game, "notify::incomplete", G_CALLBACK (incomplete_changed_cb));
  watch (self, self->game, "notify::fault", G_CALLBACK (fault_changed_cb));
  watch (self, self->game, "saved", G_CALLBACK (saved_cb));
  watch (self, self->game, "problem", G_CALLBACK (problem_cb));
  watch (self, session, "launch-failed", G_CALLBACK (launch_failed_cb));
  watch (self, window, "map", G_CALLBACK (window_mapped_cb));
  watch (self, window, "notify::is-active", G_CALLBACK (connect_to_game));
  rp_game_session_allow_launch (session, context);

  return self;
}
