#include "ui/video/rp-render-preview.h"

#include <glib/gi18n.h>

#include "app/video/rp-viewer.h"
#include "app/video/rp-watch.h"
#include "model/analysis/rp-describe.h"
#include "render/sound/rp-speaker.h"
#include "render/video/rp-render.h"
#include "ui/common/rp-ui-util.h"

/* Of the picture that is drawn, in the window's units. */
#define LONGER_SIDE 640

struct _RpRenderPreview
{
  AdwBin parent_instance;

  GtkAspectFrame *frame;
  GtkPicture *picture;
  GtkWidget *controls;
  GtkButton *play_button;
  GtkAdjustment *position; /* in seconds of the video */
  GtkLabel *clock;
  GtkLabel *summary;
  GtkLabel *remark;

  RpRenderOptions options;
  RpOpenedRun *run;
  RpScene *scene;
  RpVideoComposerPlan plan; /* its series is NULL while there is nothing to show */
  RpViewer *viewer;
  GCancellable *loading;

  /* While it plays. */
  guint tick;
  gboolean is_following; /* the position is being set from the speaker's time */
  GCancellable *loading_sound;
  RpSpeaker *speaker; /* NULL until the sound is loaded */
};

G_DEFINE_FINAL_TYPE (RpRenderPreview, rp_render_preview, ADW_TYPE_BIN)

/* Chart seconds for each second of the video. */
static double
get_pace (RpRenderPreview *self)
{
  return self->scene->rate * self->options.speed;
}

static double
get_end (RpRenderPreview *self)
{
  return self->plan.start + gtk_adjustment_get_upper (self->position) * get_pace (self);
}

double
rp_render_preview_get_time (RpRenderPreview *self)
{
  double frame_length;

  if (self->plan.series == NULL)
    return NAN;

  frame_length = rp_video_plan_get_frame_length (&self->plan, &self->options);
  return self->plan.start
         + frame_length
             * floor (gtk_adjustment_get_value (self->position) * get_pace (self) / frame_length);
}

static void
show_frame (RpRenderPreview *self)
{
  const RpVideoSpec *video = &self->plan.video;
  const RpFades fades = rp_video_spec_get_fades (video);
  double seconds = gtk_adjustment_get_value (self->position);
  double scale = fmin ((double) LONGER_SIDE * gtk_widget_get_scale_factor (GTK_WIDGET (self))
                         / MAX (video->width, video->height),
                       1);

  rp_viewer_ask (self->viewer, &(RpViewerView){ .scene = self->scene,
                                                .time = rp_render_preview_get_time (self),
                                                .width = (int) ceil (video->width * scale),
                                                .height = (int) ceil (video->height * scale),
                                                .layout = self->options.layout });
  gtk_widget_set_opacity (GTK_WIDGET (self->picture), rp_fades_get_share (&fades, seconds));
  rp_label_take_text (self->clock, rp_describe_time (seconds, 1));
}

static void
drawn_cb (const RpViewerView *view, GBytes *pixels, GStrv notes, gpointer data)
{
  RpRenderPreview *self = data;
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (
    view->width, view->height, GDK_MEMORY_DEFAULT, pixels, sizeof (guint32) * view->width);

  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (texture));
}

static void
play_from_position (RpRenderPreview *self)
{
  if (self->speaker != NULL)
    rp_speaker_play (self->speaker,
                     &(RpPlayRange){ rp_render_options_get_sounds (&self->options),
                                     rp_render_preview_get_time (self), self->options.speed,
                                     self->plan.start, get_end (self),
                                     rp_video_spec_get_fades (&self->plan.video) });
}

static void
position_changed_cb (RpRenderPreview *self)
{
  if (self->plan.series == NULL)
    return;

  show_frame (self);
  if (!self->is_following)
    play_from_position (self);
}

static gboolean
tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RpRenderPreview *self = RP_RENDER_PREVIEW (widget);

  if (self->speaker == NULL)
    return G_SOURCE_CONTINUE;

  self->is_following = TRUE;
  gtk_adjustment_set_value (self->position, (rp_speaker_get_time (self->speaker) - self->plan.start)
                                              / get_pace (self));
  self->is_following = FALSE;
  return G_SOURCE_CONTINUE;
}

static void
sound_loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (RpSoundtrack) soundtrack = rp_watch_load_sound_finish (result, NULL);
  RpRenderPreview *self = data;

  if (soundtrack == NULL)
    return;

  if (soundtrack->failure != NULL)
    rp_label_take_optional_text (self->remark, g_strdup (soundtrack->failure->message));
  g_clear_pointer (&self->speaker, rp_speaker_free);
  self->speaker = rp_speaker_new (soundtrack);
  play_from_position (self);
}

static void
load_sound (RpRenderPreview *self)
{
  rp_watch_load_mix_async (self->run, self->scene, rp_render_options_get_sounds (&self->options),
                           &self->options.mix, get_end (self),
                           rp_cancellable_renew (&self->loading_sound), sound_loaded_cb, self);
}

static void
stop (RpRenderPreview *self)
{
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
  rp_cancellable_clear (&self->loading_sound);
  g_clear_pointer (&self->speaker, rp_speaker_free);
}

static void
show_play_button (RpRenderPreview *self)
{
  gtk_button_set_icon_name (self->play_button, self->tick != 0 ? "media-playback-pause-symbolic"
                                                               : "media-playback-start-symbolic");
  rp_widget_set_description (GTK_WIDGET (self->play_button),
                             self->tick != 0 ? _ ("Pause") : _ ("Play"));
}

static void
play_cb (RpRenderPreview *self)
{
  if (self->tick != 0)
    stop (self);
  else
    {
      self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), tick_cb, NULL, NULL);
      load_sound (self);
    }

  show_play_button (self);
}

static char *
dup_summary (const RpVideoSpec *video)
{
  double fps = (double) video->fps_n / video->fps_d;
  g_autofree char *length = rp_describe_time ((double) video->n_pictures / fps, 1);
  g_autofree char *limit = g_format_size (video->max_size);

  /* Translators: a video's length, width, height and frame rate, and a size such as "10 MB". */
  return video->max_size > 0 ? g_strdup_printf (_ ("%s · up to %d×%d · %.4g fps · at most %s"),
                                                length, video->width, video->height, fps, limit)
                             /* Translators: a video's length, width, height and frame rate. */
                             : g_strdup_printf (_ ("%s · %d×%d · %.4g fps"), length, video->width,
                                                video->height, fps);
}

static const char *
get_remark (const RpRenderOptions *options)
{
  if (options->video.has_alpha)
    return _ ("The file will have only what lies over the level.");

  return options->source != RP_SOURCE_PREVIEW
           ? _ ("This is Reprise’s drawing. The video will have the game’s.")
           : "";
}

static void
refuse (RpRenderPreview *self, const GError *error)
{
  self->plan.series = NULL;
  stop (self);
  show_play_button (self);
  gtk_widget_set_sensitive (self->controls, FALSE);
  gtk_label_set_text (self->summary, "");
  rp_label_take_optional_text (self->remark, g_strdup (error->message));
}

/* It starts out in the middle, as the first frame is often black. */
static void
follow_options (RpRenderPreview *self)
{
  const RpVideoSpec *video = &self->plan.video;
  double earlier_length = gtk_adjustment_get_upper (self->position), length;
  double share =
    earlier_length > 0 ? gtk_adjustment_get_value (self->position) / earlier_length : 0.5;
  g_autoptr (GError) error = NULL;

  if (!rp_render_plan (self->scene->series, NULL, &self->options, &self->plan, &error))
    {
      refuse (self, error);
      return;
    }

  length = (double) (video->n_pictures - 1) * video->fps_d / video->fps_n;
  gtk_adjustment_configure (self->position, share * length, 0, length,
                            (double) video->fps_d / video->fps_n, 1, 0);
  gtk_aspect_frame_set_ratio (self->frame, (float) video->width / (float) video->height);
  gtk_widget_set_sensitive (self->controls, TRUE);
  rp_label_take_text (self->summary, dup_summary (video));
  rp_label_take_optional_text (self->remark, g_strdup (get_remark (&self->options)));

  position_changed_cb (self);
  if (self->tick != 0)
    load_sound (self);
}

static void
scene_loaded_cb (GObject *object, GAsyncResult *result, gpointer data)
{
  RpScene *scene = rp_watch_load_scene_finish (result, NULL);
  RpRenderPreview *self = data;

  if (scene == NULL)
    return;

  g_clear_pointer (&self->scene, rp_scene_unref);
  self->scene = scene;
  follow_options (self);
}

static void
load_scene (RpRenderPreview *self)
{
  rp_watch_load_scene_async (self->run, self->scene != NULL ? self->scene->series : NULL,
                             self->options.hidden, rp_cancellable_renew (&self->loading),
                             scene_loaded_cb, self);
}

void
rp_render_preview_set_options (RpRenderPreview *self, const RpRenderOptions *options)
{
  gboolean needs_scene = options->hidden != self->options.hidden;

  self->options = *options;
  if (needs_scene && self->run != NULL)
    load_scene (self);
  if (self->scene != NULL)
    follow_options (self);
}

void
rp_render_preview_set_run (RpRenderPreview *self, RpOpenedRun *run)
{
  self->run = rp_opened_run_ref (run);
  load_scene (self);
}

static void
run_loaded_cb (GObject *object, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpOpenedRun) run = rp_watch_load_run_finish (result, &error);

  if (run != NULL)
    rp_render_preview_set_run (self, run);
  else if (!rp_error_is_cancelled (error))
    refuse (self, error);
}

void
rp_render_preview_load_run (RpRenderPreview *self, const char *path)
{
  rp_watch_load_run_async (path, rp_cancellable_renew (&self->loading), run_loaded_cb, self);
}

static void
rp_render_preview_dispose (GObject *object)
{
  RpRenderPreview *self = RP_RENDER_PREVIEW (object);

  self->plan.series = NULL;
  stop (self);
  rp_cancellable_clear (&self->loading);
  g_clear_pointer (&self->viewer, rp_viewer_free);
  g_clear_pointer (&self->scene, rp_scene_unref);
  g_clear_pointer (&self->run, rp_opened_run_unref);

  G_OBJECT_CLASS (rp_render_preview_parent_class)->dispose (object);
}

static void
rp_render_preview_class_init (RpRenderPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_render_preview_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-render-preview.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, frame);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, picture);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, controls);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, play_button);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, position);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, clock);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, summary);
  gtk_widget_class_bind_template_child (widget_class, RpRenderPreview, remark);
  gtk_widget_class_bind_template_callback (widget_class, play_cb);
  gtk_widget_class_bind_template_callback (widget_class, position_changed_cb);
}

static void
rp_render_preview_init (RpRenderPreview *self)
{
  self->options = rp_default_render_options;
  self->viewer = rp_viewer_new (drawn_cb, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  show_play_button (self);
}
