vec3
apply (vec2 uv, Pass pass)
{
  vec2 cell = max (4.0 * pass.i, 1.0) / size;

  return read ((floor (uv / cell) + 0.5) * cell);
}
