vec3
apply (vec2 uv, Pass pass)
{
  vec2 point = to_heights (uv) * 90.0;
  vec3 colour = read (from_heights ((floor (point) + 0.5) / 90.0));
  float brightest = max (max (colour.r, colour.g), max (colour.b, 0.004));
  float inside = 0.6 * sqrt (brightest) - length (fract (point) - 0.5);

  return colour / brightest * clamp (inside * size.y / 90.0, 0.0, 1.0);
}
