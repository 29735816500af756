vec3
apply (vec2 uv, Pass pass)
{
  float phase = 1.5 * dot (read (uv), LUMA) + 0.3 * seconds;

  return vec3 (wave (phase), wave (phase + 1.0 / 3.0), wave (phase + 2.0 / 3.0));
}
