/* Each of the two reads falls between four pixels. */
vec3
apply (vec2 uv, Pass pass)
{
  vec3 colour = read (uv);
  vec3 around = 0.5 * (read (uv + 0.5 / size) + read (uv - 0.5 / size));

  return colour + 2.0 * pass.i * (colour - around);
}
