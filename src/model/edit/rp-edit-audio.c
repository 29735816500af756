#include "model/edit/rp-edit-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/replay/rp-audio.h"

#define MAX_OFFSET_MS 60000

gboolean
rp_edit_audio (RpEditing *self, GError **error)
{
  RpAudioPrefs *prefs = &self->run->audio_prefs;
  gint64 offset = (gint64) rp_audio_prefs_get_offset_ms (prefs) - self->edit->first;

  if (!rp_run_has_keyboard_audio (self->run))
    return rp_edit_refuse (error, _ ("The replay has no keyboard audio"));

  if (!self->run->sections[RP_SECTION_AUDIO_PREFS].present)
    rp_run_add_section (self->run, RP_SECTION_AUDIO_PREFS);

  if (self->edit->kind == RP_EDIT_REMOVE_AUDIO)
    rp_editing_drop_audio (self);
  else if (self->edit->kind == RP_EDIT_MUTE_AUDIO)
    prefs->flags |= RP_AUDIO_IS_MUTED;
  else if (self->edit->kind == RP_EDIT_UNMUTE_AUDIO)
    prefs->flags &= ~RP_AUDIO_IS_MUTED;
  else if (ABS (offset) > MAX_OFFSET_MS)
    return rp_edit_refuse (error, _ ("The audio can be shifted by a minute at most"));
  else
    *prefs = (RpAudioPrefs){ prefs->flags | RP_AUDIO_HAS_OFFSET, prefs->volume, (gint32) offset };

  return TRUE;
}

void
rp_editing_drop_audio (RpEditing *self)
{
  RpRun *run = self->run;

  run->sections[RP_SECTION_AUDIO].present = run->sections[RP_SECTION_AUDIO_PREFS].present = FALSE;
  run->audio_prefs = (RpAudioPrefs){ 0 };
  rp_run_set_string (&run->meta.audio_file_name, "");
  rp_run_set_string (&run->meta.audio_hash, "");
  if (!isnan (rp_run_get_audio_start (run)))
    rp_run_set_audio_start (run, NAN);
}

/* Audio whose sidecar is missing is left as it is, and is still in time if that turns up. */
gboolean
rp_editing_cut_audio (RpEditing *self, double start, double end, GError **error)
{
  RpRun *run = self->run;
  double rate = self->before->analysis->rate;
  double heard_from =
    rp_run_get_audio_start (run) - rp_audio_prefs_get_offset_ms (&run->audio_prefs) / 1000.0 * rate;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) samples = NULL;
  g_autoptr (GBytes) part = NULL;
  double n_samples, first, last;
  gint32 sample_rate;

  samples = rp_run_has_keyboard_audio (run)
              ? rp_run_read_keyboard_audio (run, self->before->source_path, &sample_rate, &failure)
              : NULL;
  if (samples == NULL)
    return failure == NULL || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_FOUND)
           || rp_edit_refuse (error, "%s", failure->message);

  n_samples = (double) g_bytes_get_size (samples) / sizeof (gint16);
  first = fmin (fmax (floor ((start - heard_from) / rate * sample_rate), 0), n_samples);
  last = fmax (fmin (ceil ((end - heard_from) / rate * sample_rate), n_samples), first);
  if (first == last)
    {
      rp_editing_drop_audio (self);
      return TRUE;
    }

  part = g_bytes_new_from_bytes (samples, (gsize) first * sizeof (gint16),
                                 (gsize) (last - first) * sizeof (gint16));
  if (first > 0)
    rp_run_set_audio_start (run, rp_run_get_audio_start (run) + first / sample_rate * rate);

  return rp_run_embed_audio (run, part, sample_rate)
         || rp_edit_refuse (
           error,
           _ (
             "The keyboard audio is too long to go inside the replay. Export it and remove it first."));
}
