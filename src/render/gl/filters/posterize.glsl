vec3
apply (vec2 uv, Pass pass)
{
  float n_steps = max (20.0 * pass.i, 1.0);

  return floor (read (uv) * n_steps + 0.001) / n_steps;
}
