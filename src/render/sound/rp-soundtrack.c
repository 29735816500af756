#include "render/sound/rp-soundtrack.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-describe.h"
#include "model/chart/rp-chart-files.h"
#include "model/replay/rp-audio.h"
#include "util/rp-macros.h"

/* Leaves room for the hit sounds. */
#define SONG_LOUDNESS 0.8
#define SONG_SHORTFALL_SECONDS 5

char *
rp_soundtrack_find_song (const RpChart *chart, const char *chart_path, char **reason)
{
  g_autoptr (GError) error = NULL;
  char *path = NULL;

  if (chart == NULL || chart_path == NULL || !g_path_is_absolute (chart_path))
    *reason = g_strdup (_ ("There is no song without a chart file."));
  else if (chart->song_file_name[0] == '\0')
    *reason = g_strdup (_ ("The chart names no song."));
  else if ((path = rp_chart_find_song (chart_path, chart->song_file_name, &error)) == NULL)
    *reason = error != NULL ? g_strdup_printf (_ ("The song “%s” cannot be unpacked: %s."),
                                               chart->song_file_name, error->message)
                            : g_strdup_printf (_ ("The song “%s” is not in the chart’s folder."),
                                               chart->song_file_name);

  return path;
}

/* Returns a note, or NULL. */
static char *
load_song (RpSoundtrack *self, const RpScene *scene, const char *chart_path, const RpMix *mix,
           double end, GCancellable *cancellable)
{
  const RpSeries *series = scene->series;
  g_autofree char *length = NULL;
  char *note = NULL;
  g_autofree char *path = mix->song != NULL
                            ? g_strdup (mix->song)
                            : rp_soundtrack_find_song (scene->chart, chart_path, &note);
  double start = (scene->chart != NULL ? scene->chart->clock_lead : 0) + mix->song_offset;
  double volume = scene->chart != NULL ? CLAMP (scene->song_volume, 0, 4) : 1;
  double seconds, last_hit;

  if (path == NULL)
    return note;

  self->song =
    (RpRecordedSound){ rp_pcm_decode (path, fmax (end - start, 1), cancellable, &self->failure),
                       start, 1, (float) (volume * mix->song_volume * SONG_LOUDNESS) };
  if (self->song.pcm == NULL)
    {
      g_autofree char *name = mix->song != NULL ? g_filename_display_basename (path)
                                                : g_strdup (scene->chart->song_file_name);

      g_prefix_error (&self->failure, _ ("The song “%s” cannot be decoded: "), name);
      return NULL;
    }

  if (self->song.pcm->first_damage > 0)
    {
      length = rp_describe_time (self->song.pcm->first_damage, 1);
      return g_strdup_printf (_ ("The song’s file is damaged at %s; what was lost is silent."),
                              length);
    }

  seconds = (double) self->song.pcm->n_frames / self->song.pcm->rate;
  last_hit = scene->planets != NULL ? scene->planets->times[scene->planets->n_landings - 1]
             : series->n_points > 0 ? series->times[series->n_points - 1]
                                    : 0;
  if (self->song.start + seconds + SONG_SHORTFALL_SECONDS > fmin (end, last_hit))
    return NULL;

  length = rp_describe_time (seconds, 0);
  return g_strdup_printf (
    _ ("The song ends after %s, before the run does; its file may be cut short."), length);
}

static char *
load_microphone (RpSoundtrack *self, const RpRun *run, const char *replay_path)
{
  const RpAudioPrefs *prefs = &run->audio_prefs;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) samples = NULL;
  gint32 sample_rate;

  if (!rp_run_has_keyboard_audio (run))
    return g_strdup (_ ("The replay has no keyboard audio."));
  if (prefs->flags & RP_AUDIO_IS_MUTED)
    return g_strdup (_ ("The keyboard audio is muted in the replay."));

  samples = rp_run_read_keyboard_audio (run, replay_path, &sample_rate, &error);
  self->microphone = (RpRecordedSound){
    samples != NULL ? rp_pcm_new (samples, sample_rate, &error) : NULL,
    rp_run_get_audio_start (run) - rp_audio_prefs_get_offset_ms (prefs) / 1000.0 * self->rate,
    self->rate,
    prefs->flags & RP_AUDIO_HAS_VOLUME ? (float) CLAMP (prefs->volume, 0, 10) / 10 : 1,
  };

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return g_strdup (error->message);
  if (error != NULL && self->failure == NULL)
    g_propagate_prefixed_error (&self->failure, g_steal_pointer (&error), "%s",
                                _ ("The keyboard audio cannot be decoded: "));
  return NULL;
}

RpSoundtrack *
rp_soundtrack_new (const RpScene *scene, const char *replay_path, const char *chart_path,
                   RpSounds sounds, double end, GCancellable *cancellable)
{
  return rp_soundtrack_new_mixed (scene, replay_path, chart_path, sounds, &(RpMix) RP_PLAIN_MIX,
                                  end, cancellable);
}

RpSoundtrack *
rp_soundtrack_new_mixed (const RpScene *scene, const char *replay_path, const char *chart_path,
                         RpSounds sounds, const RpMix *mix, double end, GCancellable *cancellable)
{
  RpSoundtrack *self = g_atomic_rc_box_new0 (RpSoundtrack);
  char **note;

  self->rate = scene->rate;
  note = self->notes = g_new0 (char *, 3);

  if ((sounds & RP_SOUND_SONG)
      && (*note = load_song (self, scene, chart_path, mix, end, cancellable)))
    note++;
  if (sounds & RP_SOUND_MICROPHONE)
    *note = load_microphone (self, scene->series->analysis->run, replay_path);
  if ((sounds & RP_SOUND_HITS) && scene->chart != NULL)
    self->hits = rp_hit_sounds_new (scene);

  self->hit_volume = (float) mix->hit_volume;
  self->microphone.volume *= (float) mix->microphone_volume;
  return self;
}

static void
soundtrack_clear (RpSoundtrack *self)
{
  g_clear_pointer (&self->song.pcm, rp_pcm_free);
  g_clear_pointer (&self->microphone.pcm, rp_pcm_free);
  g_clear_pointer (&self->hits, rp_hit_sounds_free);
  g_clear_error (&self->failure);
  g_strfreev (self->notes);
}

RP_DEFINE_REF_COUNTING (RpSoundtrack, rp_soundtrack, soundtrack_clear)
