#include "rp-test.h"

#include "render/gl/rp-gl-filters.h"

/* The picture's red grows to the right and its green upwards, so a pixel tells where it was read.
 */

#define WIDTH 96
#define HEIGHT 64
#define TOLERANCE (2.5 / 255)

typedef struct
{
  double red, green, blue;
} Colour;

typedef struct
{
  int width;
  int height;
  guint32 *pixels;
} Picture;

typedef Colour (*Painter) (double u, double v);

static RpGl *gl;

static void
picture_clear (Picture *self)
{
  g_free (self->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static Colour
ramp (double u, double v)
{
  return (Colour){ CLAMP (u, 0.5 / WIDTH, 1 - 0.5 / WIDTH),
                   CLAMP (v, 0.5 / HEIGHT, 1 - 0.5 / HEIGHT), 0.2 };
}

static Colour
grey (double u, double v)
{
  return (Colour){ 0.4, 0.4, 0.4 };
}

/* `y` counts from the bottom. */
static Colour
get_pixel (const Picture *self, int x, int y)
{
  guint32 pixel = self->pixels[(self->height - 1 - y) * self->width + x];

  return (Colour){ (pixel >> 16 & 0xff) / 255.0, (pixel >> 8 & 0xff) / 255.0,
                   (pixel & 0xff) / 255.0 };
}

static Picture
paint (Painter painter, int width, int height)
{
  Picture self = { width, height, g_new (guint32, (gsize) width * height) };

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        Colour colour = painter ((x + 0.5) / width, 1 - (y + 0.5) / height);

        self.pixels[y * width + x] =
          0xff000000
          | (guint32) (lround (colour.red * 255) << 16 | lround (colour.green * 255) << 8
                       | lround (colour.blue * 255));
      }

  return self;
}

static void
filter_picture (Picture *self, double seconds, const RpPass *passes, guint n_passes)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (RpPass));
  RpDrawList list = {
    .width = self->width, .height = self->height, .seconds = seconds, .passes = array
  };
  RpGlFilters *filters = rp_gl_filters_new (gl);
  RpGlTarget target = { 0 };

  g_array_append_vals (array, passes, n_passes);
  rp_gl_target_resize (&target, self->width, self->height);
  glBindTexture (GL_TEXTURE_2D, target.texture);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE,
                   self->pixels);

  rp_gl_filters_apply (filters, &list, self->width, self->height, &target);
  rp_gl_target_bind (&target);
  glReadPixels (0, 0, self->width, self->height, GL_RGBA, GL_UNSIGNED_BYTE, self->pixels);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);

  rp_gl_target_clear (&target);
  rp_gl_filters_free (filters);
}

static Picture
filter (Painter painter, RpFilter which, float intensity, double seconds)
{
  Picture self = paint (painter, WIDTH, HEIGHT);

  filter_picture (&self, seconds, &(RpPass){ which, intensity, seconds, .vector = { 3, 0.25 } }, 1);
  return self;
}

static void
assert_shows (const Picture *self, Painter expected)
{
  for (int y = 0; y < self->height; y++)
    for (int x = 0; x < self->width; x++)
      {
        Colour is = get_pixel (self, x, y),
               due = expected ((x + 0.5) / self->width, (y + 0.5) / self->height);

        rp_assert_near (is.red, CLAMP (due.red, 0, 1), TOLERANCE);
        rp_assert_near (is.green, CLAMP (due.green, 0, 1), TOLERANCE);
        rp_assert_near (is.blue, CLAMP (due.blue, 0, 1), TOLERANCE);
      }
}

static double
fract (double x)
{
  return x - floor (x);
}

static Colour
scale_about (Colour colour, double centre, double factor)
{
  return (Colour){ centre + (colour.red - centre) * factor,
                   centre + (colour.green - centre) * factor,
                   centre + (colour.blue - centre) * factor };
}

static Colour
grayscale_75 (double u, double v)
{
  return scale_about (ramp (u, v), 0.3 * u + 0.59 * v + 0.11 * 0.2, 0.25);
}

static Colour
invert (double u, double v)
{
  return scale_about (ramp (u, v), 0.5, -1);
}

static Colour
contrast_50 (double u, double v)
{
  return scale_about (ramp (u, v), 0.5, 1.5);
}

static Colour
posterize_20 (double u, double v)
{
  return (Colour){ floor (u * 4) / 4, floor (v * 4) / 4, 0 };
}

static Colour
pixelate_200 (double u, double v)
{
  return ramp ((floor (u * WIDTH / 8) * 8 + 4) / WIDTH, (floor (v * HEIGHT / 8) * 8 + 4) / HEIGHT);
}

static Colour
fisheye (double u, double v, double intensity)
{
  double q = 4.443 * (intensity - 0.5), r = hypot (u - 0.5, v - 0.5);
  double from = q > 0 ? tan (q * r) / (2 * tan (q / 2)) : atan (10 * q * r) / (2 * atan (5 * q));

  return ramp (0.5 + (u - 0.5) * from / r, 0.5 + (v - 0.5) * from / r);
}

static Colour
fisheye_80 (double u, double v)
{
  return fisheye (u, v, 0.8);
}

static Colour
fisheye_40 (double u, double v)
{
  return fisheye (u, v, 0.4);
}

static Colour
aberration_200 (double u, double v)
{
  return ramp (u + 0.06, v);
}

static Colour
tunnel (double u, double v)
{
  return ramp (fract (hypot (u - 0.5, v - 0.5) + 0.4),
               fract (atan2 (v - 0.5, u - 0.5) / (2 * G_PI) + 0.5));
}

static Colour
tile (double u, double v)
{
  return ramp (fract (u * 3), fract (v * 0.25));
}

static Colour
scroll (double u, double v)
{
  return ramp (u, fract (v + 0.25));
}

typedef struct
{
  const char *name;
  RpFilter filter;
  float intensity;
  Painter expected;
} Formula;

static const Formula formulas[] = {
  { "grayscale", RP_FILTER_GRAYSCALE, 0.75F, grayscale_75 },
  { "invert", RP_FILTER_INVERT, 0.3F, invert },
  { "contrast", RP_FILTER_CONTRAST, 0.5F, contrast_50 },
  { "posterize", RP_FILTER_POSTERIZE, 0.2F, posterize_20 },
  { "pixelate", RP_FILTER_PIXELATE, 2, pixelate_200 },
  { "fisheye-out", RP_FILTER_FISHEYE, 0.8F, fisheye_80 },
  { "fisheye-in", RP_FILTER_FISHEYE, 0.4F, fisheye_40 },
  { "fisheye-neutral", RP_FILTER_FISHEYE, 0.5F, ramp },
  { "aberration", RP_FILTER_ABERRATION, 2, aberration_200 },
  { "aberration-neutral", RP_FILTER_ABERRATION, 0.5F, ramp },
  { "tunnel", RP_FILTER_TUNNEL, 1, tunnel },
  { "screen-tile", RP_FILTER_SCREEN_TILE, 1, tile },
  { "screen-scroll", RP_FILTER_SCREEN_SCROLL, 1, scroll },
};

static void
test_formula (gconstpointer data)
{
  const Formula *formula = data;
  g_auto (Picture) picture = filter (ramp, formula->filter, formula->intensity, 1);

  assert_shows (&picture, formula->expected);
}

/* At 120%, a cell is 6 pixels wide. */
static void
test_led (void)
{
  g_auto (Picture) picture = filter (grey, RP_FILTER_LED, 1.2F, 1);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        Colour is = get_pixel (&picture, x, y);

        rp_assert_near (is.red, (x % 6 / 2 == 0 ? 0.8 : 0.4) - 0.15, 0.05 + TOLERANCE);
        rp_assert_near (is.green, (x % 6 / 2 == 1 ? 0.8 : 0.4) - 0.15, 0.05 + TOLERANCE);
        rp_assert_near (is.blue, (x % 6 / 2 == 2 ? 0.8 : 0.4) - 0.15, 0.05 + TOLERANCE);
      }
}

static Colour
white (double u, double v)
{
  return (Colour){ 1, 1, 1 };
}

/* More contrast leaves white as it is. Only the dark scanlines near the edge are not clipped. */
static void
test_televisions (void)
{
  g_auto (Picture) arcade = filter (grey, RP_FILTER_ARCADE, 1, 1);
  g_auto (Picture) eighties = filter (white, RP_FILTER_EIGHTIES_TV, 1, 4);
  double u = 0.5 / WIDTH, v = 34.5 / HEIGHT;
  double gain = 0.4 * pow (16 * u * v * (1 - u) * (1 - v), 0.3);

  rp_assert_near (get_pixel (&eighties, 0, 34).red, 3.66 * gain, TOLERANCE);
  rp_assert_near (get_pixel (&eighties, 0, 34).green, 2.94 * gain, TOLERANCE);
  rp_assert_near (get_pixel (&eighties, 0, 34).blue, 2.66 * gain, TOLERANCE);

  for (int y = 28; y <= 32; y += 4)
    rp_assert_near (get_pixel (&arcade, WIDTH / 2, y + 2).red
                      / get_pixel (&arcade, WIDTH / 2, y).red,
                    0.4 / 0.8, 0.02);
  rp_assert_near (get_pixel (&arcade, 0, 0).red, 0, TOLERANCE);
}

static void
test_compression (void)
{
  g_auto (Picture) picture = filter (ramp, RP_FILTER_COMPRESSION, 2, 1.01);
  g_auto (Picture) soon = filter (ramp, RP_FILTER_COMPRESSION, 2, 1.08);
  g_auto (Picture) next = filter (ramp, RP_FILTER_COMPRESSION, 2, 1.09);
  guint n_far = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        double shift = get_pixel (&picture, x, y).red - (x + 0.5) / WIDTH;

        rp_assert_near (shift, 0, 0.12 + TOLERANCE);
        rp_assert_near (get_pixel (&picture, x, y).green, (y + 0.5) / HEIGHT, TOLERANCE);
        n_far += fabs (shift) > 0.06;
      }

  g_assert_cmpuint (n_far, >, 0);
  g_assert_cmpuint (n_far, <, WIDTH * HEIGHT / 8);
  g_assert_cmpint (memcmp (picture.pixels, soon.pixels, sizeof (guint32) * WIDTH * HEIGHT), ==, 0);
  g_assert_cmpint (memcmp (picture.pixels, next.pixels, sizeof (guint32) * WIDTH * HEIGHT), !=, 0);
}

static Colour
upper_half (double u, double v)
{
  return (Colour){ v > 0.5, v > 0.5, v > 0.5 };
}

/* The slope across a blurred edge is the blur's own curve. */
static void
test_blur (void)
{
  static const float intensities[] = { 0.5F, 1, 6, 20 };

  for (guint i = 0; i < G_N_ELEMENTS (intensities); i++)
    {
      g_auto (Picture) picture = paint (upper_half, 8, 1080);
      double mean = 0, variance = 0;

      filter_picture (&picture, 0, &(RpPass){ RP_FILTER_BLUR, .intensity = intensities[i] }, 1);
      for (int y = 1; y < 1080; y++)
        {
          double slope = get_pixel (&picture, 4, y).red - get_pixel (&picture, 4, y - 1).red;

          mean += slope * y;
          variance += slope * (y - 540) * (y - 540);
        }

      rp_assert_near (mean, 540, 1);
      rp_assert_near (sqrt (variance) / (2 * intensities[i]), 1, 0.25);
    }
}

static Colour
stacked (double u, double v)
{
  Colour colour =
    scale_about (fisheye (CLAMP (u + 0.06, 0, 1 - 0.5 / WIDTH), fract (v + 0.25), 0.8), 0.5, -1);
  Colour unshifted = scale_about (fisheye (u, fract (v + 0.25), 0.8), 0.5, -1);

  unshifted.red = colour.red;
  return scale_about (unshifted, 0.5, 0.5);
}

/* These make two programs, with a warp on either side of a change of colour. */
static void
test_stack (void)
{
  static const RpPass passes[] = {
    { RP_FILTER_FISHEYE, .intensity = 0.8F },   { RP_FILTER_INVERT, .intensity = 1 },
    { RP_FILTER_ABERRATION, .intensity = 2 },   { RP_FILTER_SCREEN_SCROLL, .vector.y = 0.25 },
    { RP_FILTER_CONTRAST, .intensity = -0.5F },
  };
  g_auto (Picture) picture = paint (ramp, WIDTH, HEIGHT);

  filter_picture (&picture, 0, passes, G_N_ELEMENTS (passes));
  assert_shows (&picture, stacked);
}

static Colour
checks (double u, double v)
{
  return scale_about (ramp (u, v), 0, ((int) (u * 12) + (int) (v * 9)) % 2 ? 1 : 0.3);
}

static char *
digest (const Picture *self)
{
  return g_compute_checksum_for_data (G_CHECKSUM_MD5, (const guint8 *) self->pixels,
                                      sizeof (guint32) * self->width * self->height);
}

/* The looks of most are ours to choose. */
static void
test_each_has_its_own_look (void)
{
  g_autoptr (GHashTable) looks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (Picture) all = paint (checks, WIDTH, 360);
  RpPass passes[RP_N_FILTERS];

  g_hash_table_add (looks, digest (&all));
  for (RpFilter i = 0; i < RP_N_FILTERS; i++)
    {
      g_auto (Picture) picture = paint (checks, WIDTH, 360);

      passes[i] = (RpPass){ i, 0.9F, 2, { 0.3, 0.6 }, { 1, 1, 1, 1 } };
      filter_picture (&picture, 2, &passes[i], 1);
      if (!g_hash_table_add (looks, digest (&picture)))
        g_error ("Filter %u changes nothing, or looks like another", i);
    }

  filter_picture (&all, 2, passes, RP_N_FILTERS);
  g_assert_true (g_hash_table_add (looks, digest (&all)));
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  rp_test_init (&argc, &argv);
  gl = rp_gl_new (&error);
  g_assert_no_error (error);

  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    {
      g_autofree char *path = g_strconcat ("/filters/", formulas[i].name, NULL);

      g_test_add_data_func (path, &formulas[i], test_formula);
    }

  g_test_add_func ("/filters/led", test_led);
  g_test_add_func ("/filters/televisions", test_televisions);
  g_test_add_func ("/filters/compression", test_compression);
  g_test_add_func ("/filters/blur", test_blur);
  g_test_add_func ("/filters/stack", test_stack);
  g_test_add_func ("/filters/each-has-its-own-look", test_each_has_its_own_look);

  status = g_test_run ();
  rp_gl_free (gl);
  return status;
}
