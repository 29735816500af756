#include "render/video/rp-render.h"

#include <glib/gi18n.h>

#include "util/rp-error.h"
#include "util/rp-file.h"

/* Real seconds before the first hit of a run that starts in mid-level. */
#define LEAD_IN 2
#define MAX_HOURS 24

char *
rp_render_dup_stem (const char *song, const char *artist, RpOutcome outcome, double x_accuracy,
                    const RpRenderOptions *options)
{
  g_autofree char *title = rp_video_composer_dup_title (song, artist);
  g_autofree char *name = rp_file_name_from_text (title);
  GString *stem = g_string_new (name);
  char score[G_ASCII_DTOSTR_BUF_SIZE];

  if (options->first_floor >= 0)
    g_string_append_printf (stem, " %d-%d", options->first_floor, options->last_floor);
  else if (outcome == RP_OUTCOME_CLEAR && !isnan (x_accuracy))
    g_string_append_printf (
      stem, " %s",
      g_ascii_formatd (score, sizeof score, "%.2f", rp_percent_to_show (x_accuracy, 2)));
  if (options->video.has_alpha)
    g_string_append_printf (stem, " %s", C_ ("file name", "overlay"));

  return g_string_free (stem, FALSE);
}

/* The time of the hit that leaves the floor before `floor`, which must be one that the run reached.
 */
static double
find_landing (const RpSeries *series, int floor)
{
  const RpRun *run = series->analysis->run;
  guint hit = 0;

  while (hit + 1 < run->n_hits && run->hits[hit + 1].floor < floor)
    hit++;

  return series->times[series->point_of_hit[hit]];
}

/* From floor 0 it starts as the game does, with the song or the countdown, whichever is first. */
static double
find_start (const RpSeries *series)
{
  const RpAnalysis *analysis = series->analysis;

  if (analysis->chart != NULL && analysis->run->hits[0].floor == 0)
    return fmin (fmin (analysis->chart->clock_lead, 0), series->times[0]);

  return series->times[0] - LEAD_IN * rp_series_get_rate (series);
}

static gboolean
refuse_length (GError **error)
{
  return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
                  _ ("The video would be longer than the limit of 24 hours"));
}

gboolean
rp_render_find_span (const RpSeries *series, const RpRenderOptions *options, double *start,
                     double *end, GError **error)
{
  const RpRun *run = series->analysis->run;
  gboolean is_whole = options->first_floor < 0;

  if (run->n_hits == 0)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                    _ ("The run has no hits to show"));

  if (!is_whole
      && (options->first_floor < run->hits[0].floor
          || options->last_floor > rp_run_get_end_floor (run)))
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                    _ ("The run covers only the floors %d..%d"), run->hits[0].floor,
                    rp_run_get_end_floor (run));

  *start = is_whole || options->first_floor == run->hits[0].floor
             ? find_start (series)
             : find_landing (series, options->first_floor);
  *end = fmax (is_whole ? series->times[series->n_points - 1]
                        : find_landing (series, options->last_floor),
               *start);

  return (*end - *start) / rp_series_get_rate (series) <= MAX_HOURS * 3600 || refuse_length (error);
}

static RpVideoSpec
fit_to_format (RpVideoSpec video)
{
  if (video.format != RP_VIDEO_GIF)
    {
      video.width += video.width % 2;
      video.height += video.height % 2;
    }
  else if (video.fps_n > RP_GIF_MAX_FPS * video.fps_d)
    {
      video.fps_n = RP_GIF_MAX_FPS;
      video.fps_d = 1;
    }

  return video;
}

gboolean
rp_render_plan (RpSeries *series, const char *output, const RpRenderOptions *options,
                RpVideoComposerPlan *plan, GError **error)
{
  guint64 least_size;

  *plan = (RpVideoComposerPlan){ .series = series,
                                 .video = fit_to_format (options->video),
                                 .supersampling = options->supersampling };
  if (!rp_render_options_check (options, error)
      || (output != NULL && !rp_file_check_free (output, options->overwrite, error))
      || !rp_render_find_span (series, options, &plan->start, &plan->end, error))
    return FALSE;

  if ((plan->end - plan->start) / rp_series_get_rate (series) / options->speed > MAX_HOURS * 3600)
    return refuse_length (error);

  plan->video.n_pictures = rp_video_plan_count_frames (plan, options);
  least_size = rp_video_spec_count_least_bytes (&plan->video, !(options->sounds & RP_SOUND_SONG));
  return plan->video.max_size == 0 || plan->video.max_size >= least_size
         || rp_video_spec_refuse_size (&plan->video, least_size, error);
}

gboolean
rp_render (const RpRenderSource *source, const char *output, const RpRenderOptions *options,
           RpProgressFunc progress, gpointer progress_data, RpRenderResult *result,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (RpSeries) series = rp_series_new_compared (source->analysis, source->comparison);
  g_autoptr (RpVideoComposer) composer = NULL;
  RpVideoComposerPlan plan;

  if (!rp_render_plan (series, output, options, &plan, error)
      || (composer = rp_video_composer_new (source, output, options, &plan, cancellable, error))
           == NULL)
    return FALSE;

  rp_video_composer_set_progress (composer, progress, progress_data);
  for (guint64 i = 0; i < rp_video_composer_count_frames (composer); i++)
    {
      if (!rp_video_composer_add_frame (composer, error))
        return FALSE;

      rp_video_composer_add_sound (composer, NULL, rp_video_composer_count_sound_due (composer));
    }

  return rp_video_composer_finish (composer, result, error);
}

void
rp_render_result_clear (RpRenderResult *self)
{
  g_clear_pointer (&self->encoder.reason, g_free);
  g_clear_pointer (&self->notes, g_strfreev);
}
