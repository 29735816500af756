vec3
apply (vec2 uv, Pass pass)
{
  float q = 4.443 * (pass.i - 0.5);
  float r = max (length (uv - 0.5), 1e-5);
  float from = q > 0.0 ? tan (q * r) / (2.0 * tan (q / 2.0))
                       : atan (10.0 * q * r) / (2.0 * atan (5.0 * q));

  return read (0.5 + (uv - 0.5) * from / r);
}
