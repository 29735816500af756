vec3
apply (vec2 uv, Pass pass)
{
  return smear (uv, (uv - 0.5) * length (uv - 0.5) * 0.04 * pass.i);
}
