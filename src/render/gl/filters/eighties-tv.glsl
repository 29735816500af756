vec3
apply (vec2 uv, Pass pass)
{
  vec3 colour = mix (read (uv), read (uv - vec2 (0.02, 0.0)), 0.06);
  float band = smoothstep (0.9, 1.0, wave (uv.y * 0.6 + seconds * 0.2));

  return tube (colour, uv, uv) * vec3 (3.66, 2.94, 2.66) * (1.0 + 0.25 * band);
}
