#include "ui/run/rp-game-button.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpGameButton
{
  AdwBin parent_instance;

  GtkWidget *play_button;
  GtkWidget *stop_button;
  AdwButtonContent *stop_content;

  RpGame *game;
  RpOpenedRun *opened;
  RpPlayhead *playhead;
};

G_DEFINE_FINAL_TYPE (RpGameButton, rp_game_button, ADW_TYPE_BIN)

static void
state_changed_cb (RpGameButton *self)
{
  const char *const labels[] = {
    [RP_PLAYBACK_PREPARING] = _ ("Preparing…"), [RP_PLAYBACK_WAITING] = _ ("Waiting for Game…"),
    [RP_PLAYBACK_LOADING] = _ ("Loading…"),     [RP_PLAYBACK_PLAYING] = _ ("Stop"),
    [RP_PLAYBACK_COMPARING] = _ ("Comparing…"), [RP_PLAYBACK_ENDED] = _ ("Unload"),
  };
  RpPlaybackState state;

  g_object_get (self->game, "playback-state", &state, NULL);
  adw_button_content_set_label (self->stop_content, labels[state]);
}

static void
progress_cb (RpGameButton *self, double song_time)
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
  RpGameButton *self = RP_GAME_BUTTON (widget);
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
  RpGamePlayback *playback = rp_game_get_playback (RP_GAME_BUTTON (widget)->game);

  if (playback != NULL)
    rp_game_playback_stop (playback);
}

static void
rp_game_button_dispose (GObject *object)
{
  RpGameButton *self = RP_GAME_BUTTON (object);

  g_clear_object (&self->game);
  g_clear_object (&self->playhead);
  g_clear_pointer (&self->opened, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_game_button_parent_class)->dispose (object);
}

static void
rp_game_button_class_init (RpGameButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_game_button_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RP_RESOURCE ("run/rp-game-button.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpGameButton, play_button);
  gtk_widget_class_bind_template_child (widget_class, RpGameButton, stop_button);
  gtk_widget_class_bind_template_child (widget_class, RpGameButton, stop_content);

  gtk_widget_class_install_action (widget_class, "game.play", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.play-from-playhead", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.play-in-editor", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.play-in-editor-from-playhead", NULL,
                                   play_action);
  gtk_widget_class_install_action (widget_class, "game.verify", NULL, play_action);
  gtk_widget_class_install_action (widget_class, "game.stop", NULL, stop_action);
}

static void
rp_game_button_init (RpGameButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rp_split_button_name_arrow (self->play_button);
}

void
rp_game_button_set_run (RpGameButton *self, RpGame *game, RpOpenedRun *opened, RpPlayhead *playhead)
{
  gboolean has_editor = !opened->analysis->run->meta.is_official;

  self->game = g_object_ref (game);
  self->opened = rp_opened_run_ref (opened);
  self->playhead = g_object_ref (playhead);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.play-in-editor", has_editor);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "game.play-in-editor-from-playhead",
                                 has_editor);
  g_object_bind_property (game, "playback-active", self->stop_button, "visible",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (game, "notify::playback-state", G_CALLBACK (state_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (game, "progress", G_CALLBACK (progress_cb), self, G_CONNECT_SWAPPED);
  state_changed_cb (self);
}
