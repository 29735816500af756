vec3
apply (vec2 uv, Pass pass)
{
  vec3 moment = dice (vec2 (-1.0), seconds * 7.0);
  vec3 band = dice (vec2 (0.0, uv.y * (6.0 + 24.0 * moment.x)), seconds * 7.0);
  bool jumps = band.x < 0.3 * moment.y;
  vec3 colour = read (vec2 (uv.x + (jumps ? 0.2 * band.y - 0.1 : 0.0),
                            moment.z > 0.985 ? 1.0 - uv.y : uv.y));

  return jumps ? mix (colour, colour.gbr, band.z) : colour;
}
