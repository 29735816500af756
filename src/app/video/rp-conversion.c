#include "app/video/rp-conversion.h"

#include "app/work/rp-work.h"
#include "library/browse/rp-opened-run.h"
#include "library/core/rp-tufreplay-db.h"
#include "model/edit/rp-replay-save.h"

/* A row needs its chart to become a replay, and so the library, which the model does not know. */
static void
convert_file_or_row (const RpBatchKind *kind, RpBatchItem *item, const RpBatchOrder *order,
                     GError **error)
{
  g_autoptr (RpOpenedRun) opened = NULL;

  if (!rp_tufreplay_is_row (item->input) && !rp_tufreplay_is_database (item->input))
    rp_replay_batch_kind_find (kind->extension)->convert (kind, item, order, error);
  else if ((opened = rp_opened_run_load (item->input, NULL, error)) != NULL)
    rp_run_save_converted (opened->analysis->run, item->input, item->output, order->overwrite,
                           error);
}

static void
add_row (const char *path, const RpFileStatus *status, gpointer builder)
{
  g_strv_builder_add (builder, path);
}

/* A database stands for its rows. One that cannot be read stays, to fail as an item. */
static GStrv
expand_databases (GStrv paths)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; *paths != NULL; paths++)
    if (!rp_tufreplay_is_database (*paths) || !rp_tufreplay_visit (*paths, add_row, builder, NULL))
      g_strv_builder_add (builder, *paths);

  return g_strv_builder_end (builder);
}

GPtrArray *
rp_conversion_run (const RpConversion *self, GCancellable *cancellable)
{
  gboolean is_for_replays = self->kind == rp_replay_batch_kind_find (self->kind->extension);
  g_auto (GStrv) paths = is_for_replays ? expand_databases (self->paths) : g_strdupv (self->paths);
  RpBatchKind kind = *self->kind;
  GPtrArray *items = rp_batch_plan (self->kind, (const char *const *) paths, self->folder);

  kind.convert = convert_file_or_row;
  if (self->progress != NULL)
    rp_batch_run (
      is_for_replays ? &kind : self->kind, items,
      &(RpBatchOrder){ self->overwrite, rp_work_progress_report, self->progress, cancellable });
  return items;
}

static gpointer
run (gpointer self, GCancellable *cancellable, GError **error)
{
  return rp_conversion_run (self, cancellable);
}

static void
conversion_free (gpointer data)
{
  RpConversion *self = data;

  g_strfreev (self->paths);
  g_free (self->folder);
  g_clear_object (&self->progress);
  g_free (self);
}

void
rp_conversion_run_async (const RpConversion *self, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { run, conversion_free, (GDestroyNotify) g_ptr_array_unref };
  RpConversion copy = { self->kind, g_strdupv (self->paths), g_strdup (self->folder),
                        self->overwrite, NULL };

  g_set_object (&copy.progress, self->progress);
  rp_work_async (&work, g_memdup2 (&copy, sizeof copy), cancellable, callback, user_data);
}

GPtrArray *
rp_conversion_run_finish (GAsyncResult *result)
{
  return rp_work_finish (result, NULL);
}
