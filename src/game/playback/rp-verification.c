#include "game/playback/rp-verification.h"

#include "library/scan/rp-scan.h"
#include "trace/games/rp-expected-trace.h"
#include "trace/rp-finalize.h"
#include "trace/rp-trace-diff.h"
#include "util/rp-file.h"

/* Of a run's id, in a file's name. */
#define ID_DIGITS 8
#define TRACE_FOLDER "Traces"

static char *
dup_stem (const RpRun *run)
{
  g_autofree char *song = rp_expected_trace_dup_song (run), *id = rp_run_dup_id (run);
  g_autofree char *short_song = g_utf8_substring (song, 0, MIN (g_utf8_strlen (song, -1), 40));
  g_autofree char *name = rp_file_name_from_text (short_song);

  return g_strconcat (name, " ", id + strlen (id) - ID_DIGITS, NULL);
}

static gboolean
index_folder (const char *folder, GError **error)
{
  g_autoptr (RpLibrary) library = rp_library_open (RP_LIBRARY_PLAYER, error);
  g_auto (RpScanReport) report = { 0 };

  return library != NULL && rp_library_add_source (library, folder, error)
         && rp_library_scan (library, (const char *const[]){ folder, NULL }, NULL, NULL, NULL,
                             &report, error);
}

char *
rp_game_trace_publish (const GString *rows, const RpRun *run, const char *reason, GError **error)
{
  g_autofree char *folder = rp_folder_dup_path (RP_FOLDER_DATA, TRACE_FOLDER),
                  *stem = dup_stem (run);
  g_autofree char *song = rp_expected_trace_dup_song (run), *id = rp_run_dup_id (run);
  g_autofree char *suffix = g_strconcat (reason, ".run1" RP_TRACE_EXTENSION, NULL);
  g_autofree char *free_path = rp_file_dup_free_path (folder, stem, suffix, NULL);
  g_autofree char *raw_path =
    g_strdup_printf ("%.*sjsonl", (int) (strlen (free_path) - strlen (suffix)), free_path);
  g_autoptr (GBytes) raw = g_bytes_new_static (rows->str, rows->len);
  g_auto (GStrv) paths = NULL;

  /* The raw file of a capture that is refused stays, to be looked into. */
  if (!rp_file_make_directory (folder, error) || !rp_file_publish (raw_path, raw, TRUE, error)
      || (paths = rp_finalize (raw_path, folder, &(RpFinalizeOptions){ .run = id, .song = song },
                               NULL, error))
           == NULL)
    return NULL;

  rp_file_unlink (raw_path, NULL);
  return index_folder (folder, error) ? g_strdup (paths[0]) : NULL;
}

RpVerification *
rp_verification_new (const RpAnalysis *analysis, const GString *rows, const char *problem,
                     GError **error)
{
  g_autofree char *folder = rp_folder_dup_path (RP_FOLDER_DATA, TRACE_FOLDER),
                  *stem = dup_stem (analysis->run);
  g_autoptr (RpVerification) self = g_new0 (RpVerification, 1);
  g_autoptr (RpTrace) expected = NULL;
  g_autoptr (RpTrace) actual = NULL;

  self->problem = g_strdup (problem);
  self->expected_path =
    g_strdup_printf ("%s" G_DIR_SEPARATOR_S "%s.expected" RP_TRACE_EXTENSION, folder, stem);
  if (!rp_file_make_directory (folder, error)
      || !rp_expected_trace_write (analysis, self->expected_path, TRUE, error)
      || (self->actual_path = rp_game_trace_publish (rows, analysis->run, "playback", error))
           == NULL
      || (expected = rp_trace_open (self->expected_path, error)) == NULL
      || (actual = rp_trace_open (self->actual_path, error)) == NULL)
    return NULL;

  self->report = rp_trace_diff (expected, actual, RP_ALL_TICKS, NULL, NULL, NULL, error);
  return self->report != NULL ? g_steal_pointer (&self) : NULL;
}

void
rp_verification_free (RpVerification *self)
{
  g_free (self->expected_path);
  g_free (self->actual_path);
  json_object_put (self->report);
  g_free (self->problem);
  g_free (self);
}

gboolean
rp_verification_has_passed (const RpVerification *self)
{
  return self->problem == NULL && !rp_trace_report_has_diverged (self->report);
}
