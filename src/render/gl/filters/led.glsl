/* A pixel that two stripes share takes its part of each. */
vec3
apply (vec2 uv, Pass pass)
{
  float cell = max (floor (abs (5.0 * pass.i) + 0.5), 1.0);
  vec2 pixel = floor (uv * size);
  vec2 corner = floor ((pixel + 0.5) / cell) * cell;
  vec3 starts = corner.x + cell * vec3 (0.0, 1.0, 2.0) / 3.0;
  vec3 stripes = max (min (starts + cell / 3.0, pixel.x + 1.0) - max (starts, pixel.x), 0.0);

  return read ((corner + 0.5 * cell) / size) * (1.0 + stripes) - 0.1
         - 0.1 * wave (pixel.y / 6.0 + 2.0 * seconds);
}
