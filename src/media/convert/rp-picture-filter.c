#include "media/convert/rp-picture-filter-private.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavutil/pixdesc.h>
#include <math.h>

#include "media/convert/rp-recoder-private.h"

#define HAS_COLOUR_NEGOTIATION (LIBAVFILTER_VERSION_MAJOR >= 10)

struct _RpPictureFilter
{
  AVFilterGraph *graph;
  AVFilterContext *source;
  AVFilterContext *sink;
  AVRational time_base;
  AVFrame *model; /* has no pixels */
};

gboolean
rp_av_frame_is_rgb (const AVFrame *frame)
{
  return (av_pix_fmt_desc_get (frame->format)->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL))
         != 0;
}

gboolean
rp_av_frame_is_interlaced (const AVFrame *frame)
{
#ifdef AV_FRAME_FLAG_INTERLACED
  return (frame->flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
  return frame->interlaced_frame;
#endif
}

void
rp_av_frame_set_interlaced (AVFrame *frame, gboolean is_top_first)
{
#ifdef AV_FRAME_FLAG_INTERLACED
  frame->flags &= ~AV_FRAME_FLAG_TOP_FIELD_FIRST;
  frame->flags |= AV_FRAME_FLAG_INTERLACED | (is_top_first ? AV_FRAME_FLAG_TOP_FIELD_FIRST : 0);
#else
  frame->interlaced_frame = TRUE;
  frame->top_field_first = is_top_first;
#endif
}

static double
get_shape (int width, int height, AVRational aspect)
{
  return (aspect.num > 0 ? av_q2d (aspect) : 1) * width / height;
}

static int
round_to_even (double size)
{
  return 2 * (int) fmax (round (size / 2), 1);
}

/* The largest size inside the kind's at which the frame keeps its shape. */
static void
fit (const RpPictureKind *kind, const AVFrame *frame, int *width, int *height)
{
  double ratio = get_shape (frame->width, frame->height, frame->sample_aspect_ratio)
                 / get_shape (kind->width, kind->height, kind->aspect);
  int fitted_width = round_to_even (kind->width * fmin (ratio, 1));
  int fitted_height = round_to_even (kind->height / fmax (ratio, 1));

  *width = fitted_width < kind->width - 2 ? fitted_width : kind->width;
  *height = fitted_height < kind->height - 2 ? fitted_height : kind->height;
}

gboolean
rp_picture_kind_is_filled (const RpPictureKind *kind, const AVFrame *frame)
{
  int width, height;

  fit (kind, frame, &width, &height);
  return width == kind->width && height == kind->height;
}

/* The filters that do what the display matrix asks a player to. */
static const char *
get_turn (const gint32 *matrix)
{
  if (matrix == NULL)
    return "null";
  if (matrix[0] != 0)
    return matrix[0] > 0 ? "vflip" : matrix[4] > 0 ? "hflip" : "hflip,vflip";
  if (matrix[1] > 0)
    return matrix[3] < 0 ? "transpose=clock" : "transpose=cclock_flip";
  return matrix[3] > 0 ? "transpose=cclock" : "transpose=clock_flip";
}

static const char *
get_matrix_name (enum AVColorSpace space)
{
  static const char *const names[] = {
    [AVCOL_SPC_BT709] = "bt709",         [AVCOL_SPC_FCC] = "fcc",
    [AVCOL_SPC_SMPTE240M] = "smpte240m", [AVCOL_SPC_BT2020_NCL] = "bt2020",
    [AVCOL_SPC_BT2020_CL] = "bt2020",
  };

  return space < G_N_ELEMENTS (names) && names[space] != NULL ? names[space] : "bt601";
}

static char *
describe (const AVFrame *frame, const RpPictureKind *kind)
{
  GString *text = g_string_new (NULL);
  int width, height;

  g_string_printf (text, "buffer=video_size=%dx%d:pix_fmt=%d:time_base=%d/%d", frame->width,
                   frame->height, frame->format, kind->time_base.num, kind->time_base.den);
  /* Without these, the filters would convert the colours to those of an untagged picture. */
  if (HAS_COLOUR_NEGOTIATION)
    g_string_append_printf (text, ":colorspace=%d:range=%d", frame->colorspace, frame->color_range);
  if (rp_av_frame_is_interlaced (frame))
    g_string_append (text, ",bwdif=mode=send_field:deint=interlaced");

  fit (kind, frame, &width, &height);
  g_string_append_printf (text, ",scale=%d:%d:flags=bicubic+accurate_rnd:out_range=%s", width,
                          height, kind->is_full_range ? "pc" : "tv");
  if (rp_av_frame_is_rgb (frame)
      || (frame->colorspace != kind->space && frame->colorspace != AVCOL_SPC_UNSPECIFIED))
    g_string_append_printf (text, ":out_color_matrix=%s", get_matrix_name (kind->space));
  g_string_append_printf (text, ",format=%s", av_get_pix_fmt_name (kind->format));

  /* Padding works in whole pairs of pixels. */
  if (width != kind->width || height != kind->height)
    g_string_append_printf (text, ",pad=%d:%d:-1:-1,scale=%d:%d", kind->width + kind->width % 2,
                            kind->height + kind->height % 2, kind->width, kind->height);

  g_string_append_printf (text, ",%s,buffersink", get_turn (kind->turn));
  return g_string_free (text, FALSE);
}

RpPictureFilter *
rp_picture_filter_new (const AVFrame *frame, const RpPictureKind *kind, GError **error)
{
  g_autofree char *description = describe (frame, kind);
  RpPictureFilter *self = g_new0 (RpPictureFilter, 1);
  AVFilterInOut *inputs = NULL, *outputs = NULL;

  self->time_base = kind->time_base;
  self->model = av_frame_alloc ();
  av_frame_copy_props (self->model, frame);
  self->model->format = frame->format;
  self->model->width = frame->width;
  self->model->height = frame->height;

  self->graph = avfilter_graph_alloc ();
  if (rp_check_decoding (avfilter_graph_parse2 (self->graph, description, &inputs, &outputs),
                         error))
    {
      self->source = self->graph->filters[0];
      self->sink = self->graph->filters[self->graph->nb_filters - 1];
      if (rp_check_decoding (avfilter_graph_config (self->graph, NULL), error))
        return self;
    }

  rp_picture_filter_free (self);
  return NULL;
}

void
rp_picture_filter_free (RpPictureFilter *self)
{
  avfilter_graph_free (&self->graph);
  av_frame_free (&self->model);
  g_free (self);
}

gboolean
rp_picture_filter_takes (const RpPictureFilter *self, const AVFrame *frame)
{
  const AVFrame *model = self->model;

  return frame->width == model->width && frame->height == model->height
         && frame->format == model->format && frame->colorspace == model->colorspace
         && frame->color_range == model->color_range
         && av_cmp_q (frame->sample_aspect_ratio, model->sample_aspect_ratio) == 0
         && (rp_av_frame_is_interlaced (model) || !rp_av_frame_is_interlaced (frame));
}

int
rp_picture_filter_push (RpPictureFilter *self, AVFrame *frame)
{
  return av_buffersrc_add_frame (self->source, frame);
}

int
rp_picture_filter_pull (RpPictureFilter *self, AVFrame *frame)
{
  int result = av_buffersink_get_frame (self->sink, frame);

  if (result >= 0)
    frame->pts =
      av_rescale_q (frame->pts, av_buffersink_get_time_base (self->sink), self->time_base);
  return result;
}
