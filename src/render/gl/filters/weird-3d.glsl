vec3
apply (vec2 uv, Pass pass)
{
  vec2 apart = 0.008 * vec2 (1.0 + 0.6 * sin (3.0 * seconds + 7.0 * uv.y), wave (0.3 * seconds) - 0.5);

  return vec3 (read (uv + apart).r, read (uv - apart).gb);
}
