#ifdef DEPTH
void main() {}
#else
in vec4 shaded;
out vec4 pixel;

#ifdef SHADOWS
in vec3 sunlit;
in vec3 inShadowMap;
uniform sampler2DShadow shadows;

float sunAt(float x, float y) {
  return texture(shadows, inShadowMap + vec3(x * shadowTexel, y * shadowTexel, -0.0004));
}
#endif

void main() {
  pixel = shaded;
#ifdef SHADOWS
  pixel.rgb += sunlit * 0.25 * (sunAt(-0.9, -0.3) + sunAt(0.3, -0.9) + sunAt(0.9, 0.3) + sunAt(-0.3, 0.9));
#endif
}
#endif
