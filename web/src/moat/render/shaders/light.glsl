// Light and fog are worked out for each vertex, which leaves a pixel almost nothing to do.

vec4 knowledgeAt(vec2 place) {
  return textureLod(knowledge, (place + 0.5) / (mapSize + 1.0), 0.0);
}

// The clouds over what is unexplored. They depend on the line of sight alone, so that ground fades
// into the backdrop without a seam, whatever its height.
vec3 mistAlong(vec3 ray) {
  vec2 place = eye.xz + ray.xz * (elevation - eye.y) / ray.y;
  vec2 billows = textureLod(noise, place * vec2(0.008, 0.009) + time * vec2(0.002, 0.0007), 0.0).ba;
  float light = billows.x - 0.5 + 1.0 * (billows.x - billows.y);
  vec3 clouds = mistColour + light * vec3(0.36, 0.33, 0.28);
  float outside = length(max(max(-place, place - mapSize) + 9.0, 0.0));
  return mix(clouds, vec3(0.1, 0.14, 0.19), smoothstep(0.0, 11.0, outside) * 0.92);
}

vec3 remembered(vec3 colour, float seen) {
  float grey = dot(colour, vec3(0.3, 0.55, 0.15));
  return mix(mix(vec3(grey), colour, 0.66) * vec3(0.66, 0.71, 0.84), colour, seen);
}

#ifndef FLUID
out vec4 shaded;
#ifdef SHADOWS
out vec3 sunlit;
out vec3 inShadowMap;
#endif

// fog is (known, seen).
void emit(vec3 position, vec3 normal, vec4 colour, float glow, vec2 fog) {
  gl_Position = toClip * vec4(position, 1.0);
  vec3 sky = mix(vec3(0.46, 0.44, 0.48), vec3(0.6, 0.65, 0.76), normal.y * 0.5 + 0.5) + 0.13 * max(normal.z, 0.0);
  vec3 ambient = colour.rgb * mix(sky, vec3(1.0), glow);
  vec3 direct = colour.rgb * vec3(0.62, 0.53, 0.34) * max(dot(normal, sun), 0.0) * (1.0 - glow);
#ifdef SHADOWS
  sunlit = remembered(direct, fog.y) * fog.x;
  inShadowMap = (toShadow * vec4(position + normal * shadowReach * 1.6, 1.0)).xyz * 0.5 + 0.5;
#else
  ambient += direct;
#endif
  shaded = vec4(remembered(ambient, fog.y), colour.a);
  if (fog.x < 0.995) shaded.rgb = mix(mistAlong(position - eye), shaded.rgb, fog.x);
}
#endif
