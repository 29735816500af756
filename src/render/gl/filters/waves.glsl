/* Some charts ask for so much that no picture would be left. */
vec3
apply (vec2 uv, Pass pass)
{
  float reach = clamp (0.01 * pass.i, -0.05, 0.05);

  return read (uv + vec2 (reach * sin (TURN * (3.0 * uv.y + 0.5 * seconds)), 0.0));
}
