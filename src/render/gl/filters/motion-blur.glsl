/* The vector is the smear. */
vec3
apply (vec2 uv, Pass pass)
{
  return smear (uv, pass.vector);
}
