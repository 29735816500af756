#include "app/edit/rp-stripping.h"

#include <glib/gi18n.h>

#include "app/work/rp-work.h"
#include "util/rp-zip.h"

typedef struct
{
  RpStrip *strip;
  RpStripOptions options;
  char *path;
  gboolean overwrite_source;
} Params;

static gpointer
load (gpointer path, GCancellable *cancellable, GError **error)
{
  return rp_strip_load (path, error);
}

void
rp_strip_load_async (const char *path, GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { load, g_free, (GDestroyNotify) rp_strip_unref };

  rp_work_async (&work, g_strdup (path), NULL, callback, user_data);
}

RP_DEFINE_FINISH (RpStrip *, rp_strip_load_finish)

char *
rp_chart_suggest_copy_path (const char *chart_path, const char *remark)
{
  g_autofree char *source = rp_chart_dup_file_path (chart_path);
  gsize length = rp_chart_has_extension (source) || rp_zip_has_extension (source)
                   ? (gsize) (strrchr (source, '.') - source)
                   : strlen (source);

  return g_strdup_printf ("%.*s (%s).adofai", (int) length, source, remark);
}

char *
rp_strip_suggest_path (const RpStrip *strip)
{
  return rp_chart_suggest_copy_path (rp_strip_get_path (strip), C_ ("file name", "stripped"));
}

static void
params_free (gpointer data)
{
  Params *params = data;

  rp_strip_unref (params->strip);
  g_free (params->path);
  g_free (params);
}

static gpointer
save (gpointer data, GCancellable *cancellable, GError **error)
{
  Params *params = data;

  if (!rp_strip_save (params->strip, &params->options, params->path, TRUE, params->overwrite_source,
                      error))
    return NULL;

  return g_steal_pointer (&params->path);
}

void
rp_strip_save_async (RpStrip *strip, const RpStripOptions *options, const char *path,
                     gboolean overwrite_source, GAsyncReadyCallback callback, gpointer user_data)
{
  static const RpWork work = { save, params_free, g_free };
  Params params = { rp_strip_ref (strip), *options, g_strdup (path), overwrite_source };

  rp_work_async (&work, g_memdup2 (&params, sizeof params), NULL, callback, user_data);
}

RP_DEFINE_FINISH (char *, rp_strip_save_finish)
