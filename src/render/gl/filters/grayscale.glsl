/* Charts use an intensity below 0 to deepen the colours. */
vec3
apply (vec2 uv, Pass pass)
{
  vec3 colour = read (uv);

  return mix (colour, vec3 (dot (colour, LUMA)), pass.i);
}
