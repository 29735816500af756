#include "media/rp-render.h"

#include <glib/gi18n.h>

#include "analysis/rp-describe.h"
#include "media/rp-mixer.h"
#include "scene/rp-painter.h"
#include "util/rp-file.h"
#include "util/rp-text.h"

/* Real seconds before the first hit of a run that starts in mid-level. */
#define LEAD_IN 2
#define MAX_HOURS 24

static char *
dup_title (const char *rich_song, const char *rich_artist)
{
  g_autofree char *song = rp_describe_song (rich_song);
  g_autofree char *artist = rp_text_strip_rich (rich_artist);

  return *artist != '\0' ? g_strconcat (artist, " - ", song, NULL) : g_steal_pointer (&song);
}

char *
rp_render_dup_stem (const char *song, const char *artist, RpOutcome outcome, double x_accuracy,
                    const RpRenderOptions *options)
{
  g_autofree char *title = dup_title (song, artist);
  g_autofree char *name = rp_file_name_from_text (title);
  GString *stem = g_string_new (name);

  if (options->first_floor >= 0)
    g_string_append_printf (stem, " %d-%d", options->first_floor + 1, options->last_floor + 1);
  else if (outcome == RP_OUTCOME_CLEAR && !isnan (x_accuracy))
    g_string_append_printf (stem, " %.2f", x_accuracy * 100);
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

gboolean
rp_render_find_span (const RpSeries *series, const RpRenderOptions *options, double *start,
                     double *end, GError **error)
{
  const RpRun *run = series->analysis->run;
  gboolean is_whole = options->first_floor < 0;

  if (run->n_hits == 0)
    {
      g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                           _ ("The run has no hits to show"));
      return FALSE;
    }

  if (!is_whole
      && (options->first_floor < run->hits[0].floor
          || options->last_floor > rp_run_get_end_floor (run)))
    {
      g_set_error (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                   _ ("The run covers only the floors %d..%d"), run->hits[0].floor,
                   rp_run_get_end_floor (run));
      return FALSE;
    }

  *start = is_whole || options->first_floor == run->hits[0].floor
             ? find_start (series)
             : find_landing (series, options->first_floor);
  *end = fmax (is_whole ? series->times[series->n_points - 1]
                        : find_landing (series, options->last_floor),
               *start);

  if ((*end - *start) / rp_series_get_rate (series) <= MAX_HOURS * 3600)
    return TRUE;

  g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
                       _ ("The video would be longer than the limit of 24 hours"));
  return FALSE;
}

typedef struct
{
  RpScene *scene;
  RpSoundtrack *soundtrack;
  RpVideoWriter *writer;
  RpVideoSpec spec;
  double frame_length; /* chart seconds */
} Render;

static void
render_clear (Render *self)
{
  g_clear_pointer (&self->writer, rp_video_writer_free);
  g_clear_pointer (&self->soundtrack, rp_soundtrack_unref);
  g_clear_pointer (&self->scene, rp_scene_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Render, render_clear)

static gboolean
write_frames (Render *self, const RpRenderOptions *options, const RpRenderResult *plan,
              RpProgressFunc progress, gpointer progress_data, GError **error)
{
  int width = self->spec.width * options->supersampling,
      height = self->spec.height * options->supersampling;
  g_autoptr (RpPainter) painter = rp_painter_new (self->scene, width, height, self->spec.has_alpha);
  g_autoptr (RpMixer) mixer = rp_mixer_new (self->soundtrack, options->sounds, plan->start, 1);
  g_autofree float *samples = g_new (float, 2 * (RP_MIX_RATE + (gsize) 1));

  for (guint64 i = 0; i < plan->n_frames; i++)
    {
      cairo_surface_t *surface =
        rp_painter_draw (painter, plan->start + (double) i * self->frame_length);
      gsize n_due;

      if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
        {
          g_set_error (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                       _ ("The picture cannot be drawn: %s"),
                       cairo_status_to_string (cairo_surface_status (surface)));
          return FALSE;
        }

      if (!rp_video_writer_add_picture (
            self->writer,
            &(RpPicture){ (guint32 *) cairo_image_surface_get_data (surface), width, height,
                          width },
            error))
        return FALSE;

      n_due = rp_video_writer_count_sound_due (self->writer);
      rp_mixer_read (mixer, samples, n_due);
      rp_video_writer_add_sound (self->writer, samples, n_due);

      if (progress != NULL)
        progress ((double) i / (double) plan->n_frames, progress_data);
    }

  return TRUE;
}

static GStrv
gather_notes (const Render *self, const RpVideoSpec *asked)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  g_strv_builder_addv (notes, (const char **) self->scene->notes);
  g_strv_builder_addv (notes, (const char **) self->soundtrack->notes);

  if (self->spec.width != asked->width || self->spec.height != asked->height)
    {
      g_autofree char *note = g_strdup_printf (_ ("The size is %d×%d, as players need even sides."),
                                               self->spec.width, self->spec.height);

      g_strv_builder_add (notes, note);
    }

  return g_strv_builder_end (notes);
}

gboolean
rp_render (const RpRenderSource *source, const char *output, const RpRenderOptions *options,
           RpProgressFunc progress, gpointer progress_data, RpRenderResult *result,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (RpSeries) series = rp_series_new (source->analysis);
  g_autofree char *title =
    dup_title (source->analysis->run->meta.song_name, source->analysis->run->meta.artist_name);
  g_auto (Render) self = { .spec = options->video };
  double rate = rp_series_get_rate (series), end;

  if (!rp_render_options_check (options, error)
      || !rp_file_check_free (output, options->overwrite, error)
      || !rp_render_find_span (series, options, &result->start, &end, error))
    return FALSE;

  /* The last frame is the first that shows the end. */
  end += options->tail * rate;
  self.frame_length = rate * self.spec.fps_d / self.spec.fps_n;
  result->n_frames = (guint64) ceil ((end - result->start) / self.frame_length) + 1;
  self.spec.width += self.spec.width % 2;
  self.spec.height += self.spec.height % 2;

  self.scene = rp_scene_new (series, source->chart_path, options->hidden);
  self.soundtrack = rp_soundtrack_new (self.scene, source->replay_path, source->chart_path,
                                       self.spec.has_alpha ? 0 : options->sounds,
                                       end + 2 * self.frame_length, cancellable);
  if (self.soundtrack->failure != NULL)
    {
      g_propagate_error (error, g_error_copy (self.soundtrack->failure));
      return FALSE;
    }

  self.writer = rp_video_writer_new (&self.spec, output, title, cancellable, error);
  if (self.writer == NULL || !write_frames (&self, options, result, progress, progress_data, error)
      || !rp_video_writer_finish (self.writer, options->overwrite, error))
    return FALSE;

  result->encoder = rp_video_writer_get_encoder (self.writer);
  result->notes = gather_notes (&self, &options->video);
  return TRUE;
}

void
rp_render_result_clear (RpRenderResult *self)
{
  g_clear_pointer (&self->notes, g_strfreev);
}

char *
rp_render_describe_encoder (const char *encoder)
{
  if (g_str_equal (encoder, "nvenc") || g_str_equal (encoder, "vaapi"))
    return g_strdup_printf (_ ("Encoded on the graphics card, with %s."),
                            encoder[0] == 'n' ? "NVENC" : "VA-API");

  return g_strdup_printf (_ ("Encoded on the CPU, with %s."), encoder);
}
