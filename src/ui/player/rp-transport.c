#include "ui/player/rp-transport.h"

#include <glib/gi18n.h>

#include "app/video/rp-video-choices.h"
#include "app/video/rp-watch.h"
#include "model/analysis/rp-describe.h"
#include "render/sound/rp-speaker.h"
#include "ui/common/rp-ui-util.h"

#define FRAME_SECONDS (1 / 60.0)

struct _RpTransport
{
  AdwBin parent_instance;

  GtkButton *play_button;
  GtkMenuButton *speed_button;
  GMenu *speed_section;

  GSimpleActionGroup *actions;
  RpOpenedRun *run;
  RpPlayhead *playhead;
  RpPreview *preview;
  GSettings *settings;
  GCancellable *loading;    /* from the first press of Play on */
  RpSoundtrack *soundtrack; /* these two are NULL until that is done */
  RpSpeaker *speaker;
  const char *problem;
  double speed;
  gboolean loops;
  gboolean is_moving_playhead;
  guint tick; /* while it plays, or waits to */
};

G_DEFINE_FINAL_TYPE (RpTransport, rp_transport, ADW_TYPE_BIN)

static const double speeds[] = { 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2 };

static RpTimeRange
get_loop (RpTransport *self)
{
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  RpTimeRange selection = rp_playhead_get_selection (self->playhead);

  return selection.end > selection.start ? selection : (RpTimeRange){ series->start, series->end };
}

/* Starts the sound at the playhead. Any change of speed, loop or place starts it again. */
static void
restart (RpTransport *self)
{
  RpPlayRange range = { .start = rp_playhead_get_time (self->playhead),
                        .speed = self->speed,
                        .loop_end = INFINITY };

  if (self->tick == 0 || self->speaker == NULL || self->is_moving_playhead)
    return;

  range.sounds = rp_video_choices_get_sounds (self->settings);
  if (self->loops)
    {
      range.loop_start = get_loop (self).start;
      range.loop_end = get_loop (self).end;
      if (range.start < range.loop_start || range.start >= range.loop_end)
        range.start = range.loop_start;
    }

  rp_speaker_play (self->speaker, &range);
}

static void
setting_changed_cb (RpTransport *self, const char *key)
{
  if (g_str_has_prefix (key, "hear-"))
    restart (self);
}

static void
show_state (RpTransport *self)
{
  gtk_button_set_icon_name (self->play_button, self->tick != 0 ? "media-playback-pause-symbolic"
                                                               : "media-playback-start-symbolic");
  rp_widget_set_description (GTK_WIDGET (self->play_button),
                             self->tick != 0 ? _ ("Pause (Space)") : _ ("Play (Space)"));
}

static void
pause_playing (RpTransport *self)
{
  if (self->tick == 0)
    return;

  gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  if (self->speaker != NULL)
    rp_speaker_stop (self->speaker);
  show_state (self);
}

static void
show_notes (RpTransport *self)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  g_strv_builder_addv (notes, (const char **) self->soundtrack->notes);
  if (self->soundtrack->failure != NULL)
    g_strv_builder_add (notes, self->soundtrack->failure->message);
  if (self->problem != NULL)
    g_strv_builder_add (notes, self->problem);
  rp_preview_take_sound_notes (self->preview, g_strv_builder_end (notes));
}

static void
loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpSoundtrack *soundtrack = rp_watch_load_sound_finish (result, NULL);
  RpTransport *self = data;

  if (soundtrack == NULL)
    return;

  self->soundtrack = soundtrack;
  self->speaker = rp_speaker_new (soundtrack);
  restart (self);
  show_notes (self);
}

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RpTransport *self = RP_TRANSPORT (widget);
  double time;

  /* Most runs are only looked at, so the song is not decoded before it is wanted. */
  if (self->loading == NULL && rp_preview_get_scene (self->preview) != NULL)
    rp_watch_load_sound_async (self->run, rp_preview_get_scene (self->preview),
                               rp_cancellable_renew (&self->loading), loaded_cb, self);
  if (self->speaker == NULL)
    return G_SOURCE_CONTINUE;

  time = rp_speaker_get_time (self->speaker);
  self->is_moving_playhead = TRUE;
  rp_playhead_follow (self->playhead, time);
  self->is_moving_playhead = FALSE;

  if (self->problem != rp_speaker_get_problem (self->speaker))
    {
      self->problem = rp_speaker_get_problem (self->speaker);
      show_notes (self);
    }

  if (!self->loops && time >= rp_playhead_get_series (self->playhead)->end)
    pause_playing (self);
  return G_SOURCE_CONTINUE;
}

/* A page opens on the first hit. Playing from there includes the time before that hit. */
static void
play_activated (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  RpTransport *self = data;
  const RpSeries *series = rp_playhead_get_series (self->playhead);
  double time = rp_playhead_get_time (self->playhead);

  if (self->tick != 0)
    {
      pause_playing (self);
      return;
    }

  if (time >= series->end || time == series->times[0])
    rp_playhead_follow (self->playhead, series->start);

  self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), tick_cb, NULL, NULL);
  show_state (self);
  restart (self);
}

static void
pause_activated (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pause_playing (self);
}

static void
frame_activated (GSimpleAction *action, GVariant *n_frames, gpointer data)
{
  RpTransport *self = data;

  pause_playing (self);
  rp_playhead_follow (self->playhead,
                      rp_playhead_get_time (self->playhead)
                        + g_variant_get_int32 (n_frames) * FRAME_SECONDS
                            * rp_series_get_rate (rp_playhead_get_series (self->playhead)));
}

static void
faster_activated (GSimpleAction *action, GVariant *n_steps, gpointer data)
{
  RpTransport *self = data;
  int step = (int) rp_times_bisect (speeds, G_N_ELEMENTS (speeds), self->speed)
             + g_variant_get_int32 (n_steps);

  g_action_group_change_action_state (
    G_ACTION_GROUP (self->actions), "speed",
    g_variant_new_double (speeds[CLAMP (step, 0, (int) G_N_ELEMENTS (speeds) - 1)]));
}

static void
change_speed (GSimpleAction *action, GVariant *speed, gpointer data)
{
  RpTransport *self = data;
  g_autofree char *label = rp_describe_rate (g_variant_get_double (speed));

  self->speed = g_variant_get_double (speed);
  g_simple_action_set_state (action, speed);
  gtk_menu_button_set_label (self->speed_button, label);
  if (self->playhead != NULL)
    restart (self);
}

static void
change_loop (GSimpleAction *action, GVariant *loops, gpointer data)
{
  RpTransport *self = data;

  self->loops = g_variant_get_boolean (loops);
  g_simple_action_set_state (action, loops);
  restart (self);
}

static void
selection_changed_cb (RpTransport *self)
{
  if (self->loops)
    restart (self);
}

static void
rp_transport_unmap (GtkWidget *widget)
{
  pause_playing (RP_TRANSPORT (widget));

  GTK_WIDGET_CLASS (rp_transport_parent_class)->unmap (widget);
}

static void
rp_transport_dispose (GObject *object)
{
  RpTransport *self = RP_TRANSPORT (object);

  rp_cancellable_clear (&self->loading);
  g_clear_object (&self->actions);
  g_clear_object (&self->playhead);
  g_clear_object (&self->preview);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->speaker, rp_speaker_free);
  g_clear_pointer (&self->soundtrack, rp_soundtrack_unref);
  g_clear_pointer (&self->run, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_transport_parent_class)->dispose (object);
}

static void
rp_transport_class_init (RpTransportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_transport_dispose;
  widget_class->unmap = rp_transport_unmap;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("player/rp-transport.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpTransport, play_button);
  gtk_widget_class_bind_template_child (widget_class, RpTransport, speed_button);
  gtk_widget_class_bind_template_child (widget_class, RpTransport, speed_section);
}

static void
rp_transport_init (RpTransport *self)
{
  static const GActionEntry actions[] = {
    { .name = "play", .activate = play_activated },
    { .name = "pause", .activate = pause_activated },
    { .name = "frame", .activate = frame_activated, .parameter_type = "i" },
    { .name = "faster", .activate = faster_activated, .parameter_type = "i" },
    { .name = "speed", .parameter_type = "d", .state = "1.0", .change_state = change_speed },
    { .name = "loop", .state = "false", .change_state = change_loop },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "speed",
                                      g_variant_new_double (1));
  show_state (self);

  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    {
      g_autofree char *label = rp_describe_rate (speeds[i]);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "watch.speed", "d", speeds[i]);
      g_menu_append_item (self->speed_section, item);
    }
}

void
rp_transport_set_run (RpTransport *self, RpOpenedRun *run, RpPlayhead *playhead, RpPreview *preview)
{
  self->run = rp_opened_run_ref (run);
  self->playhead = g_object_ref (playhead);
  self->preview = g_object_ref (preview);
  self->settings = rp_settings_dup ();

  g_signal_connect_object (playhead, "notify::time", G_CALLBACK (restart), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playhead, "notify::selection", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (setting_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

void
rp_transport_take_over (RpTransport *self, RpTransport *previous)
{
  GActionGroup *actions = G_ACTION_GROUP (self->actions);

  g_action_group_change_action_state (actions, "speed", g_variant_new_double (previous->speed));
  g_action_group_change_action_state (actions, "loop", g_variant_new_boolean (previous->loops));
  if (previous->tick != 0
      && rp_playhead_get_time (self->playhead) < rp_playhead_get_series (self->playhead)->end)
    g_action_group_activate_action (actions, "play", NULL);
}

GActionGroup *
rp_transport_get_actions (RpTransport *self)
{
  return G_ACTION_GROUP (self->actions);
}
