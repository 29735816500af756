vec3
apply (vec2 uv, Pass pass)
{
  return 0.5 + (read (uv) - 0.5) * (1.0 + pass.i);
}
