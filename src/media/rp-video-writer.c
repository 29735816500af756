#include "media/rp-video-writer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "media/rp-master-private.h"
#include "media/rp-size-search-private.h"
#include "util/rp-error.h"
#include "util/rp-file.h"

/* Under a limit on size, each encoding stands for this part of the progress that is left. */
#define ENCODING_SHARE 0.6

struct _RpVideoWriter
{
  RpVideoSpec spec;
  char *path;
  char *title;
  GCancellable *cancellable;
  RpProgressFunc progress;
  gpointer progress_data;
  RpEncoding *first;
  guint64 n_sound_frames;

  /* Under a limit on size. */
  RpSizeSearch search;
  RpHandle sound; /* for the master, or -1 */
  GError *sound_error;
  RpEncoding *smaller; /* the best within the limit, if `first` is not */
};

RpVideoWriter *
rp_video_writer_new (const RpVideoSpec *spec, const char *path, const char *title,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (RpVideoWriter) self = g_new (RpVideoWriter, 1);
  g_autofree char *folder = g_path_get_dirname (path);
  const RpCompression usual = { 0, RP_SOUND_BIT_RATE };

  *self = (RpVideoWriter){
    .spec = *spec, .path = g_strdup (path), .title = g_strdup (title), .sound = -1
  };
  g_set_object (&self->cancellable, cancellable);
  rp_size_search_init (&self->search, spec);

  if (!rp_file_make_parent (path, error)
      || (self->first =
            rp_encoding_new (spec, spec->max_size > 0 ? &self->search.attempt.compression : &usual,
                             path, title, cancellable, error))
           == NULL
      || (spec->max_size > 0 && (self->sound = rp_handle_create_nameless (folder, error)) < 0))
    return NULL;

  return g_steal_pointer (&self);
}

void
rp_video_writer_free (RpVideoWriter *self)
{
  g_clear_pointer (&self->first, rp_encoding_free);
  g_clear_pointer (&self->smaller, rp_encoding_free);
  rp_handle_close (self->sound);
  g_clear_error (&self->sound_error);
  g_clear_object (&self->cancellable);
  g_free (self->title);
  g_free (self->path);
  g_free (self);
}

void
rp_video_writer_set_progress (RpVideoWriter *self, RpProgressFunc progress, gpointer data)
{
  self->progress = progress;
  self->progress_data = data;
}

/* `fraction` is of the encoding that is under way. */
static void
report (double fraction, gpointer data)
{
  RpVideoWriter *self = data;

  if (self->spec.max_size > 0)
    fraction =
      1 - pow (1 - ENCODING_SHARE, self->search.n_attempts) * (1 - ENCODING_SHARE * fraction);
  if (self->progress != NULL)
    self->progress (fraction, self->progress_data);
}

static RpEncoding *
get_result (RpVideoWriter *self)
{
  return self->smaller != NULL ? self->smaller : self->first;
}

const RpEncoderChoice *
rp_video_writer_get_encoder (RpVideoWriter *self)
{
  return rp_encoding_get_encoder (get_result (self));
}

RpVideoSpec
rp_video_writer_get_spec (RpVideoWriter *self)
{
  return rp_encoding_get_spec (get_result (self));
}

RpFades
rp_video_spec_get_fades (const RpVideoSpec *spec)
{
  return (RpFades){ spec->fade_in, spec->fade_out,
                    ((double) spec->n_pictures - 1) * spec->fps_d / spec->fps_n };
}

/* An overlay fades to nothing, and any other picture to black. */
static void
fade_picture (const RpVideoSpec *spec, GstVideoFrame *frame, guint64 number)
{
  const RpFades fades = rp_video_spec_get_fades (spec);
  double share = rp_fades_get_share (&fades, (double) number * spec->fps_d / spec->fps_n);
  int first = spec->has_alpha ? GST_VIDEO_COMP_A : 0;
  int last = spec->has_alpha ? GST_VIDEO_COMP_A : 2;

  for (int i = first; share < 1 && i <= last; i++)
    {
      int black = GST_VIDEO_INFO_IS_RGB (&frame->info) ? 0 : i == GST_VIDEO_COMP_Y ? 16 : 128;
      gssize step = GST_VIDEO_FRAME_COMP_PSTRIDE (frame, i);
      gssize length = step * GST_VIDEO_FRAME_COMP_WIDTH (frame, i);
      guint8 faded[256];

      for (int value = 0; value < 256; value++)
        faded[value] = (guint8) lround (black + (value - black) * share);

      for (gssize y = 0; y < GST_VIDEO_FRAME_COMP_HEIGHT (frame, i); y++)
        {
          guint8 *row = GST_VIDEO_FRAME_COMP_DATA (frame, i);

          row += y * GST_VIDEO_FRAME_COMP_STRIDE (frame, i);
          for (gssize x = 0; x < length; x += step)
            row[x] = faded[row[x]];
        }
    }
}

RpRawPicture *
rp_video_writer_convert (RpVideoWriter *self, const RpPicture *picture)
{
  RpRawPicture *raw = rp_encoding_new_picture (self->first);
  RpPicture shrunk = { NULL, self->spec.width, self->spec.height, self->spec.width };
  GstVideoFrame *frame = &raw->frame;

  if (picture->width > shrunk.width)
    {
      shrunk.pixels = g_new (guint32, (gsize) shrunk.width * shrunk.height);
      rp_picture_shrink (picture, picture->width / shrunk.width, &shrunk);
      picture = &shrunk;
    }

  if (rp_video_spec_has_planes (&self->spec))
    rp_picture_to_i420 (picture,
                        (guint8 *const[]){ frame->data[0], frame->data[1], frame->data[2] },
                        frame->info.stride);
  else
    rp_picture_to_bgra (picture, frame->data[0]);

  g_free (shrunk.pixels);
  return raw;
}

gboolean
rp_video_writer_add_raw (RpVideoWriter *self, RpRawPicture *picture, GError **error)
{
  guint64 number = rp_encoding_count_pictures (self->first);

  fade_picture (&self->spec, &picture->frame, number);
  if (number < self->spec.n_pictures)
    report ((double) number / (double) self->spec.n_pictures, self);
  return rp_encoding_add_picture (self->first, picture, error);
}

gboolean
rp_video_writer_add_picture (RpVideoWriter *self, const RpPicture *picture, GError **error)
{
  return rp_video_writer_add_raw (self, rp_video_writer_convert (self, picture), error);
}

gboolean
rp_video_writer_add_planes (RpVideoWriter *self, RpPlanesFunc fill, gpointer data, GError **error)
{
  g_autoptr (RpRawPicture) raw = rp_encoding_new_picture (self->first);
  GstVideoFrame *frame = &raw->frame;

  return fill (data, (guint8 *const[]){ frame->data[0], frame->data[1], frame->data[2] },
               frame->info.stride, error)
         && rp_video_writer_add_raw (self, g_steal_pointer (&raw), error);
}

gsize
rp_video_writer_count_sound_due (RpVideoWriter *self)
{
  return rp_encoding_count_sound_due (self->first);
}

void
rp_video_writer_add_sound (RpVideoWriter *self, const float *samples, gsize n_frames)
{
  const gsize frame_size = 2 * sizeof *samples;
  const RpFades fades = rp_video_spec_get_fades (&self->spec);
  float *faded;

  if (n_frames == 0)
    return;

  faded = g_memdup2 (samples, n_frames * frame_size);
  rp_fades_apply_to_sound (&fades, (double) self->n_sound_frames / RP_MIX_RATE, faded, n_frames);

  if (self->sound >= 0 && self->sound_error == NULL)
    rp_handle_write (self->sound, (goffset) (self->n_sound_frames * frame_size), faded,
                     n_frames * frame_size, &self->sound_error);
  self->n_sound_frames += n_frames;
  rp_encoding_add_sound (self->first, g_bytes_new_take (faded, n_frames * frame_size));
}

/* Makes the search's attempt, and keeps it if it is the best so far. */
static gboolean
encode_smaller (RpVideoWriter *self, RpEncodedSize *size, GError **error)
{
  const RpAttempt *attempt = &self->search.attempt;
  const RpMaster master = { rp_encoding_get_draft (self->first)->path,
                            rp_encoding_count_pictures (self->first), self->sound, report, self };
  g_autoptr (RpEncoding) encoding = NULL;
  RpVideoSpec spec = self->spec;

  spec.width = attempt->width;
  spec.height = attempt->height;
  spec.fps_d *= attempt->frame_step;
  encoding = rp_encoding_new (&spec, &attempt->compression, self->path, self->title,
                              self->cancellable, error);
  if (encoding == NULL || !rp_master_copy (&master, attempt->frame_step, encoding, error)
      || !rp_encoding_finish (encoding, size, error))
    return FALSE;

  if (size->total <= spec.max_size && size->total > self->search.best_size)
    {
      g_clear_pointer (&self->smaller, rp_encoding_free);
      self->smaller = g_steal_pointer (&encoding);
    }
  return TRUE;
}

static gboolean
fit_to_limit (RpVideoWriter *self, RpEncodedSize size, GError **error)
{
  const RpAttempt *attempt = &self->search.attempt;

  if (self->sound_error != NULL)
    return rp_propagate (error, g_steal_pointer (&self->sound_error));

  self->search.spec.n_pictures = rp_encoding_count_pictures (self->first);
  for (;;)
    {
      g_debug ("%d×%d, 1 frame in %d, quantiser %.1f, sound at %d: %" G_GUINT64_FORMAT " bytes",
               attempt->width, attempt->height, attempt->frame_step, attempt->compression.quantizer,
               attempt->compression.sound_bit_rate, size.total);
      if (!rp_size_search_advance (&self->search, &size))
        break;
      if (!encode_smaller (self, &size, error))
        return FALSE;
    }

  return self->search.best_size > 0 || rp_video_spec_refuse_size (&self->spec, size.total, error);
}

gboolean
rp_video_spec_refuse_size (const RpVideoSpec *spec, guint64 least_size, GError **error)
{
  g_autofree char *limit = g_format_size (spec->max_size);
  g_autofree char *least = g_format_size (least_size);

  return rp_fail (
    error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
    /* Translators: two sizes of files. */
    _ (
      "The video cannot fit in %s: even at its worst it takes %s or more. Make it shorter, lower its frame rate, or allow more."),
    limit, least);
}

gboolean
rp_video_writer_finish (RpVideoWriter *self, gboolean overwrite, GError **error)
{
  RpEncodedSize size;

  return rp_encoding_finish (self->first, &size, error)
         && (self->spec.max_size == 0 || fit_to_limit (self, size, error))
         && !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && rp_draft_publish (rp_encoding_get_draft (get_result (self)), self->path, overwrite,
                              error);
}
