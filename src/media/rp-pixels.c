#include "media/rp-pixels.h"

#include <math.h>

/* videoconvert and swscale take longer over a frame than drawing it does, and libyuv has no BT.709.
 * These loops are plain enough for the compiler to vectorise. Only an ELF program can choose
 * among clones as it loads. */
#if defined(__x86_64__) && defined(__ELF__) && !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define VECTORISED
#endif

/* Two channels to a word, with room for a sum of 256. */
#define PAIR 0x00ff00ff
/* The pixels of a row that are converted at once. */
#define BLOCK 64
/* The pixels in a line of the cache. */
#define LINE 16

VECTORISED static void
add_row (const guint32 *restrict pixels, int width, int factor, guint32 *restrict red_blue,
         guint32 *restrict alpha_green)
{
  for (int i = 0; i < factor; i++)
    for (gssize x = 0; x < width; x++)
      {
        red_blue[x] += pixels[x * factor + i] & PAIR;
        alpha_green[x] += pixels[x * factor + i] >> 8 & PAIR;
      }
}

static inline guint32
divide_pair (guint32 sums, guint32 reciprocal)
{
  return (((sums >> 16) * reciprocal + 0x8000) & 0xff0000)
         | ((sums & 0xffff) * reciprocal + 0x8000) >> 16;
}

void
rp_picture_shrink (const RpPicture *from, int factor, const RpPicture *to)
{
  g_autofree guint32 *sums = g_new (guint32, 2 * (gsize) to->width);
  guint32 reciprocal = 0x10000 / (factor * factor);

  for (gssize y = 0; y < to->height; y++)
    {
      memset (sums, 0, 2 * sizeof *sums * to->width);
      for (int i = 0; i < factor; i++)
        add_row (from->pixels + (y * factor + i) * from->stride, to->width, factor, sums,
                 sums + to->width);

      for (int x = 0; x < to->width; x++)
        to->pixels[y * to->stride + x] =
          divide_pair (sums[x], reciprocal) | divide_pair (sums[to->width + x], reciprocal) << 8;
    }
}

/* The weights are BT.709's, times 219/255 for luma and 224/255 for chroma, in 16 fractional bits.
 */
G_ALWAYS_INLINE static inline void
convert_luma (const guint32 *restrict pixels, int width, guint8 *restrict luma)
{
  for (int x = 0; x < width; x++)
    luma[x] = (11966 * (pixels[x] >> 16 & 0xff) + 40254 * (pixels[x] >> 8 & 0xff)
               + 4064 * (pixels[x] & 0xff) + (16 << 16) + 0x8000)
              >> 16;
}

G_ALWAYS_INLINE static inline void
convert_chroma (const guint32 *restrict upper, const guint32 *restrict lower, int width,
                guint8 *restrict u, guint8 *restrict v)
{
  for (gssize x = 0; x < width; x++)
    {
      guint32 a = upper[2 * x], b = upper[2 * x + 1], c = lower[2 * x], d = lower[2 * x + 1];
      guint32 red_blue = (a & PAIR) + (b & PAIR) + (c & PAIR) + (d & PAIR);
      guint32 green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
      guint32 red = red_blue >> 16, blue = red_blue & 0xffff;

      u[x] = ((128 << 18) + 0x20000 + 28784 * blue - 6596 * red - 22188 * green) >> 18;
      v[x] = ((128 << 18) + 0x20000 + 28784 * red - 26145 * green - 2639 * blue) >> 18;
    }
}

/* Most of a plain level is one colour, and a block of that is quicker to tell than to convert.
 * Waiting for memory is then most of the work, so the next two rows, `ahead` pixels on, are asked
 * for early. */
VECTORISED static void
convert_rows (const guint32 *restrict upper, const guint32 *restrict lower, int width, gssize ahead,
              guint8 *restrict upper_luma, guint8 *restrict lower_luma, guint8 *restrict u,
              guint8 *restrict v)
{
  int x = 0;

  for (; x + BLOCK <= width; x += BLOCK)
    {
      guint32 differences = upper[x] ^ lower[x + BLOCK - 1];
      guint8 flat[3];

      for (int i = 0; i < BLOCK; i += LINE)
        {
          __builtin_prefetch (upper + x + i + ahead);
          __builtin_prefetch (lower + x + i + ahead);
        }

      if (differences == 0)
        for (int i = 0; i < BLOCK; i++)
          differences |= (upper[x + i] ^ upper[x]) | (lower[x + i] ^ upper[x]);

      if (differences != 0)
        {
          convert_luma (upper + x, BLOCK, upper_luma + x);
          convert_luma (lower + x, BLOCK, lower_luma + x);
          convert_chroma (upper + x, lower + x, BLOCK / 2, u + x / 2, v + x / 2);
          continue;
        }

      convert_luma (upper + x, 1, &flat[0]);
      convert_chroma (upper + x, lower + x, 1, &flat[1], &flat[2]);
      memset (upper_luma + x, flat[0], BLOCK);
      memset (lower_luma + x, flat[0], BLOCK);
      memset (u + x / 2, flat[1], BLOCK / 2);
      memset (v + x / 2, flat[2], BLOCK / 2);
    }

  convert_luma (upper + x, width - x, upper_luma + x);
  convert_luma (lower + x, width - x, lower_luma + x);
  convert_chroma (upper + x, lower + x, (width - x) / 2, u + x / 2, v + x / 2);
}

void
rp_picture_to_i420 (const RpPicture *self, guint8 *const planes[3], const int strides[3])
{
  for (gssize y = 0; y < self->height; y += 2)
    convert_rows (self->pixels + y * self->stride, self->pixels + (y + 1) * self->stride,
                  self->width, y + 2 < self->height ? 2 * self->stride : 0,
                  planes[0] + y * strides[0], planes[0] + (y + 1) * strides[0],
                  planes[1] + y / 2 * strides[1], planes[2] + y / 2 * strides[2]);
}

void
rp_picture_to_bgra (const RpPicture *self, guint8 *bytes)
{
  for (gssize y = 0; y < self->height; y++)
    for (int x = 0; x < self->width; x++)
      {
        guint32 pixel = self->pixels[y * self->stride + x], alpha = pixel >> 24;

        for (int shift = 0; shift < 24; shift += 8)
          *bytes++ = alpha == 255 ? pixel >> shift & 0xff
                     : alpha == 0 ? 0
                                  : MIN (((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha, 255);
        *bytes++ = alpha;
      }
}

VECTORISED static void
swap_red_and_blue (const guint32 *restrict rgba, int count, guint32 *restrict pixels)
{
  for (int x = 0; x < count; x++)
    pixels[x] = 0xff000000 | (rgba[x] & 0xff) << 16 | (rgba[x] & 0xff00) | (rgba[x] >> 16 & 0xff);
}

void
rp_pixels_from_rgba (const guint32 *rgba, int count, guint32 *pixels)
{
  swap_red_and_blue (rgba, count, pixels);
}

/* `rest` is 1 - r² at the row's middle, and `step` a pixel in radii. */
VECTORISED static void
add_glow_row (guint32 *pixels, int n_pixels, float first_x, float step, float rest, guint32 argb)
{
  const guint32 red_blue = argb & PAIR, alpha_green = (argb >> 8 & 0xff) | 0xff0000;
  const float peak = (float) (argb >> 24) * 256 / 255;

  for (int i = 0; i < n_pixels; i++)
    {
      float x = first_x + (float) i * step, left = rest - x * x;
      guint32 share = (guint32) (int) (peak * left * left), pixel = pixels[i];

      pixels[i] =
        (((pixel & PAIR) * (256 - share) + red_blue * share + 0x800080) >> 8 & PAIR)
        | (((pixel >> 8 & PAIR) * (256 - share) + alpha_green * share + 0x800080) & ~PAIR);
    }
}

static int
clamp_to_side (double place, int side)
{
  return (int) fmin (fmax (ceil (place - 0.5), 0), side);
}

void
rp_picture_add_glow (const RpPicture *self, double x, double y, double radius, guint32 argb)
{
  int bottom = radius > 0 ? clamp_to_side (y + radius, self->height) : 0;

  for (int row = clamp_to_side (y - radius, self->height); row < bottom; row++)
    {
      double down = (row + 0.5 - y) / radius, rest = fmax (1 - down * down, 0);
      int left = clamp_to_side (x - radius * sqrt (rest), self->width);
      int right = clamp_to_side (x + radius * sqrt (rest), self->width);

      add_glow_row (self->pixels + (gssize) row * self->stride + left, right - left,
                    (float) ((left + 0.5 - x) / radius), (float) (1 / radius), (float) rest, argb);
    }
}
