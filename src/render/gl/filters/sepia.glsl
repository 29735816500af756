vec3
apply (vec2 uv, Pass pass)
{
  vec3 colour = read (uv);

  return mix (colour, dot (colour, LUMA) * vec3 (1.2, 0.96, 0.68), pass.i);
}
