vec3
apply (vec2 uv, Pass pass)
{
  return vec3 (smoothstep (0.05, 0.3, dot (find_edge (uv), LUMA)));
}
