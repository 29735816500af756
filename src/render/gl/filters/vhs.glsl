/* A worn tape: lines that wander most in a rolling band, colour that lags behind, and specks. */
vec3
apply (vec2 uv, Pass pass)
{
  float tracking = 0.212 * pass.i;
  vec3 line = dice (vec2 (0.0, uv.y * 240.0), seconds * 30.0);
  float band = smoothstep (0.93, 1.0, wave (uv.y * 0.7 + seconds * 0.15));
  vec2 shifted = uv + vec2 ((line.x - 0.5) * tracking * (0.008 + 0.1 * band), 0.0);
  vec3 lagging = read (shifted - vec2 (0.005, 0.0));
  vec3 noise = dice (uv * vec2 (160.0, 360.0), seconds * 30.0);

  return lagging + dot (read (shifted) - lagging, LUMA) + (noise.x - 0.5) * 0.06
         + 0.5 * step (1.0 - 0.15 * band * abs (tracking), noise.y);
}
