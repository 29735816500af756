#include "ui/video/rp-sound-group.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpSoundGroup
{
  AdwPreferencesGroup parent_instance;

  AdwPreferencesRow *song_row;
  GtkSwitch *song;
  GtkAdjustment *song_volume; /* the volumes are in percent */
  AdwActionRow *file_row;
  GtkWidget *forget_button;
  GtkWidget *offset_row;
  GtkSpinButton *offset; /* in milliseconds */
  GtkWidget *hit_sounds_row;
  GtkSwitch *hit_sounds;
  GtkAdjustment *hit_volume;
  GtkWidget *keyboard_row;
  GtkSwitch *keyboard_audio;
  GtkAdjustment *keyboard_volume;

  char *usual_song;       /* the name of the chart's, or why there is none; NULL without a run */
  const char *other_song; /* as in RpMix */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (RpSoundGroup, rp_sound_group, ADW_TYPE_PREFERENCES_GROUP)

static void
changed_cb (RpSoundGroup *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
set_other_song (GtkWidget *widget, const char *path)
{
  RpSoundGroup *self = RP_SOUND_GROUP (widget);
  g_autofree char *name =
    path != NULL ? g_filename_display_basename (path) : g_strdup (self->usual_song);

  self->other_song = g_intern_string (path);
  adw_action_row_set_subtitle (self->file_row, name != NULL ? name : "");
  gtk_widget_set_visible (self->forget_button, path != NULL);
  changed_cb (self);
}

static void
choose_cb (GtkWidget *widget)
{
  rp_choose_file (widget,
                  &(RpFileRequest){ .mode = RP_CHOOSE_FILE,
                                    .title = _ ("Choose the Song"),
                                    .filter_name = _ ("Songs"),
                                    .suffixes = { "ogg", "mp3", "wav", "flac" } },
                  set_other_song);
}

static void
forget_cb (GtkWidget *widget)
{
  set_other_song (widget, NULL);
}

void
rp_sound_group_fill (RpSoundGroup *self, const RpRenderOptions *options, const RpOpenedRun *run)
{
  g_autofree char *path =
    run != NULL ? rp_soundtrack_find_song (run->analysis->chart, run->chart_path, &self->usual_song)
                : NULL;

  if (path != NULL)
    self->usual_song = g_filename_display_basename (path);
  set_other_song (GTK_WIDGET (self), options->mix.song);
  gtk_spin_button_set_value (self->offset, options->mix.song_offset * 1000);

  gtk_switch_set_active (self->song, (options->sounds & RP_SOUND_SONG) != 0);
  gtk_switch_set_active (self->hit_sounds, (options->sounds & RP_SOUND_HITS) != 0);
  gtk_adjustment_set_value (self->song_volume, options->mix.song_volume * 100);
  gtk_adjustment_set_value (self->hit_volume, options->mix.hit_volume * 100);
  gtk_adjustment_set_value (self->keyboard_volume, options->mix.microphone_volume * 100);
  gtk_widget_set_visible (self->keyboard_row,
                          run == NULL || rp_run_has_keyboard_audio (run->analysis->run));
}

void
rp_sound_group_read (RpSoundGroup *self, RpRenderOptions *options)
{
  options->sounds = (gtk_switch_get_active (self->song) ? RP_SOUND_SONG : 0)
                    | (gtk_switch_get_active (self->hit_sounds) ? RP_SOUND_HITS : 0)
                    | (gtk_switch_get_active (self->keyboard_audio) ? RP_SOUND_MICROPHONE : 0);
  options->mix = (RpMix){ gtk_adjustment_get_value (self->song_volume) / 100,
                          gtk_adjustment_get_value (self->hit_volume) / 100,
                          gtk_adjustment_get_value (self->keyboard_volume) / 100, self->other_song,
                          gtk_spin_button_get_value (self->offset) / 1000 };
}

void
rp_sound_group_follow (RpSoundGroup *self, const RpRenderOptions *options)
{
  gboolean is_preview = options->source == RP_SOURCE_PREVIEW;

  gtk_widget_set_sensitive (GTK_WIDGET (self), rp_video_spec_has_sound (&options->video));
  adw_preferences_row_set_title (self->song_row,
                                 is_preview ? _ ("So_ng") : _ ("The Game’s Sou_nd"));
  gtk_widget_set_visible (GTK_WIDGET (self->file_row), is_preview && self->usual_song != NULL);
  gtk_widget_set_visible (self->offset_row, is_preview && self->usual_song != NULL);
  gtk_widget_set_visible (self->hit_sounds_row, is_preview);
}

static void
rp_sound_group_finalize (GObject *object)
{
  g_free (RP_SOUND_GROUP (object)->usual_song);

  G_OBJECT_CLASS (rp_sound_group_parent_class)->finalize (object);
}

static void
rp_sound_group_class_init (RpSoundGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_sound_group_finalize;
  changed_signal = g_signal_new ("changed", RP_TYPE_SOUND_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-sound-group.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, song_row);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, song);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, song_volume);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, file_row);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, forget_button);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, offset_row);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, offset);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, hit_sounds_row);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, hit_sounds);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, hit_volume);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, keyboard_row);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, keyboard_audio);
  gtk_widget_class_bind_template_child (widget_class, RpSoundGroup, keyboard_volume);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_cb);
  gtk_widget_class_bind_template_callback (widget_class, forget_cb);
}

static void
rp_sound_group_init (RpSoundGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
