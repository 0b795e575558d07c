layout(location = 0) in vec3 position;
layout(location = 2) in vec4 traits; // shore, lava, depth, spilt

out vec4 stream; // place, flow
out vec4 surface; // shore, lava, depth, seen
out vec4 veil;
out float spilt;

void main() {
  gl_Position = toClip * vec4(position, 1.0);
  vec4 known = knowledgeAt(position.xz);
  stream = vec4(position.xz - position.y * 0.7, (known.zw * 255.0 - 128.0) / 127.0);
  surface = vec4(traits.xyz, known.y);
  spilt = traits.w;
  veil = vec4(mistAlong(position - eye), 1.0 - known.x);
}
