vec3
apply (vec2 uv, Pass pass)
{
  vec2 offset = uv - 0.5;

  return read (fract (vec2 (length (offset) + 0.4, atan (offset.y, offset.x + 1e-7) / TURN + 0.5)));
}
