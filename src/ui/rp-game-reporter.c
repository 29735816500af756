#include "ui/rp-game-reporter.h"

#include <glib/gi18n.h>

#include "shared/rp-catalog.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

/* A game that is running finds the link well within this. */
#define LAUNCH_DELAY_MS 1000

struct _RpGameReporter
{
  GObject parent_instance;

  GtkWidget *window;
  AdwToastOverlay *toasts;
  RpGame *game;

  GHashTable *shown_problems;
  AdwToast *saved_toast;
  RpGamePlayback *reported; /* the latest whose end has been told */
  guint warned_generation;  /* of the link */
  AdwToast *fault_toast;
  gboolean has_told_fault;
  guint launch_source;
};

G_DEFINE_FINAL_TYPE (RpGameReporter, rp_game_reporter, G_TYPE_OBJECT)

void
rp_launch_game (GtkWidget *asker)
{
  g_autoptr (GAppLaunchContext) context = rp_widget_dup_launch_context (asker);

  if (!g_app_info_launch_default_for_uri (RP_GAME_LAUNCH_URI, context, NULL))
    rp_show_error (asker, _ ("Could Not Start Steam"),
                   _ ("Start the game yourself, with the launch option from the preferences."));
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
  const RpPlaybackResult *ending = rp_game_playback_get_result (playback, &error);
  const RpVerification *verification = rp_game_playback_get_verification (playback);
  g_autofree char *text = NULL;

  if (verification != NULL)
    {
      gtk_widget_activate_action (self->window, "win.open-trace", "(^ay^ays)",
                                  verification->actual_path, verification->expected_path,
                                  verification->problem != NULL ? verification->problem : "");
      return;
    }

  if (ending == NULL && !rp_error_is_cancelled (error))
    rp_show_error (self->window, _ ("Could Not Play the Run"), error->message);
  if (ending == NULL)
    return;

  text = ending->n_overridden == 0
           ? g_strdup (_ ("Playback finished"))
           : g_strdup_printf (
             ngettext ("Playback finished; the game would have judged %u hit otherwise",
                       "Playback finished; the game would have judged %u hits otherwise",
                       ending->n_overridden),
             ending->n_overridden);
  rp_toast (self->window, text);
}

static void
launch_cb (gpointer data)
{
  RpGameReporter *self = data;

  self->launch_source = 0;
  rp_launch_game (self->window);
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
warn_of_missing_features (RpGameReporter *self)
{
  RpGameLink *link = rp_game_get_link (self->game);
  const RpHookStatus *status = link != NULL ? rp_game_link_get_status (link) : NULL;

  if (link == NULL)
    self->warned_generation = 0;
  if (status == NULL || status->features == RP_ALL_FEATURES
      || (status->features == 0 && !status->is_hopeless)
      || self->warned_generation == rp_game_link_get_generation (link))
    return;

  self->warned_generation = rp_game_link_get_generation (link);
  point_to_preferences (self, _ ("The hook does not fully work with this game build"));
}

static void
warn_of_fault (RpGameReporter *self)
{
  gboolean is_off = rp_game_get_fault (self->game) != NULL;

  if (is_off && !self->has_told_fault)
    g_set_weak_pointer (&self->fault_toast,
                        point_to_preferences (self, _ ("The hook is off because the game died")));
  else if (!is_off && self->has_told_fault && self->fault_toast != NULL)
    adw_toast_dismiss (self->fault_toast);

  self->has_told_fault = is_off;
}

static void
changed_cb (RpGameReporter *self)
{
  RpGamePlayback *playback = rp_game_get_playback (self->game);

  warn_of_missing_features (self);
  warn_of_fault (self);

  g_clear_handle_id (&self->launch_source, g_source_remove);
  if (rp_game_is_awaited (self->game))
    self->launch_source = g_timeout_add_once (LAUNCH_DELAY_MS, launch_cb, self);
  else if (playback != NULL && rp_game_playback_get_state (playback) == RP_PLAYBACK_ENDED
           && g_set_weak_pointer (&self->reported, playback))
    report_end (self, playback);
}

static void
settings_changed_cb (RpGameReporter *self)
{
  g_autoptr (GError) error = NULL;

  if (!rp_game_settings_save (rp_game_get_settings (self->game), &error))
    rp_show_error (self->window, _ ("Could Not Save the Preferences"), error->message);
}

/* A failure to connect is not shown: most players of a fresh install have no hook yet. */
static void
window_mapped_cb (RpGameReporter *self)
{
  g_autoptr (GError) error = NULL;

  if (rp_game_settings_check (rp_game_get_settings (self->game), &error))
    rp_game_connect (self->game, NULL);
  else
    rp_show_error (self->window, _ ("Could Not Read the Preferences"), error->message);
}

static void
rp_game_reporter_finalize (GObject *object)
{
  RpGameReporter *self = RP_GAME_REPORTER (object);

  g_clear_handle_id (&self->launch_source, g_source_remove);
  g_clear_weak_pointer (&self->saved_toast);
  g_clear_weak_pointer (&self->fault_toast);
  g_clear_weak_pointer (&self->reported);
  g_hash_table_unref (self->shown_problems);
  g_object_unref (self->game);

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

RpGameReporter *
rp_game_reporter_new (GtkWidget *window, AdwToastOverlay *toasts)
{
  RpGameReporter *self = g_object_new (RP_TYPE_GAME_REPORTER, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (RpGameSettings) settings = rp_game_settings_load (&error);

  if (settings == NULL)
    settings = rp_game_settings_new_unread (error);

  self->window = window;
  self->toasts = toasts;
  self->game = rp_game_new (settings, NULL);

  g_signal_connect_object (self->game, "changed", G_CALLBACK (changed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->game, "saved", G_CALLBACK (saved_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->game, "problem", G_CALLBACK (problem_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "notify", G_CALLBACK (settings_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "map", G_CALLBACK (window_mapped_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  return self;
}

RpGame *
rp_game_reporter_get_game (RpGameReporter *self)
{
  return self->game;
}
