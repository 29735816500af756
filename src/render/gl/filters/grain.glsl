vec3
apply (vec2 uv, Pass pass)
{
  vec3 noise = dice (to_heights (uv) * 720.0, seconds * 24.0);

  return read (uv) + (noise.x - noise.y) * 32.0 / 255.0 * pass.i;
}
