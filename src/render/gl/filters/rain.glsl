/* Each column has a speed of its own, and a drop in some of its stretches. */
vec3
apply (vec2 uv, Pass pass)
{
  vec2 point = to_heights (uv);
  float across = (point.x - 0.15 * point.y) * 150.0;
  vec3 column = dice (vec2 (across, 0.0), 0.0);
  float along = (point.y + seconds * (1.4 + 1.2 * column.x)) * (3.0 + 3.0 * column.y);
  vec3 drop = dice (vec2 (across, along), 1.0);
  float streak = smoothstep (0.6, 1.0, wave (across)) * max (1.0 - 1.6 * fract (along), 0.0);

  return mix (read (uv), vec3 (0.85, 0.92, 1.0),
              clamp (0.5 * pass.i * streak * step (0.6, drop.x) * (0.6 + drop.y), 0.0, 1.0));
}
