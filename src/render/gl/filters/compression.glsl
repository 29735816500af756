/* The high power leaves most blocks nearly in place. */
vec3
apply (vec2 uv, Pass pass)
{
  vec2 chances = vec2 (dice (uv * vec2 (24.0, 19.0), seconds * 12.0).x,
                       dice (uv * vec2 (38.0, 14.0), seconds * 12.0).y);
  vec2 shifts = pow (chances + 1e-6, vec2 (24.0));

  return read (uv + vec2 (0.06 * pass.i * (shifts.x - shifts.y), 0.0));
}
