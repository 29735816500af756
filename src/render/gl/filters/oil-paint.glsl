/* Each patch has the colour of one point in it. Its sides are bent, as a brush leaves them. */
vec3
apply (vec2 uv, Pass pass)
{
  float width = max (pass.i, 0.01) / 150.0;
  vec2 point = to_heights (uv) / width;
  vec2 bent = point + 0.8 * vec2 (wave (0.37 * point.y), wave (0.29 * point.x)) - 0.4;

  return read (from_heights ((floor (bent) + dice (bent, 0.0).xy) * width));
}
