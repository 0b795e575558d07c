// Flat shapes on the ground, and signs that face the screen. marks.ts has the same numbers.
layout(location = 0) in vec2 corner;
layout(location = 4) in vec4 from;  // position, shape
layout(location = 5) in vec4 to;    // a line's other end, or else a parameter; then size
layout(location = 6) in vec4 colour;

out vec2 spot;
flat out vec4 ink;
flat out vec3 form; // shape, size, parameter

void main() {
  float shape = from.w;
  float size = to.w;
  vec3 position = from.xyz;
  spot = corner;
  ink = colour;
  form = vec3(shape, size, to.x);
  if (shape < 4.5) {
    position.xz += vec2(corner.x, -corner.y) * size;
  } else if (shape < 5.5) {
    vec2 along = normalize(to.xz - from.xz);
    position = mix(from.xyz, to.xyz, corner.x * 0.5 + 0.5);
    position.xz += vec2(along.y, -along.x) * corner.y * size;
  } else if (shape < 6.5) {
    // Brought toward the eye, so that only what stands well in front of a unit uncovers its outline.
    position += vec3(corner.x * 0.36, (corner.y * 0.5 + 0.5) * size, 0.0);
    position += normalize(eye - position) * 0.75;
  }
  gl_Position = toClip * vec4(position, 1.0);
  if (shape > 6.5) gl_Position.xy += corner * vec2(size, to.y) * 2.0 / screen * gl_Position.w;
}
