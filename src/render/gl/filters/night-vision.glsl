vec3
apply (vec2 uv, Pass pass)
{
  float noise = dice (to_heights (uv) * 540.0, seconds * 30.0).x;
  float light = 0.95 * sqrt (dot (read (uv), LUMA)) + 0.16 * noise;

  return vec3 (0.2, 1.0, 0.25) * light * (1.0 - 1.6 * dot (uv - 0.5, uv - 0.5));
}
