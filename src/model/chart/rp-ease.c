#include "model/chart/rp-ease.h"

#include <math.h>

#define BACK_OVERSHOOT 1.70158
#define ELASTIC_PERIOD 0.3

static gboolean
skip_prefix (RpSpan *name, const char *prefix)
{
  gsize length = strlen (prefix);

  if (name->length < length || memcmp (name->start, prefix, length) != 0)
    return FALSE;

  *name = (RpSpan){ name->start + length, name->length - length };
  return TRUE;
}

RpEase
rp_ease_parse (RpSpan name)
{
  static const char *const curves[RP_N_CURVES] = { "Linear", "Quad",    "Cubic", "Quart",
                                                   "Quint",  "Sine",    "Expo",  "Circ",
                                                   "Back",   "Elastic", "Bounce" };
  RpEase ease = { 0 };

  name = rp_span_unquote (name);
  ease.eases_in = skip_prefix (&name, "In");
  ease.eases_out = skip_prefix (&name, "Out");

  for (guint i = 0; i < RP_N_CURVES; i++)
    if (rp_span_equal (name, curves[i]))
      ease.curve = i;

  if (rp_span_equal (name, "Flash") && (ease.eases_in || ease.eases_out))
    ease.curve = RP_CURVE_QUAD;

  return ease;
}

/* A fall and three rebounds, each half as long as the last, played backwards. */
static double
bounce_in (double x)
{
  double position = (1 - x) * 2.75;
  double half_width = position < 1 ? 1 : position < 2 ? 0.5 : position < 2.5 ? 0.25 : 0.125;
  double middle = position < 1 ? 0 : 3 - 3 * half_width;

  return half_width * half_width - (position - middle) * (position - middle);
}

/* Run in and out, the springy curves are drawn wider, to make up for their halved height. */
static double
ease_in (RpEase ease, double x)
{
  gboolean is_half = ease.eases_in && ease.eases_out;

  switch (ease.curve)
    {
    case RP_CURVE_SINE:
      return 1 - cos (x * G_PI_2);
    case RP_CURVE_EXPO:
      return exp2 (10 * (x - 1));
    case RP_CURVE_CIRC:
      return 1 - sqrt (1 - x * x);
    case RP_CURVE_BACK:
      return x * x * (x + BACK_OVERSHOOT * (is_half ? 1.525 : 1) * (x - 1));
    case RP_CURVE_ELASTIC:
      return exp2 (10 * (x - 1))
             * cos ((x - 1) * 2 * G_PI / (ELASTIC_PERIOD * (is_half ? 1.5 : 1)));
    case RP_CURVE_BOUNCE:
      return bounce_in (x);
    default:
      return pow (x, ease.curve + 1);
    }
}

double
rp_ease_apply (RpEase ease, double elapsed, double duration)
{
  double x = elapsed / duration;

  if (!(elapsed < duration))
    return 1;
  if (elapsed <= 0)
    return 0;

  if (!ease.eases_out)
    return ease_in (ease, x);
  if (!ease.eases_in)
    return 1 - ease_in (ease, 1 - x);

  return x < 0.5 ? ease_in (ease, 2 * x) / 2 : 1 - ease_in (ease, 2 - 2 * x) / 2;
}
