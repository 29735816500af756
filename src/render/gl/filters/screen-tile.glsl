vec3
apply (vec2 uv, Pass pass)
{
  return read (fract (uv * pass.vector));
}
