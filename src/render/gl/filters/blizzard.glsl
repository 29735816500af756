/* Near flakes are larger and faster. A cell holds at most one. */
vec3
apply (vec2 uv, Pass pass)
{
  vec2 wind = vec2 (0.9, 0.55) * pass.i * pass.age;
  float snow = 0.04;

  for (float layer = 1.0; layer <= 3.0; layer++)
    {
      vec2 point = to_heights (uv) * (2.0 + 7.0 * layer) + wind * (13.0 + 3.0 * layer);
      vec3 flake = dice (point, layer);
      vec2 offset = fract (point) - 0.15 - 0.7 * flake.xy;

      snow += max (1.0 - dot (offset, offset) * (45.0 + 160.0 * flake.z), 0.0) * (0.9 - 0.15 * layer);
    }

  return mix (read (uv), vec3 (1.0), min (snow, 1.0));
}
