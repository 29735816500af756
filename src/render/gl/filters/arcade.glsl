vec3
apply (vec2 uv, Pass pass)
{
  vec2 on_screen = bulge (uv);

  return 2.66 * tube (read (on_screen), on_screen, uv);
}
