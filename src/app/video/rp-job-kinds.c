#include "app/video/rp-job-kinds-private.h"

#include <glib/gi18n.h>

#include "app/video/rp-footage-order.h"
#include "app/video/rp-render-order.h"
#include "model/formats/rp-share-file.h"

static GStrv
convert (const RpJobParams *params, GError **error)
{
  RpConvertOptions options = { .overwrite = rp_json_get_boolean (params->options, "overwrite"),
                               .progress = rp_work_progress_report,
                               .progress_data = params->progress };

  if (rp_video_format_parse (rp_json_get_text (params->options, "format"), &options.format))
    return rp_video_convert (params->input, params->output, &options, params->cancellable, error);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The job is damaged or comes from a newer Reprise"));
  return NULL;
}

static GStrv
render (const RpJobParams *params, GError **error)
{
  g_autofree char *chart_path = rp_json_dup_path (params->options, "chart");
  g_autofree char *ghost_path = rp_json_dup_path (params->options, "ghost");
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_auto (RpRenderResult) result = { 0 };
  g_autoptr (RpOpenedRun) run = NULL;
  g_autofree char *encoder = NULL;
  RpRenderOptions options;

  if (!rp_render_options_from_json (&options, params->options, error)
      || (run = rp_path_names_chart (params->input)
                  ? rp_opened_run_new_autoplay (params->input, error)
                  : rp_opened_run_load (params->input, chart_path, error))
           == NULL
      || (ghost_path != NULL && !rp_opened_run_compare (run, NULL, ghost_path, error))
      || !rp_render_run (params->game, run, params->output, &options, params->progress, &result,
                         params->cancellable, error))
    return NULL;

  encoder = rp_encoder_describe (result.encoder.name);
  g_strv_builder_add (notes, encoder);
  g_strv_builder_add (notes, result.encoder.reason);
  g_strv_builder_addv (notes, (const char **) result.notes);
  return g_strv_builder_end (notes);
}

static GStrv
edit_footage (const RpJobParams *params, GError **error)
{
  return rp_footage_order_run_stored (params->options, params->output, params->progress,
                                      params->cancellable, error);
}

const RpJobKind *
rp_job_kind_find (const char *name)
{
  static const RpJobKind kinds[] = {
    { "convert", N_ ("Converting"), convert },
    { "render", N_ ("Rendering"), render },
    { "cut", N_ ("Cutting"), edit_footage },
    { "join", N_ ("Joining"), edit_footage },
    { "overlay", N_ ("Adding the overlay"), edit_footage },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].name, name))
      return &kinds[i];

  return NULL;
}
