vec3
apply (vec2 uv, Pass pass)
{
  return 2.5 * find_edge (uv);
}
