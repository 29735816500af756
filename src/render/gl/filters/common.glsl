/* What every filter may use.
 *
 * A filter's file defines `vec3 apply (vec2 uv, Pass pass)`, which returns the new colour at `uv`.
 * In it, read() gives the picture as the filter before it has left it. */

struct Pass
{
  float i;   /* the intensity, 1 for 100% */
  float age; /* seconds since it was switched on */
  vec2 vector;
};

const float TURN = 6.2831853;
const vec3 LUMA = vec3 (0.3, 0.59, 0.11);

uniform vec2 size; /* of the output, in pixels */
uniform float seconds;

/* A place in heights of the picture, so that a circle is round and is as large in any video. */
vec2
to_heights (vec2 uv)
{
  return vec2 (uv.x * size.x / size.y, uv.y);
}

vec2
from_heights (vec2 point)
{
  return vec2 (point.x * size.y / size.x, point.y);
}

/* Three random numbers from 0 to 1, which are the same all over the unit square around `point`. */
vec3
dice (vec2 point, float seed)
{
  uvec3 n = uvec3 (ivec3 (floor (vec3 (point, seed))));
  uint bits = n.x * 0x9e3779b1u + n.y * 0x85ebca6bu + n.z * 0x27d4eb2fu + 0x165667b1u;

  bits = (bits ^ (bits >> 15)) * 0xc2b2ae35u;
  bits = (bits ^ (bits >> 13)) * 0x2c1b3c6du;
  return vec3 (ivec3 (uvec3 (bits >> 22, bits >> 12, bits >> 2) & 1023u)) / 1023.0;
}

/* From 0 at the whole numbers to 1 between them. It looks like a sine and costs far less. */
float
wave (float x)
{
  return smoothstep (0.0, 1.0, 1.0 - abs (2.0 * fract (x) - 1.0));
}

/* Where a curved screen shows `uv`. Its corners lie outside the picture. */
vec2
bulge (vec2 uv)
{
  vec2 offset = uv - 0.5;

  return 0.5 + offset * (1.0 + 0.16 * offset.yx * offset.yx);
}

/* A television's contrast, its dark edges at `on_screen`, and its scanlines at `uv`. */
vec3
tube (vec3 colour, vec2 on_screen, vec2 uv)
{
  vec2 inside = max (4.0 * on_screen * (1.0 - on_screen), 0.0);
  float scanline = 0.8 - 0.4 * wave ((uv.y * size.y - 0.5) / 4.0);

  return mix (colour, colour * colour, 0.5) * pow (inside.x * inside.y + 1e-12, 0.3) * scanline;
}

/* These two read the pass's own picture, so their filter must come first in it. */

vec3
find_edge (vec2 uv)
{
  vec2 reach = ceil (size.y / 540.0) / size;
  vec3 here = read (uv);

  return abs (read (uv + vec2 (reach.x, 0.0)) - here) + abs (read (uv + vec2 (0.0, reach.y)) - here);
}

/* The mean along a line. Neighbouring pixels read at different points, which hides how few there
 * are. */
vec3
smear (vec2 uv, vec2 line)
{
  float start = fract (dot (floor (uv * size), vec2 (0.5, 0.25))) + 0.125;
  vec3 sum = vec3 (0.0);

  for (int n = 0; n < 5; n++)
    sum += read (uv + line * ((float (n) + start) / 5.0 - 0.5));
  return sum / 5.0;
}
