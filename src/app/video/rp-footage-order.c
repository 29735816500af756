#include "app/video/rp-footage-order.h"

#include <glib/gi18n.h>

#include "app/work/rp-work.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

const char *
rp_footage_task_get_name (RpFootageTask task)
{
  static const char *const names[] = { "cut", "join", "overlay" };

  return names[task];
}

char *
rp_footage_order_dup_output (const RpFootageOrder *self, const char *folder, RpVideoFormat format,
                             GHashTable *taken)
{
  const char *const remarks[] = { C_ ("file name", "cut"), C_ ("file name", "joined"),
                                  C_ ("file name", "overlay") };
  g_autofree char *source = g_filename_display_basename (self->sources[0]);
  g_autofree char *name = NULL;
  g_autofree char *stem = NULL;
  char *dot = strrchr (source, '.');

  if (dot != NULL)
    *dot = '\0';
  name = rp_file_name_from_text (source);
  stem = g_strconcat (name, " ", remarks[self->task], NULL);
  return rp_file_dup_free_path (folder, stem, rp_video_format_get_name (format), taken);
}

/* Free the pieces with g_free(). */
static RpPiece *
plan_montage (const RpFootageOrder *self, RpMontage *montage)
{
  guint n_pieces = g_strv_length ((GStrv) self->sources);
  RpPiece *pieces = g_new (RpPiece, n_pieces);

  for (guint i = 0; i < n_pieces; i++)
    pieces[i] = (RpPiece){ self->sources[i], self->from, self->to };

  *montage = (RpMontage){ .pieces = pieces, .n_pieces = n_pieces, .overwrite = self->overwrite };
  return pieces;
}

gboolean
rp_footage_order_check (const RpFootageOrder *self, GError **error)
{
  RpMontage montage;
  G_GNUC_UNUSED g_autofree RpPiece *pieces = plan_montage (self, &montage);

  return rp_montage_check (&montage, self->output, error);
}

static gboolean
find_offset (const char *path, const RpOpenedRun *run, RpFootageOffset *offset,
             GCancellable *cancellable, GError **error)
{
  const RpRenderSource source = { .analysis = run->analysis,
                                  .replay_path = run->path,
                                  .chart_path = run->chart_path };

  return rp_footage_find_offset (path, &source, offset, cancellable, error);
}

typedef struct
{
  RpFootageOverlay *overlay;
  double offset;
  gboolean has_drawn;
} Painting;

static const RpPicture *
paint (gpointer data, double time, int width, int height, double aspect)
{
  Painting *self = data;
  const RpPicture *picture =
    rp_footage_overlay_draw (self->overlay, time - self->offset, width, height, aspect);

  self->has_drawn |= picture != NULL;
  return picture;
}

static gboolean
prepare_painting (const RpFootageOrder *self, Painting *painting, GStrvBuilder *notes,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (RpOpenedRun) run = rp_opened_run_load (self->replay_path, self->chart_path, error);
  g_autofree char *finding = NULL;
  RpFootageOffset found = { .match.time = self->offset };

  if (run == NULL)
    return FALSE;

  g_strv_builder_addv (notes, (const char **) run->notes);
  if (isnan (self->offset))
    {
      if (!find_offset (self->sources[0], run, &found, cancellable, error))
        return FALSE;

      finding = rp_footage_offset_describe (&found);
      if (!found.match.is_sure)
        return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED, "%s %s", finding,
                        _ ("Give --offset with the time of the run’s first hit in the recording."));
      g_strv_builder_add (notes, finding);
    }

  painting->offset = found.match.time + self->nudge;
  painting->overlay = rp_footage_overlay_new (run->analysis, &self->layout, error);
  return painting->overlay != NULL;
}

gboolean
rp_footage_order_run (const RpFootageOrder *self, RpWorkProgress *progress, RpFootageResult *result,
                      GCancellable *cancellable, GError **error)
{
  RpMontage montage;
  G_GNUC_UNUSED g_autofree RpPiece *pieces = plan_montage (self, &montage);
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  Painting painting = { .offset = NAN };
  gboolean has_overlay = self->task == RP_FOOTAGE_OVERLAY, success;

  montage.progress = rp_work_progress_report;
  montage.progress_data = progress;
  montage.paint = has_overlay ? paint : NULL;
  montage.paint_data = &painting;
  success = rp_montage_check (&montage, self->output, error)
            && (!has_overlay || prepare_painting (self, &painting, notes, cancellable, error))
            && rp_montage_write (&montage, self->output, &result->montage, cancellable, error);
  g_clear_pointer (&painting.overlay, rp_footage_overlay_free);
  if (!success)
    return FALSE;

  if (has_overlay && !painting.has_drawn)
    g_strv_builder_add (
      notes, _ ("This part of the recording does not show the run, so it has no overlay."));
  g_strv_builder_addv (notes, (const char **) result->montage.notes);
  g_strfreev (result->montage.notes);
  result->montage.notes = g_strv_builder_end (notes);
  result->offset = painting.offset;
  return TRUE;
}

json_object *
rp_footage_order_to_json (const RpFootageOrder *self)
{
  json_object *stored = json_object_new_object (), *sources = json_object_new_array ();

  for (guint i = 0; self->sources[i] != NULL; i++)
    {
      json_object *source = json_object_new_object ();

      rp_json_set_path (source, "path", self->sources[i]);
      json_object_array_add (sources, source);
    }

  json_object_object_add (stored, "sources", sources);
  rp_json_set_number (stored, "from", self->from);
  rp_json_set_number (stored, "to", self->to);
  rp_json_set_boolean (stored, "overwrite", self->overwrite);
  if (self->task == RP_FOOTAGE_OVERLAY)
    {
      rp_json_set_path (stored, "replay", self->replay_path);
      rp_json_set_path (stored, "chart", self->chart_path);
      json_object_object_add (stored, "layout", rp_layout_to_json (&self->layout));
      rp_json_set_number (stored, "offset", self->offset);
      rp_json_set_number (stored, "nudge", self->nudge);
    }

  return stored;
}

static double
get_number (json_object *stored, const char *key, double otherwise)
{
  json_object *member = json_object_object_get (stored, key);

  return member != NULL ? json_object_get_double (member) : otherwise;
}

/* NULL unless there are some, and all are paths. */
static GStrv
dup_sources (json_object *list)
{
  gsize n_sources =
    json_object_is_type (list, json_type_array) ? json_object_array_length (list) : 0;
  g_auto (GStrv) sources = g_new0 (char *, n_sources + 1);

  for (gsize i = 0; i < n_sources; i++)
    if ((sources[i] = rp_json_dup_path (json_object_array_get_idx (list, i), "path")) == NULL)
      return NULL;

  return n_sources > 0 ? g_steal_pointer (&sources) : NULL;
}

GStrv
rp_footage_order_run_stored (json_object *stored, const char *output, RpWorkProgress *progress,
                             GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) sources = dup_sources (json_object_object_get (stored, "sources"));
  g_autofree char *replay_path = rp_json_dup_path (stored, "replay");
  g_autofree char *chart_path = rp_json_dup_path (stored, "chart");
  RpFootageOrder order = { .task = replay_path != NULL ? RP_FOOTAGE_OVERLAY : RP_FOOTAGE_JOIN,
                           .sources = (const char *const *) sources,
                           .from = get_number (stored, "from", 0),
                           .to = get_number (stored, "to", INFINITY),
                           .output = output,
                           .overwrite = rp_json_get_boolean (stored, "overwrite"),
                           .replay_path = replay_path,
                           .chart_path = chart_path,
                           .offset = get_number (stored, "offset", NAN),
                           .nudge = get_number (stored, "nudge", 0) };
  RpFootageResult result;

  if (sources == NULL)
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("The job is damaged or comes from a newer Reprise"));
  if ((replay_path != NULL
       && !rp_layout_from_json (&order.layout, json_object_object_get (stored, "layout"), error))
      || !rp_footage_order_run (&order, progress, &result, cancellable, error))
    return NULL;

  return result.montage.notes;
}

void
rp_footage_run_free (RpFootageRun *self)
{
  g_clear_pointer (&self->run, rp_opened_run_unref);
  g_free (self);
}

/* `data` has the paths of the footage and the replay. */
static gpointer
find_run (gpointer data, GCancellable *cancellable, GError **error)
{
  GStrv paths = data;
  g_autoptr (RpFootageRun) self = g_new0 (RpFootageRun, 1);

  self->run = rp_opened_run_load (paths[1], NULL, error);
  return self->run != NULL && find_offset (paths[0], self->run, &self->offset, cancellable, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
rp_footage_run_find_async (const char *footage_path, const char *replay_path,
                           GCancellable *cancellable, GAsyncReadyCallback callback,
                           gpointer user_data)
{
  static const RpWork work = { find_run, (GDestroyNotify) g_strfreev,
                               (GDestroyNotify) rp_footage_run_free };
  const char *paths[] = { footage_path, replay_path, NULL };

  rp_work_async (&work, g_strdupv ((GStrv) paths), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (RpFootageRun *, rp_footage_run_find_finish)
