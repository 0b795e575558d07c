layout(location = 0) in vec2 corner;

void main() {
  vec2 offset = corner * halfView;
  gl_Position = vec4(corner, 0.99999, 1.0);
  shaded = vec4(mistAlong(vec3(offset.x, offset.y * pitch.y - pitch.x, -offset.y * pitch.x - pitch.y)), 1.0);
}
