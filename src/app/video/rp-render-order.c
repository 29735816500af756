#include "app/video/rp-render-order.h"

#include <glib/gi18n.h>

#include "game/video/rp-game-render.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

gboolean
rp_render_check_ghost (const RpOpenedRun *run, RpPictureSource source, GError **error)
{
  return (source == RP_SOURCE_PREVIEW && run != NULL && run->analysis->chart != NULL)
         || rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     _ ("A ghost is drawn only in the preview, and needs the chart"));
}

gboolean
rp_render_order_can_use_game (const RpRenderOrder *self)
{
  return !self->options.video.has_alpha && (self->run == NULL || !self->run->is_chart);
}

void
rp_render_order_settle (RpRenderOrder *self)
{
  RpRenderOptions *options = &self->options;

  if (!rp_render_order_can_use_game (self))
    options->source = RP_SOURCE_PREVIEW;

  if (options->source == RP_SOURCE_PREVIEW)
    {
      options->is_deterministic = FALSE;
      options->removed = rp_default_render_options.removed;
    }
  else
    {
      options->sounds = options->sounds & RP_SOUND_SONG ? options->sounds | RP_SOUND_HITS
                                                        : options->sounds & ~RP_SOUND_HITS;
      options->mix =
        (RpMix){ options->mix.song_volume, 1, .microphone_volume = options->mix.microphone_volume };
    }

  if (rp_render_check_ghost (self->run, options->source, NULL) && self->run->rival != NULL)
    self->ghost_path = self->run->rival->path;
}

gboolean
rp_render_order_check (const RpRenderOrder *self, GError **error)
{
  if (self->run != NULL && self->run->is_chart && self->options.source != RP_SOURCE_PREVIEW)
    return rp_fail (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    _ ("Only the preview draws a chart without a run"));

  return rp_render_options_check (&self->options, error)
         && (self->ghost_path == NULL
             || rp_render_check_ghost (self->run, self->options.source, error));
}

static char *
dup_run_stem (const RpOpenedRun *run, const RpRenderOptions *options)
{
  const RpAnalysis *analysis = run->analysis;

  return rp_render_dup_stem (analysis->run->meta.song_name, analysis->run->meta.artist_name,
                             analysis->outcome, run->is_chart ? NAN : analysis->score.x_accuracy,
                             options);
}

char *
rp_render_order_dup_output (const RpRenderOrder *self, const RpRunRow *row, GHashTable *taken)
{
  const RpRenderOptions *options = &self->options;
  g_autofree char *path = g_canonicalize_filename (self->output, NULL);
  g_autofree char *stem = NULL;

  if (!self->is_folder)
    return g_steal_pointer (&path);

  stem = row != NULL
           ? rp_render_dup_stem (row->song, row->artist, row->outcome, row->x_accuracy, options)
           : dup_run_stem (self->run, options);
  return rp_file_dup_free_path (path, stem, rp_video_format_get_name (options->video.format),
                                taken);
}

gboolean
rp_render_run (RpGame *game, RpOpenedRun *run, const char *output, const RpRenderOptions *options,
               RpWorkProgress *progress, RpRenderResult *result, GCancellable *cancellable,
               GError **error)
{
  if (options->source != RP_SOURCE_PREVIEW)
    return rp_game_render (game, run, output, options, rp_work_progress_report, progress, result,
                           cancellable, error);

  return rp_render (&(RpRenderSource){ run->analysis, run->path, run->chart_path, run->comparison },
                    output, options, rp_work_progress_report, progress, result, cancellable, error);
}
