/* One direction of a Gaussian blur. The vector is its σ. */
vec3
apply (vec2 uv, Pass pass)
{
  return 0.375 * read (uv) + 0.25 * (read (uv + pass.vector) + read (uv - pass.vector))
         + 0.0625 * (read (uv + 2.0 * pass.vector) + read (uv - 2.0 * pass.vector));
}
