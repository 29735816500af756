#include "media/cut/rp-blend-private.h"

#include <libavutil/csp.h>
#include <libavutil/pixdesc.h>

/* Where HDR has the white of graphics, as a share of its signal (ITU-R BT.2408). */
#define PQ_WHITE 0.58F
#define HLG_WHITE 0.75F
/* Players take an untagged picture above this height for BT.709, and others for BT.601. */
#define TALLEST_STANDARD_DEFINITION 576

/* A plane's value is `base` plus the weighted red, green and blue. */
typedef struct
{
  float base;
  float weights[3];
} Plane;

static void
describe_planes (const AVCodecContext *encoder, float scale, Plane planes[3])
{
  const AVLumaCoefficients *tagged = av_csp_luma_coeffs_from_avcsp (encoder->colorspace);
  const AVLumaCoefficients *luma =
    tagged != NULL
      ? tagged
      : av_csp_luma_coeffs_from_avcsp (
        encoder->height > TALLEST_STANDARD_DEFINITION ? AVCOL_SPC_BT709 : AVCOL_SPC_SMPTE170M);
  const float shares[3] = { (float) av_q2d (luma->cr), (float) av_q2d (luma->cg),
                            (float) av_q2d (luma->cb) };
  float white = encoder->color_trc == AVCOL_TRC_SMPTE2084      ? PQ_WHITE
                : encoder->color_trc == AVCOL_TRC_ARIB_STD_B67 ? HLG_WHITE
                                                               : 1;
  float gain = white * scale / 255;

  planes[0].base = 16 * scale;
  planes[1].base = planes[2].base = 128 * scale;
  for (int i = 0; i < 3; i++)
    {
      planes[0].weights[i] = 219 * gain * shares[i];
      planes[1].weights[i] = 112 * gain * ((float) (i == 2) - shares[i]) / (1 - shares[2]);
      planes[2].weights[i] = 112 * gain * ((float) (i == 0) - shares[i]) / (1 - shares[0]);
    }
}

/* Covers one sample with the mean of `n_pixels`. */
static inline void
blend (guint8 *row, int x, gboolean is_deep, const Plane *plane, const guint32 *pixels,
       int n_pixels)
{
  float under = (float) (is_deep ? ((guint16 *) row)[x] : row[x]), change = 0;

  for (int i = 0; i < n_pixels; i++)
    change += (plane->base - under) * (float) (pixels[i] >> 24) / 255
              + plane->weights[0] * (float) (pixels[i] >> 16 & 0xff)
              + plane->weights[1] * (float) (pixels[i] >> 8 & 0xff)
              + plane->weights[2] * (float) (pixels[i] & 0xff);

  if (is_deep)
    ((guint16 *) row)[x] = (guint16) (under + change / (float) n_pixels + 0.5F);
  else
    row[x] = (guint8) (under + change / (float) n_pixels + 0.5F);
}

static guint8 *
get_row (const AVFrame *frame, int plane, int y)
{
  return frame->data[plane] + (gssize) y * frame->linesize[plane];
}

int
rp_av_frame_blend (AVFrame *frame, const AVCodecContext *encoder, const RpPicture *layer)
{
  gboolean is_deep = av_pix_fmt_desc_get (frame->format)->comp[0].depth > 8;
  int result = av_frame_make_writable (frame);
  Plane planes[3];

  describe_planes (encoder, is_deep ? 4 : 1, planes);
  for (int y = 0; result >= 0 && y + 1 < frame->height; y += 2)
    {
      const guint32 *upper = layer->pixels + y * layer->stride, *lower = upper + layer->stride;

      for (int x = 0; x + 1 < frame->width; x += 2)
        {
          const guint32 square[4] = { upper[x], upper[x + 1], lower[x], lower[x + 1] };

          if ((square[0] | square[1] | square[2] | square[3]) == 0)
            continue;

          for (int i = 0; i < 4; i++)
            blend (get_row (frame, 0, y + i / 2), x + i % 2, is_deep, &planes[0], &square[i], 1);
          for (int i = 1; i < 3; i++)
            blend (get_row (frame, i, y / 2), x / 2, is_deep, &planes[i], square, 4);
        }
    }

  return result;
}
