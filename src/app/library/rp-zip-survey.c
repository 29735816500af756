#include "app/library/rp-zip-survey.h"

#include "app/work/rp-work.h"
#include "model/chart/rp-chart-files.h"
#include "model/chart/rp-zipped-level.h"
#include "model/formats/rp-share-file.h"
#include "util/rp-file.h"

GStrv
rp_zip_survey (const char *path, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (RpZippedLevel) level = NULL;
  const char *const *charts;

  if (rp_path_names_run (path))
    return g_strv_builder_end (builder);
  if ((level = rp_zipped_level_open (path, error)) == NULL)
    return rp_file_prefix_error_null (error, path);

  charts = rp_zipped_level_get_charts (level);
  for (guint i = 0; charts[i] != NULL; i++)
    if (i == 0 || !rp_chart_is_backup (charts[i]))
      g_strv_builder_add (builder, charts[i]);

  return g_strv_builder_end (builder);
}

static gpointer
survey_in_thread (gpointer path, GCancellable *cancellable, GError **error)
{
  return rp_zip_survey (path, error);
}

void
rp_zip_survey_async (const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer user_data)
{
  static const RpWork work = { survey_in_thread, g_free, (GDestroyNotify) g_strfreev };

  rp_work_async (&work, g_strdup (path), cancellable, callback, user_data);
}

RP_DEFINE_FINISH (GStrv, rp_zip_survey_finish)
