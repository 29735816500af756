#include "model/edit/rp-edit-private.h"

#include <glib/gi18n.h>

#include "model/analysis/rp-fit.h"
#include "model/analysis/rp-run-end.h"
#include "model/edit/rp-privacy.h"
#include "model/formats/rp-import.h"
#include "model/replay/rp-edit-mark.h"
#include "model/replay/rp-payload.h"
#include "util/rp-file.h"
#include "util/rp-macros.h"
#include "util/rp-zip.h"

#define CONVERT "convert"

/* clang-format off */
G_DEFINE_QUARK (rp-edit-error-quark, rp_edit_error)
/* clang-format on */

static gboolean
set_title (RpEditing *self, GError **error)
{
  if (!g_utf8_validate (self->edit->text, -1, NULL))
    return rp_edit_refuse (error, _ ("The text is not UTF-8"));

  rp_run_set_string (self->edit->kind == RP_EDIT_SONG ? &self->run->meta.song_name
                                                      : &self->run->meta.artist_name,
                     self->edit->text);
  return TRUE;
}

static gboolean
set_chart_path (RpEditing *self, GError **error)
{
  g_autofree char *named = g_canonicalize_filename (self->edit->text, NULL);
  g_autofree char *path =
    rp_zip_has_extension (named) ? rp_doubt_choose_chart (self->run, named) : g_strdup (named);
  g_autoptr (RpChart) chart = NULL;

  if (self->run->meta.is_official)
    return rp_edit_refuse (error, _ ("An official level has no chart file"));
  if (!g_utf8_validate (path, -1, NULL))
    return rp_edit_refuse (error, _ ("The path is not UTF-8, so a replay cannot hold it"));

  /* Doubt counts too: a slower copy would pass the same angles off as other milliseconds. */
  chart = rp_chart_load (path, error);
  if (chart == NULL || !rp_fit_check (self->run, chart, error)
      || (self->before->analysis->chart != NULL && !rp_doubt_check (self->run, chart, error)))
    return rp_file_prefix_error (error, path);

  if (self->before->hides_chart_path)
    self->note =
      g_strdup (_ ("The run is anonymised, so the chart’s path stays out of the replay."));
  else
    rp_run_set_string (&self->run->meta.level_path, path);
  g_clear_pointer (&self->chart, rp_chart_unref);
  g_free (self->chart_path);
  self->chart = g_steal_pointer (&chart);
  self->chart_path = g_steal_pointer (&path);
  return TRUE;
}

/* The names are stored in files. They leave out what was typed, which may be private. */
static const struct
{
  const char *name;
  const char *description; /* NULL if it needs the edit's numbers */
  gboolean (*apply) (RpEditing *self, GError **error);
} kinds[RP_N_EDITS] = {
  [RP_EDIT_TRIM] = { "trim", NULL, rp_edit_trim },
  [RP_EDIT_SONG] = { "song", N_ ("new title"), set_title },
  [RP_EDIT_ARTIST] = { "artist", N_ ("new artist"), set_title },
  [RP_EDIT_CHART_PATH] = { "chart-path", N_ ("new chart path"), set_chart_path },
  [RP_EDIT_REMOVE_KEY] = { "remove-key", N_ ("key removed"), rp_edit_key },
  [RP_EDIT_RELABEL_KEY] = { "relabel-key", N_ ("key relabelled"), rp_edit_key },
  [RP_EDIT_MUTE_AUDIO] = { "mute-audio", N_ ("audio muted"), rp_edit_audio },
  [RP_EDIT_UNMUTE_AUDIO] = { "unmute-audio", N_ ("audio unmuted"), rp_edit_audio },
  [RP_EDIT_SHIFT_AUDIO] = { "shift-audio", N_ ("audio shifted"), rp_edit_audio },
  [RP_EDIT_REMOVE_AUDIO] = { "remove-audio", N_ ("audio removed"), rp_edit_audio },
  [RP_EDIT_ANONYMIZE] = { "anonymize", N_ ("anonymised"), rp_edit_anonymize },
};

static void
mark (RpEditing *self)
{
  const RpEdit *edit = self->edit;
  g_auto (GStrv) earlier = rp_run_dup_edits (self->before->analysis->run);
  g_autofree char *latest = edit->kind == RP_EDIT_TRIM
                              ? g_strdup_printf ("trim %d..%d", edit->first, edit->second)
                              : g_strdup (kinds[edit->kind].name);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) all = NULL;

  g_strv_builder_addv (builder, (const char **) earlier);
  if (earlier[0] == NULL && rp_run_get_source_mod (self->before->analysis->run) != NULL)
    g_strv_builder_add (builder, CONVERT);
  if (earlier[0] == NULL || !g_str_equal (earlier[g_strv_length (earlier) - 1], latest))
    g_strv_builder_add (builder, latest);

  all = g_strv_builder_end (builder);
  rp_run_mark (self->run, (const char *const *) all,
               g_strv_contains ((const char *const *) all, kinds[RP_EDIT_ANONYMIZE].name)
                 ? NULL
                 : self->before->source_id);
}

/* A name from another version is shown as it is. */
static char *
describe (const char *name)
{
  g_auto (GStrv) range = g_regex_split_simple ("^trim ([0-9]{1,9})\\.\\.([0-9]{1,9})$", name, 0, 0);

  if (g_strv_length (range) >= 3)
    return g_strdup_printf (_ ("trimmed to tiles %d–%d"),
                            (int) g_ascii_strtoll (range[1], NULL, 10),
                            (int) g_ascii_strtoll (range[2], NULL, 10));

  for (guint i = 0; i < RP_N_EDITS; i++)
    if (kinds[i].description != NULL && g_str_equal (name, kinds[i].name))
      return g_strdup (_ (kinds[i].description));

  return g_strdup (g_str_equal (name, CONVERT) ? _ ("converted") : name);
}

char *
rp_run_describe_edits (const RpRun *run)
{
  g_auto (GStrv) edits = rp_run_dup_edits (run);

  for (char **edit = edits; *edit != NULL; edit++)
    {
      g_autofree char *name = *edit;

      *edit = describe (name);
    }

  return g_strjoinv (", ", edits);
}

RpRevision *
rp_revision_new (RpAnalysis *analysis, const char *path, const char *chart_path)
{
  RpRevision *self = g_atomic_rc_box_new (RpRevision);

  *self = (RpRevision){ .analysis = rp_analysis_ref (analysis),
                        .chart_path = g_strdup (chart_path),
                        .source_path = g_strdup (path),
                        .source_id = rp_run_dup_id (analysis->run) };
  return self;
}

static void
editing_clear (RpEditing *self)
{
  g_clear_pointer (&self->run, rp_run_unref);
  g_clear_pointer (&self->chart, rp_chart_unref);
  g_free (self->chart_path);
  g_free (self->note);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RpEditing, editing_clear)

/* An edited run has lost the Esc key, which tells a quit from a death. */
static RpShortfall
find_shortfall (const RpAnalysis *analysis)
{
  RpRunEndCause cause = rp_analysis_find_end (analysis).cause;

  return cause == RP_END_QUIT       ? RP_SHORTFALL_ABORTED
         : cause == RP_END_NO_PRESS ? RP_SHORTFALL_FAILED
                                    : analysis->run->import.shortfall;
}

/* Without the fields that Reprise does not know, which could tell anything. */
static void
copy_import (RpRun *copy, const RpAnalysis *analysis)
{
  const RpRun *run = analysis->run;
  const RpImport *import = &run->import;

  copy->import = (RpImport){ .origin = import->origin,
                             .last_floor = import->last_floor,
                             .lacks_rate = import->lacks_rate,
                             .shortfall = find_shortfall (analysis) };
  copy->import.hits = g_memdup2 (import->hits, sizeof (RpHitExtra) * run->n_hits);
  copy->import.hit_times = g_memdup2 (import->hit_times, sizeof (double) * run->n_hits);
  copy->import.key_floors = import->key_floors != NULL
                              ? g_memdup2 (import->key_floors, sizeof (gint32) * (run->n_keys + 1))
                              : NULL;
}

static RpRevision *
apply (const RpRevision *self, const RpEdit *edit, gboolean keeps_import, GError **error)
{
  RpChart *chart = self->analysis->fitted;
  g_autoptr (GBytes) payload = rp_payload_encode (self->analysis->run);
  g_auto (RpEditing) editing = { self,
                                 edit,
                                 rp_payload_decode (payload, error),
                                 chart != NULL ? rp_chart_ref (chart) : NULL,
                                 g_strdup (self->chart_path),
                                 NULL };
  RpRevision next = { 0 };

  if (editing.run == NULL
      || (!keeps_import && !rp_run_check_convertible (self->analysis->run, error)))
    return NULL;

  if (keeps_import)
    copy_import (editing.run, self->analysis);
  else if (self->analysis->run->import.origin != RP_ORIGIN_NATIVE)
    rp_run_mark_converted (editing.run, self->analysis->run->import.origin);

  rp_run_unmark (editing.run);
  if (!kinds[edit->kind].apply (&editing, error))
    return NULL;

  mark (&editing);
  next.analysis = rp_analysis_new (editing.run, editing.chart, error);
  if (next.analysis == NULL)
    return NULL;

  next.chart_path = g_steal_pointer (&editing.chart_path);
  next.source_path = g_strdup (self->source_path);
  next.source_id = g_strdup (self->source_id);
  next.note = g_steal_pointer (&editing.note);
  next.hides_chart_path =
    self->hides_chart_path
    || (edit->kind == RP_EDIT_ANONYMIZE && !(edit->first & 1 << RP_PERSONAL_DATA_PATH));
  return g_atomic_rc_box_dup (sizeof next, &next);
}

RpRevision *
rp_revision_apply (const RpRevision *self, const RpEdit *edit, GError **error)
{
  return apply (self, edit, FALSE, error);
}

RpRevision *
rp_revision_new_anonymous (RpAnalysis *analysis, const char *path, GError **error)
{
  g_autoptr (RpRevision) original = rp_revision_new (analysis, path, NULL);

  return apply (original, &(RpEdit){ .kind = RP_EDIT_ANONYMIZE }, TRUE, error);
}

static void
revision_clear (RpRevision *self)
{
  rp_analysis_unref (self->analysis);
  g_free (self->chart_path);
  g_free (self->source_path);
  g_free (self->source_id);
  g_free (self->note);
}

RP_DEFINE_REF_COUNTING (RpRevision, rp_revision, revision_clear)
