/* The members of RpGlVertex. */
layout (location = 0) in vec4 place_and_uv;
layout (location = 1) in vec4 edges_and_spot;
layout (location = 2) in vec4 tint;

uniform vec2 target_size;

out vec2 uv;
out vec2 edges;
out vec2 spot;
flat out vec4 colour;

void
main ()
{
  uv = place_and_uv.zw;
  edges = edges_and_spot.xy;
  spot = edges_and_spot.zw;
  colour = tint;
  gl_Position = vec4 (2.0 * place_and_uv.xy / target_size - 1.0, 0.0, 1.0);
}
