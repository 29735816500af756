/* Each RpGlFeature that is asked for is defined. */

uniform sampler2D picture;
uniform sampler2D cover;
uniform sampler2D backdrop;

in vec2 uv;
in vec2 edges;
in vec2 spot;
flat in vec4 colour;
out vec4 result;

/* It is 1 at the origin. */
float
mottle (vec2 place)
{
  vec2 waves = abs (fract (place + 0.5) - 0.5);

  return 1.0 - 0.2 * waves.x * waves.y;
}

vec3
blend (vec3 below, vec3 above)
{
#if defined(OVERLAY)
  return mix (2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), step (0.5, below));
#elif defined(SOFT_LIGHT)
  return mix (below - (1.0 - 2.0 * above) * below * (1.0 - below),
              below + (2.0 * above - 1.0) * (sqrt (below) - below), step (0.5, above));
#else
  return abs (below - above);
#endif
}

void
main ()
{
  vec4 paint = colour;

#if defined(SHAPE)
  float rest = max (1.0 - dot (spot, spot), 0.0);

  paint *= rest * rest * clamp (min (edges.x, 1.0) + min (edges.y, 1.0) - 1.0, 0.0, 1.0);
#endif

#if defined(PICTURE)
  paint *= texture (picture, uv, -0.5);
#elif defined(SHAPE)
  paint.rgb *= mottle (uv);
#endif

#if defined(HARD)
  paint = vec4 (step (0.5, paint.a));
#endif

#if defined(INSIDE)
  paint *= texelFetch (cover, ivec2 (gl_FragCoord.xy), 0).a;
#elif defined(OUTSIDE)
  paint *= 1.0 - texelFetch (cover, ivec2 (gl_FragCoord.xy), 0).a;
#endif

#if defined(OVERLAY) || defined(SOFT_LIGHT) || defined(DIFFERENCE)
  paint.rgb = paint.a
              * blend (texelFetch (backdrop, ivec2 (gl_FragCoord.xy), 0).rgb,
                       min (paint.rgb / max (paint.a, 1e-5), 1.0));
#endif

  result = paint;
}
