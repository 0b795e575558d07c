layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour; // alpha is the glow of lava nearby

void main() {
#ifdef DEPTH
  gl_Position = toShadow * vec4(position, 1.0);
#else
  // Ground above the middle of the picture is lighter and warmer, and ground below it darker, so height reads anywhere.
  float above = position.y - elevation;
  vec3 graded = colour.rgb * (1.0 + vec3(0.075, 0.06, 0.04) * above / (1.0 + max(0.55 * above, -0.22 * above)));
  vec3 heated = mix(graded, vec3(1.0, 0.42, 0.12), colour.a * 0.6);
  // Ramps are lit almost as level ground is: their own shade then shows, whichever way they face.
  vec3 lit = normal.y > 0.7 ? normalize(normal + vec3(0.0, 5.0, 0.0)) : normal;
  emit(position, lit, vec4(heated, 1.0), colour.a * 0.7, knowledgeAt(position.xz).xy);
#endif
}
