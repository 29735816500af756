vec3
apply (vec2 uv, Pass pass)
{
  vec2 on_screen = bulge (uv);
  float noise = dice (to_heights (uv) * 360.0, seconds * 24.0).x;

  return 2.0 * tube (vec3 (dot (read (on_screen), LUMA) + 0.1 * noise), on_screen, uv);
}
