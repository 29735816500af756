#include "app/video/rp-video-choices.h"

#include "app/video/rp-layouts.h"
#include "library/browse/rp-levels.h"

/* Each is kept as it is typed, under "render-NAME". */
static const char *const text_options[] = {
  "source",   "format", "size",    "fps",      "quality",     "supersample", "tail",
  "max-size", "speed",  "fade-in", "fade-out", "song-volume", "hit-volume",  "keyboard-volume"
};

RpSceneParts
rp_video_choices_get_hidden (GSettings *settings)
{
  RpSceneParts hidden = 0;

  for (guint i = 0; rp_scene_part_names[i] != NULL; i++)
    {
      g_autofree char *key = g_strconcat ("show-", rp_scene_part_names[i], NULL);

      hidden |= g_settings_get_boolean (settings, key) ? 0 : 1 << i;
    }

  return hidden;
}

RpSounds
rp_video_choices_get_sounds (GSettings *settings)
{
  return (g_settings_get_boolean (settings, "hear-song") ? RP_SOUND_SONG : 0)
         | (g_settings_get_boolean (settings, "hear-hits") ? RP_SOUND_HITS : 0)
         | (g_settings_get_boolean (settings, "hear-keyboard") ? RP_SOUND_MICROPHONE : 0);
}

RpRenderOptions
rp_video_choices_get_render (GSettings *settings)
{
  RpRenderOptions options = rp_default_render_options;

  /* A text that makes no sense leaves the default. */
  for (guint i = 0; i < G_N_ELEMENTS (text_options); i++)
    {
      g_autofree char *key = g_strconcat ("render-", text_options[i], NULL);
      g_autofree char *text = g_settings_get_string (settings, key);

      rp_render_options_set (&options, text_options[i], text, NULL);
    }

  options.video.has_alpha = g_settings_get_boolean (settings, "render-overlay");
  options.video.cpu_only = !g_settings_get_boolean (settings, "use-graphics-card");
  options.is_deterministic = g_settings_get_boolean (settings, "use-deterministic-clock");
  options.hidden = rp_video_choices_get_hidden (settings);
  options.layout = rp_layouts_get_chosen (settings);
  options.sounds = (g_settings_get_boolean (settings, "render-song") ? RP_SOUND_SONG : 0)
                   | (g_settings_get_boolean (settings, "render-hit-sounds") ? RP_SOUND_HITS : 0);
  return options;
}

void
rp_video_choices_set_render (GSettings *settings, const RpRenderOptions *options)
{
  for (guint i = 0; i < G_N_ELEMENTS (text_options); i++)
    {
      g_autofree char *key = g_strconcat ("render-", text_options[i], NULL);
      g_autofree char *text = rp_render_options_dup (options, text_options[i]);

      g_settings_set_string (settings, key, text);
    }

  g_settings_set_boolean (settings, "render-overlay", options->video.has_alpha);
  g_settings_set_boolean (settings, "render-song", (options->sounds & RP_SOUND_SONG) != 0);
  g_settings_set_boolean (settings, "render-hit-sounds", (options->sounds & RP_SOUND_HITS) != 0);
}

void
rp_video_choices_get_song (GSettings *settings, const RpAnalysis *analysis, RpMix *mix)
{
  g_autofree char *path = NULL;
  gint64 level, group, stored_level;
  double offset;

  rp_analysis_identify (analysis, &level, &group);
  g_settings_get (settings, "render-other-song", "(x^ayd)", &stored_level, &path, &offset);
  if (stored_level == level && (*path == '\0' || g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    {
      mix->song = *path != '\0' ? g_intern_string (path) : NULL;
      mix->song_offset = offset;
    }
}

void
rp_video_choices_set_song (GSettings *settings, const RpAnalysis *analysis, const RpMix *mix)
{
  RpMix stored = RP_PLAIN_MIX;
  gint64 level, group;

  rp_analysis_identify (analysis, &level, &group);
  rp_video_choices_get_song (settings, analysis, &stored);
  if (stored.song != mix->song || stored.song_offset != mix->song_offset)
    g_settings_set (settings, "render-other-song", "(x^ayd)", level,
                    mix->song != NULL ? mix->song : "", mix->song_offset);
}

char *
rp_video_choices_dup_folder (GSettings *settings)
{
  const char *videos = g_get_user_special_dir (G_USER_DIRECTORY_VIDEOS);
  g_autofree char *folder = rp_settings_dup_path (settings, "video-folder");

  if (folder != NULL && *folder != '\0')
    return g_steal_pointer (&folder);

  return g_build_filename (videos != NULL ? videos : g_get_home_dir (), "Reprise", NULL);
}
