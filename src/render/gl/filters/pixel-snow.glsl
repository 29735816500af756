/* The density is 0.9 at no intensity, where few flakes fall, and 1 at the full one. */
vec3
apply (vec2 uv, Pass pass)
{
  float snow = 0.0;

  for (float layer = 1.0; layer <= 2.0; layer++)
    {
      vec2 point = to_heights (uv) * 14.0 * layer + vec2 (wave (0.1 * layer * seconds), 2.5 * seconds);
      vec3 flake = dice (point, layer);
      vec2 offset = abs (fract (point) - 0.1 - 0.8 * flake.xy);

      snow += step (max (offset.x, offset.y), 0.07) * step (flake.z, 0.08 + 0.6 * pass.i) / layer;
    }

  return mix (read (uv), vec3 (1.0), min (snow, 1.0));
}
