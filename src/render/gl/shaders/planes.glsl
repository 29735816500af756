/* Packs the picture, with the overlay on it, into planes of limited-range BT.709, four samples to a
 * pixel. The rows of luma come first. Each row below them has its Cb on the left and its Cr on the
 * right. FACTOR is defined as the supersampling. */

uniform sampler2D overlay;
uniform int n_luma_rows;
uniform int chroma_width; /* in the target's pixels */

const vec3 luma = vec3 (0.2126, 0.7152, 0.0722);

/* The mean of a square, whose place is counted in squares. */
vec3
average (ivec2 square, int side)
{
  ivec2 last = textureSize (picture, 0) - 1;
  vec3 sum = vec3 (0.0);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        ivec2 pixel = min (square * side + ivec2 (x, y), last);
        vec4 above = texelFetch (overlay, pixel, 0);

        sum += above.bgr + texelFetch (picture, pixel, 0).bgr * (1.0 - above.a);
      }

  return sum / float (side * side);
}

void
main ()
{
  ivec2 at = ivec2 (gl_FragCoord.xy);
  vec4 samples;

  if (at.y < n_luma_rows)
    {
      for (int i = 0; i < 4; i++)
        samples[i] = 16.0 + 219.0 * dot (luma, average (ivec2 (4 * at.x + i, at.y), FACTOR));
    }
  else
    {
      vec3 weights = at.x < chroma_width ? (vec3 (0.0, 0.0, 1.0) - luma) / (1.0 - luma.b)
                                         : (vec3 (1.0, 0.0, 0.0) - luma) / (1.0 - luma.r);
      ivec2 first = ivec2 (4 * (at.x % chroma_width), at.y - n_luma_rows);

      for (int i = 0; i < 4; i++)
        samples[i] = 128.0 + 112.0 * dot (weights, average (first + ivec2 (i, 0), 2 * FACTOR));
    }

  result = samples / 255.0;
}
