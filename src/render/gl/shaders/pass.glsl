/* What every pass starts with. Places run from 0 to 1, with the origin at the bottom left. */

uniform sampler2D picture;
in vec2 place;
out vec4 result;

vec3
read_from (sampler2D source, vec2 uv)
{
  return textureLod (source, vec2 (uv.x, 1.0 - uv.y), 0.0).bgr;
}

vec3
read (vec2 uv)
{
  return read_from (picture, uv);
}

void
write (vec3 colour)
{
  result = vec4 (colour.bgr, 1.0);
}
