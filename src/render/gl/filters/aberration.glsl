vec3
apply (vec2 uv, Pass pass)
{
  vec2 apart = vec2 (0.04 * pass.i - 0.02, 0.0);

  return vec3 (read (uv + apart).r, read (uv).g, read (uv - apart).b);
}
