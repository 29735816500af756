/* The light gathers where two bent waves cancel. */
vec3
apply (vec2 uv, Pass pass)
{
  float strength = 2.4 * pass.i;
  vec2 point = to_heights (uv) * 2.2;
  vec2 swell = vec2 (wave (point.y * 0.9 + 0.21 * seconds), wave (point.x * 0.7 - 0.17 * seconds));
  vec2 ripple = vec2 (wave (point.x + 0.5 * swell.x + 0.13 * seconds),
                      wave (point.y + 0.5 * swell.y - 0.11 * seconds)) - 0.5;
  float light = 1.0 - abs (ripple.x + ripple.y);

  light *= light * light;
  return read (uv + 0.003 * strength * ripple) * (1.0 + 0.1 * strength * light)
         + vec3 (0.02, 0.035, 0.045) * strength * light * light;
}
