/* The darker the picture, the thicker the strokes, and the darkest parts are crossed. */
vec3
apply (vec2 uv, Pass pass)
{
  vec3 colour = read (uv);
  float dark = 1.0 - dot (colour, LUMA);
  vec2 point = to_heights (uv) * 110.0;
  vec2 across = vec2 (point.x + point.y, point.x - point.y);
  vec3 hand = dice (vec2 (across.x, across.y / 9.0), seconds * 6.0);
  float strokes = clamp (1.5 * dark - wave (across.x) - 0.3 * hand.x, 0.0, 1.0);
  float crossing = clamp (2.0 * dark - 0.9 - wave (across.y) - 0.3 * hand.y, 0.0, 1.0);
  vec3 paper = vec3 (0.96, 0.94, 0.88) * (1.0 - 0.85 * strokes) * (1.0 - 0.7 * crossing);

  return mix (colour, paper, min (pass.i, 1.0));
}
