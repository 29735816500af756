/* The centres of a honeycomb are those of two rectangular grids, one in the other's gaps. */
vec3
apply (vec2 uv, Pass pass)
{
  const vec2 period = vec2 (1.0, 1.7320508);
  float width = max (pass.i, 0.2) / 45.0;
  vec2 point = to_heights (uv) / width;
  vec2 first = mod (point, period) - 0.5 * period;
  vec2 second = mod (point + 0.5 * period, period) - 0.5 * period;
  vec2 offset = dot (first, first) < dot (second, second) ? first : second;
  float to_seam = 0.5 - max (abs (offset.x), dot (abs (offset), 0.5 * period));

  return read (uv - from_heights (offset * width)) * smoothstep (0.02, 0.08, to_seam);
}
