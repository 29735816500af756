/* Plays a page's run in the game and stops it, and has the playhead follow meanwhile. */

#include "ui/run/rp-run-page-private.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

static char *
dup_stop_label_cb (RpRunPage *self, RpPlaybackState state)
{
  const char *const labels[] = {
    [RP_PLAYBACK_PREPARING] = _ ("Preparing…"), [RP_PLAYBACK_WAITING] = _ ("Waiting for Game…"),
    [RP_PLAYBACK_LOADING] = _ ("Loading…"),     [RP_PLAYBACK_PLAYING] = _ ("Stop"),
    [RP_PLAYBACK_COMPARING] = _ ("Comparing…"), [RP_PLAYBACK_ENDED] = _ ("Unload"),
  };

  return g_strdup (labels[state]);
}

static void
progress_cb (RpRunPage *self, double song_time)
{
  const RpOpenedRun *playing = rp_game_playback_get_run (rp_game_get_playback (self->game));

  if (!rp_game_get_options (self->game)->follow || !g_str_equal (playing->id, self->opened->id))
    return;

  gtk_widget_activate_action (GTK_WIDGET (self), "watch.pause", NULL);
  rp_playhead_follow (self->playhead, song_time);
}

static void
play_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpRunPage *self = RP_RUN_PAGE (widget);
  guint hit =
    g_str_has_suffix (name, "from-playhead") ? rp_playhead_get_hit (self->playhead) : RP_NO_HIT;
  g_autoptr (GError) error = NULL;

  if (rp_game_play (self->game, self->opened,
                    (RpPlayOptions){ .from_floor = hit != RP_NO_HIT
                                                     ? self->opened->analysis->run->hits[hit].floor
                                                     : 0,
                                     .in_editor = g_str_has_prefix (name, "game.play-in-editor"),
                                     .verify = g_str_equal (name, "game.verify") },
                    &error))
    return;

  if (g_error_matches (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_FOUND)
      || g_error_matches (error, RP_GAME_ERROR, RP_GAME_ERROR_NOT_INSTALLED))
    gtk_widget_activate_action (widget, "win.preferences", NULL);
  else
    rp_show_error (widget, _ ("Could Not Play the Run"), error->message);
}

static void
stop_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpGamePlayback *playback = rp_game_get_playback (RP_RUN_PAGE (widget)->game);

  if (playback != NULL)
    rp_game_playback_stop (playback);
}

void
rp_run_page_install_game_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_bind_template_callback (widget_class, dup_stop_label_cb);

  gtk_widget_class_install_action (widget_class, "game.play", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.play-from-playhead", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.play-in-editor", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.play-in-editor-from-playhead", NULL,
                                   play_action);
  gtk_widget_class_install_action (widget_class, "game.verify", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.stop", NULL, stop_action);
}

void
rp_run_page_follow_game (RpRunPage *self)
{
  gboolean has_editor = !self->opened->analysis->run->meta.is_official;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.play-in-editor", has_editor);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.play-in-editor-from-playhead",
                                 has_editor);
  g_signal_connect_object (self->game, "progress", G_CALLBACK (progress_cb), self,
                           G_CONNECT_SWAPPED);
}
