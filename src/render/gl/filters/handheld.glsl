vec3
apply (vec2 uv, Pass pass)
{
  vec2 cell = from_heights (vec2 (1.0 / 144.0));
  float shade = floor (dot (read ((floor (uv / cell) + 0.5) * cell), LUMA) * 3.5 + 0.45) / 3.0;

  return mix (vec3 (0.06, 0.2, 0.08), vec3 (0.66, 0.78, 0.2), shade);
}
