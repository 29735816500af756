/* A drop lands in each cell now and then, and dries away. It turns the picture over like a lens. */
vec3
apply (vec2 uv, Pass pass)
{
  vec2 point = to_heights (uv) * 7.0 + vec2 (0.0, 0.12 * seconds);
  float life = 0.2 * seconds + dice (point, -1.0).x;
  vec3 drop = dice (point, life);
  float radius = (0.1 + 0.2 * drop.z) * sqrt (1.001 - fract (life));
  vec2 offset = (fract (point) - 0.3 - 0.4 * drop.xy) / radius;
  float height = sqrt (max (1.0 - dot (offset, offset), 0.0));
  float strength = mix (0.125, 1.0, clamp (pass.i, 0.0, 1.0)) * min (3.0 * height, 1.0);

  return read (uv - from_heights (offset) * radius * 0.5 * strength)
         + 0.3 * strength * (1.0 - height) * (0.3 + offset.y);
}
