#include "app/share/rp-share.h"

#include <glib/gi18n.h>

#include "app/work/rp-work.h"
#include "model/analysis/rp-describe.h"
#include "model/chart/rp-chart-files.h"
#include "model/edit/rp-edit.h"
#include "model/formats/rp-share-file.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

#define CHART_NAME "main.adofai"

gboolean
rp_share_has_level (const RpOpenedRun *run)
{
  return run->chart_path != NULL && g_path_is_absolute (run->chart_path);
}

char *
rp_share_suggest_name (const RpOpenedRun *run)
{
  g_autofree char *song = rp_describe_song (run->analysis->run->meta.song_name);
  g_autofree char *stem = rp_file_name_from_text (song);

  return g_strconcat (stem, ".reprise.zip", NULL);
}

static void
item_clear (gpointer data)
{
  RpZipItem *item = data;

  g_free ((char *) item->name);
  g_bytes_unref (item->contents);
}

/* Takes the contents. Sounds and pictures are compressed already. */
static void
add_item (GArray *items, const char *name, GBytes *contents)
{
  RpZipItem item = { g_strconcat (RP_SHARE_LEVEL_FOLDER, name, NULL), contents,
                     rp_chart_has_extension (name) || rp_file_has_extension (name, ".wav") };

  g_array_append_val (items, item);
}

static GBytes *
read_chart (const RpOpenedRun *run, GError **error)
{
  g_autoptr (GBytes) text = rp_chart_read_text (run->chart_path, error);
  g_autoptr (RpChart) chart = text != NULL ? rp_chart_parse (text, error) : NULL;

  if (chart != NULL && !rp_chart_plays_alike (chart, run->analysis->fitted))
    return rp_fail_null (error, RP_CHART_ERROR, RP_CHART_ERROR_MISFIT,
                         _ ("The file has changed since this run"));

  return chart != NULL ? g_steal_pointer (&text) : NULL;
}

static gboolean
add_level (GArray *items, const RpOpenedRun *run, GError **error)
{
  g_autoptr (RpChartFiles) files = NULL;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (GHashTable) paths = NULL;
  g_autoptr (GList) names = NULL;
  gsize room = RP_ZIP_MAX_SIZE;

  if (!rp_share_has_level (run))
    return rp_fail (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                    _ ("The run has no chart file, so its level cannot be included"));
  if ((text = read_chart (run, error)) == NULL)
    return rp_file_prefix_error (error, run->chart_path);

  files = rp_chart_files_new (run->chart_path, NULL);
  add_item (items, CHART_NAME, rp_chart_files_gather (files, text, &paths));
  if (!rp_chart_files_check (files, error))
    return rp_file_prefix_error (error, run->chart_path);

  names = g_list_sort (g_hash_table_get_keys (paths), (GCompareFunc) strcmp);
  for (const GList *name = names; name != NULL; name = name->next)
    {
      GBytes *contents = rp_file_read (g_hash_table_lookup (paths, name->data), room, error);

      if (contents == NULL)
        return rp_file_prefix_error (error, g_hash_table_lookup (paths, name->data));

      room -= g_bytes_get_size (contents);
      add_item (items, name->data, contents);
    }

  return TRUE;
}

static gboolean
has_same_timing (const RpAnalysis *one, const RpAnalysis *other)
{
  gboolean is_same = one->run->n_hits == other->run->n_hits;

  for (guint i = 0; is_same && i < one->run->n_hits; i++)
    is_same = one->hits[i].error_ms == other->hits[i].error_ms
              || (isnan (one->hits[i].error_ms) && isnan (other->hits[i].error_ms));

  return is_same;
}

/* As the receiver will open it. */
static gboolean
check_draft (const RpDraft *draft, const RpAnalysis *original, GError **error)
{
  g_autoptr (GBytes) bytes = rp_share_read (draft->path, error);
  g_autoptr (RpRun) run = bytes != NULL ? rp_share_decode (bytes, error) : NULL;
  g_autoptr (RpChart) chart =
    run != NULL && run->floor_table != NULL ? rp_chart_from_table (run->floor_table, NULL) : NULL;
  g_autoptr (RpAnalysis) received = run != NULL ? rp_analysis_new (run, chart, error) : NULL;

  return received != NULL
         && (has_same_timing (original, received)
             || rp_fail (
               error, RP_EDIT_ERROR, RP_EDIT_ERROR_REFUSED,
               _ (
                 "Without the keys that hit nothing, too few presses are left to confirm the chart’s timing. The receiver would see no milliseconds.")));
}

GStrv
rp_share (const RpShareOrder *order, GError **error)
{
  RpAnalysis *analysis = order->run->analysis;
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autoptr (GArray) level = g_array_new (FALSE, FALSE, sizeof (RpZipItem));
  g_autoptr (RpRevision) anonymous = NULL;
  g_autoptr (GBytes) file = NULL;
  g_autofree char *chart_file =
    rp_share_has_level (order->run) ? rp_chart_dup_file_path (order->run->chart_path) : NULL;
  g_auto (RpDraft) draft = { 0 };
  gboolean keeps_table;

  g_array_set_clear_func (level, item_clear);
  if (!rp_file_has_extension (order->output, ".zip"))
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                         _ ("A shared run’s name should end in .zip"));
  if (rp_file_is_same (order->output, order->run->path)
      || (chart_file != NULL && rp_file_is_same (order->output, chart_file)))
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("That file holds the run or its level. Choose another name."));

  if (!rp_file_check_free (order->output, order->overwrite, error)
      || (anonymous = rp_revision_new_anonymous (analysis, order->run->path, error)) == NULL
      || (order->with_level && !add_level (level, order->run, error)))
    return NULL;

  /* Fewer keys are less evidence against a chart, which must not come to look confirmed. */
  keeps_table = analysis->chart != NULL || anonymous->analysis->chart == NULL;
  file = rp_share_pack (anonymous->analysis->run, keeps_table ? analysis->fitted : NULL,
                        &g_array_index (level, RpZipItem, 0), level->len, error);
  if (file == NULL || !rp_file_make_parent (order->output, error)
      || !rp_draft_open (&draft, order->output, error) || !rp_draft_write (&draft, file, error)
      || !check_draft (&draft, analysis, error)
      || !rp_draft_rename (&draft, order->output, order->overwrite, error))
    return NULL;

  if (!analysis->has_ms)
    g_strv_builder_add (
      notes,
      _ ("The run has no confirmed chart here, so the receiver needs one to see milliseconds."));
  return g_strv_builder_end (notes);
}

static void
order_free (gpointer data)
{
  RpShareOrder *order = data;

  rp_opened_run_unref (order->run);
  g_free ((char *) order->output);
  g_free (order);
}

static gpointer
share_in_thread (gpointer order, GCancellable *cancellable, GError **error)
{
  return rp_share (order, error);
}

void
rp_share_async (const RpShareOrder *order, GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { share_in_thread, order_free, (GDestroyNotify) g_strfreev };
  RpShareOrder copy = { rp_opened_run_ref (order->run), g_strdup (order->output), order->with_level,
                        order->overwrite };

  rp_work_async (&work, g_memdup2 (&copy, sizeof copy), NULL, callback, user_data);
}

RP_DEFINE_FINISH (GStrv, rp_share_finish)
