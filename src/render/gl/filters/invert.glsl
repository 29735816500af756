vec3
apply (vec2 uv, Pass pass)
{
  return 1.0 - read (uv);
}
