vec3
apply (vec2 uv, Pass pass)
{
  float noise = dice (to_heights (uv) * 540.0, seconds * 30.0).x;

  return mix (read (uv), vec3 (noise), clamp (pass.i, 0.0, 1.0));
}
