/* A cell holds at most one petal, which turns and tumbles. Cells that began in view stay empty. */
vec3
apply (vec2 uv, Pass pass)
{
  vec3 colour = read (uv);

  for (float layer = 2.0; layer >= 1.0; layer--)
    {
      float n_rows = 2.0 + 4.0 * layer;
      vec2 point = (to_heights (uv) - vec2 (0.0, 1.0)) * n_rows + vec2 (0.6, 1.3) * pass.age;
      vec3 petal = dice (point, layer);
      float angle = TURN * petal.x + (2.0 * petal.y - 1.0) * 2.0 * seconds;
      vec2 offset = mat2 (cos (angle), sin (angle), -sin (angle), cos (angle))
                    * (fract (point) - 0.2 - 0.6 * petal.xy) / 0.17;
      float width = (0.2 + 0.45 * wave (petal.z * 9.0 + 0.5 * seconds)) * (1.0 + 0.35 * offset.x);
      float inside = width * (1.0 - offset.x * offset.x) - abs (offset.y);

      if (point.y > 0.0 && petal.z > 0.45 && abs (offset.x) < 1.0)
        colour = mix (colour, vec3 (1.0, 0.76, 0.85) + 0.1 * offset.x, smoothstep (0.0, 0.12, inside));
    }

  return colour;
}
