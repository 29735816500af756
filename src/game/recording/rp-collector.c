#include "game/recording/rp-collector.h"

#include <glib/gi18n.h>

#include "game/link/rp-game-folder.h"
#include "game/playback/rp-verification.h"
#include "game/recording/rp-recording.h"
#include "model/analysis/rp-score.h"
#include "model/formats/rp-replay-file.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

#define MAX_SPOOLED_SIZE ((gsize) 1024 * 1024 * 1024)
#define ABANDONED_AFTER_SECONDS 30

typedef struct
{
  const RpGameOptions *options;
  RpMicrophoneClaim claim;
  gpointer claim_data;
  RpCollection *collection;
} Collector;

char *
rp_collector_dup_folder (void)
{
  return rp_folder_dup_path (RP_FOLDER_DATA, "Recordings");
}

static void
note_problem (const Collector *self, const char *what, GError **error)
{
  g_return_if_fail (*error != NULL);

  g_ptr_array_add (self->collection->problems, what != NULL
                                                 ? g_strconcat (what, " ", (*error)->message, NULL)
                                                 : g_strdup ((*error)->message));
  g_clear_error (error);
}

static gboolean
has_misses (const RpRun *run)
{
  RpScore score = rp_score_for_run (run);

  return score.counts[RP_JUDGEMENT_TOO_EARLY] > 0 || score.counts[RP_JUDGEMENT_TOO_LATE] > 0
         || score.counts[RP_JUDGEMENT_FAIL_MISS] > 0
         || score.counts[RP_JUDGEMENT_FAIL_OVERLOAD] > 0;
}

static gboolean
is_wanted (const RpRecording *recording, const RpGameOptions *options)
{
  if (recording->run->n_hits == 0 || recording->how == RP_RECORDING_SAVED_BY_KEY)
    return recording->run->n_hits > 0;

  return (options->keep_failed || recording->how == RP_RECORDING_CLEARED)
         && !(options->skip_autoplay && rp_run_is_autoplay (recording->run))
         && !(options->skip_misses && has_misses (recording->run));
}

/* A name that another run has is never taken; one that this run has is a collection that was
 * interrupted. */
static char *
publish (const char *folder, const RpRun *run, const char *extension, GBytes *file, GError **error)
{
  g_autofree char *id = rp_run_dup_id (run);

  for (guint n = 1;; n++)
    {
      g_autofree char *name = n == 1
                                ? g_strconcat (run->meta.file_name, extension, NULL)
                                : g_strdup_printf ("%s (%u)%s", run->meta.file_name, n, extension);
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GError *failure = NULL;
      g_autoptr (RpRun) present = NULL;
      g_autofree char *present_id = NULL;

      if (rp_file_publish (path, file, FALSE, &failure))
        return g_steal_pointer (&path);

      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
        {
          rp_file_prefix_error (&failure, folder);
          g_propagate_error (error, failure);
          return NULL;
        }

      g_error_free (failure);

      present = rp_replay_load (path, NULL, NULL);
      present_id = present != NULL ? rp_run_dup_id (present) : NULL;
      if (g_strcmp0 (id, present_id) == 0)
        return g_steal_pointer (&path);
    }
}

static char *
save_into (const Collector *self, const char *folder, const RpRecording *recording, GBytes *file,
           GError **error)
{
  g_autofree char *sidecar = g_build_filename (folder, recording->run->meta.audio_file_name, NULL);
  char *path =
    publish (folder, recording->run, self->options->encrypt ? ".sprp" : ".psprp", file, error);
  GError *failure = NULL;

  if (path != NULL && recording->sidecar != NULL
      && !rp_file_publish (sidecar, recording->sidecar, FALSE, &failure))
    note_problem (self, _ ("The microphone’s track could not be saved."), &failure);

  return path;
}

static gboolean
save (const Collector *self, const RpRecording *recording, GError **error)
{
  g_autofree char *folder = rp_collector_dup_folder ();
  g_autoptr (GBytes) file = rp_replay_encode (
    recording->run, self->options->encrypt ? RP_PACKAGING_SPRP : RP_PACKAGING_PSPRP, error);
  g_autoptr (RpLibrary) library = file != NULL ? rp_library_open (RP_LIBRARY_PLAYER, error) : NULL;
  g_autofree char *copy = NULL;
  GError *failure = NULL;
  char *path;

  if (library == NULL || !rp_file_make_directory (folder, error)
      || !rp_library_add_source (library, folder, error)
      || (path = save_into (self, folder, recording, file, error)) == NULL)
    return FALSE;

  g_ptr_array_add (self->collection->saved, path);
  if (recording->trace->len > 0)
    g_free (rp_game_trace_publish (recording->trace, recording->run, "recording", &failure));
  if (failure != NULL)
    note_problem (self, _ ("The run was saved, but its trace was not."), &failure);

  if (rp_text_is_empty (self->options->copy_folder))
    return TRUE;

  copy = save_into (self, self->options->copy_folder, recording, file, &failure);
  if (copy == NULL)
    note_problem (self, _ ("The run was saved, but its second copy was not."), &failure);

  return TRUE;
}

static void
add_take (const Collector *self, RpRecording *recording, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (RpMicrophoneAudio) take = NULL;
  RpMicrophone *microphone;
  GError *error = NULL;

  *strrchr (name, '.') = '\0';
  microphone = self->claim != NULL ? self->claim (name, self->claim_data) : NULL;
  if (microphone == NULL)
    return;

  take = rp_microphone_finish (microphone, &error);
  if (take != NULL)
    rp_recording_add_take (recording, take);
  else
    note_problem (self, NULL, &error);
}

static void
collect_file (const Collector *self, const char *path, gint64 end_time)
{
  GError *error = NULL;
  g_autoptr (GBytes) spooled = rp_file_read (path, MAX_SPOOLED_SIZE, &error);
  g_autoptr (RpRecording) recording =
    spooled != NULL ? rp_recording_parse (spooled, end_time, &error) : NULL;

  if (recording == NULL)
    {
      g_autofree char *aside = g_strconcat (path, ".damaged", NULL);

      if (spooled != NULL)
        rp_file_move (path, aside, TRUE, NULL);
      rp_file_prefix_error (&error, path);
      note_problem (self, _ ("A recording could not be read."), &error);
      return;
    }

  add_take (self, recording, path);
  if (rp_game_level_keep_floors (recording->level, &error)
      && (!is_wanted (recording, self->options) || save (self, recording, &error)))
    rp_file_unlink (path, NULL);
  else
    note_problem (self, _ ("A run could not be saved yet, and waits in the game’s folder."),
                  &error);
}

/* The game locks a file before its first byte and for as long as it writes. It also touches the
 * file every second, which has to do where there are no locks, as in the document portal. */
static gboolean
is_abandoned (const Collector *self, RpHandle file, const RpFileStatus *status)
{
  RpLockState lock = rp_handle_probe_hook (file);

  if (lock != RP_LOCK_UNSUPPORTED)
    return lock == RP_LOCK_FREE;
  if (g_get_real_time () / G_USEC_PER_SEC - status->modified > ABANDONED_AFTER_SECONDS)
    return TRUE;

  self->collection->has_undecided = TRUE;
  return FALSE;
}

static gboolean
is_complete (const Collector *self, const char *path, RpFileStatus *status)
{
  g_auto (RpHandle) file = rp_handle_open (path, RP_OPEN_READ, NULL);

  return file >= 0 && rp_handle_query (file, status, NULL) && status->size > 0
         && (g_str_has_suffix (path, ".run") || is_abandoned (self, file, status))
         && g_file_test (path, G_FILE_TEST_EXISTS);
}

RpCollection *
rp_collect (const char *game_folder, const RpGameOptions *options, RpMicrophoneClaim claim,
            gpointer claim_data)
{
  g_autofree char *spool = rp_game_folder_dup_hook_path (game_folder, RP_SPOOL_FOLDER);
  g_autoptr (GDir) listing = g_dir_open (spool, 0, NULL);
  Collector self = { options, claim, claim_data, g_new (RpCollection, 1) };
  const char *name;

  *self.collection = (RpCollection){ g_ptr_array_new_with_free_func (g_free),
                                     g_ptr_array_new_with_free_func (g_free), FALSE };

  while (listing != NULL && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (spool, name, NULL);
      RpFileStatus status;

      if ((g_str_has_suffix (name, ".run") || g_str_has_suffix (name, ".part"))
          && is_complete (&self, path, &status))
        collect_file (&self, path, status.modified);
    }

  return self.collection;
}

void
rp_collection_free (RpCollection *self)
{
  g_ptr_array_unref (self->saved);
  g_ptr_array_unref (self->problems);
  g_free (self);
}
