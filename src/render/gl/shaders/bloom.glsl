/* For PICK, the size of a pixel and the threshold. For BLUR, the step to the next pixel. For ADD,
 * the gain of each channel. */
uniform vec3 amounts;

vec3
read_pair (vec2 offset)
{
  return read (place + offset) + read (place - offset);
}

void
main ()
{
#if defined(PICK)
  vec2 quarter = amounts.xy / 4.0;
  vec3 colour = (read_pair (quarter) + read_pair (vec2 (quarter.x, -quarter.y))) / 4.0;

  write (colour * step (amounts.z, dot (colour, vec3 (0.3, 0.59, 0.11))));
#elif defined(BLUR)
  /* A bell with a sigma of 1.25. Each read falls between two pixels, and so takes both. */
  write (0.393 * read_pair (0.592 * amounts.xy) + 0.107 * read_pair (2.168 * amounts.xy));
#else
  write (read (place) * amounts);
#endif
}
