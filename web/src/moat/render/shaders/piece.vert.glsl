// Draws units, buildings and props, and with SCENERY the simpler things that grow on the ground.
layout(location = 0) in vec4 vertex; // position, gear
layout(location = 1) in vec4 facing; // normal, building order
layout(location = 2) in vec4 paint;  // colour, TEAM + 2 GLOW
layout(location = 3) in vec4 joint;  // pivot, motion
layout(location = 4) in vec4 place;  // position, yaw
layout(location = 5) in vec4 tint;   // colour, opacity (for scenery, size)
#ifndef SCENERY
layout(location = 6) in vec4 pose;   // legs, left arm, right arm, lean
layout(location = 7) in vec4 build;  // width, height, gear, flash
layout(location = 8) in vec4 state;  // built, settled, collapse, look; for a unit, the middle two swivel its arms
#endif

// Units lean away from the camera, which would otherwise see little but their hats.
const float RECLINE = 0.3;

mat2 turn(float angle) {
  float sine = sin(angle), cosine = cos(angle);
  return mat2(cosine, sine, -sine, cosine);
}

#ifndef SCENERY
const float PLAIN = 0.0, BLUEPRINT = 1.0, WEATHERED = 2.0, REMEMBERED = 3.0, GLOWING = 4.0;

void articulate(inout vec3 position, inout vec3 normal) {
  float motion = joint.w;
  float clock = (state.w == PLAIN && state.x >= 1.0 ? time : 0.0) + (pose.x == 0.0 ? place.x + place.z : 0.0);
  vec3 arm = position - joint.xyz;
  if (motion < 4.5) {
    mat2 swing = turn(motion < 1.5 ? pose.x : motion < 2.5 ? -pose.x : motion < 3.5 ? -pose.y : -pose.z);
    arm.yz = swing * arm.yz;
    normal.yz = swing * normal.yz;
#ifdef UNIT
    mat2 swivel = turn(motion < 2.5 ? 0.0 : motion < 3.5 ? state.y : state.z);
    arm.zx = swivel * arm.zx;
    normal.zx = swivel * normal.zx;
#endif
  } else if (motion < 5.5) {
    mat2 spin = turn(-clock * 0.9);
    arm.xy = spin * arm.xy;
    normal.xy = spin * normal.xy;
  } else if (motion < 6.5) {
    arm.xz = turn(clock) * arm.xz;
    arm.y += 0.1 * sin(clock * 1.7);
  } else if (motion < 7.5) {
    float reach = length(arm);
    arm += vec3(0.06, 0.03, 0.13) * min(reach, 1.0) * sin(clock * 4.5 - reach * 5.0 + vec3(2.0, 1.0, 0.0));
  } else if (motion < 8.5) {
    arm.z -= abs(arm.x) * 0.3 * sin(clock * 2.5 + pose.x * 2.0);
  } else {
    // A door's two leaves swing opposite ways, by the angle that a unit has for its left arm.
    mat2 swing = turn(pose.y * sign(joint.x));
    arm.zx = swing * arm.zx;
    normal.zx = swing * normal.zx;
  }
  position = joint.xyz + arm;
}
#endif

void main() {
  vec3 position = vertex.xyz;
  vec3 normal = facing.xyz;
#ifdef SCENERY
  position *= tint.a;
  position.x += position.y * position.y * 0.015 * sin(time * 1.3 + place.x * 0.6 + place.z * 0.4) * step(1.0, position.y);
#else
  float order = facing.w;
  if (order > state.x || (int(vertex.w) & ~int(build.z)) != 0) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  if (joint.w > 0.0) articulate(position, normal);
#ifndef UNIT
  position.y += min(max(order - state.y, 0.0) * 45.0, 1.5);
  if (state.z > 0.0) {
    vec2 scatter = fract(order * vec2(917.3, 571.7)) - 0.5;
    position.xz += scatter * state.z * 1.6 * order;
    position.y -= state.z * state.z * (0.6 + order * 7.5);
  }
#endif
  position *= build.xyx;
  mat2 lean = turn(pose.w);
  position.yz = lean * position.yz;
  normal.yz = lean * normal.yz;
#endif
  mat2 yaw = turn(place.w);
  position.zx = yaw * position.zx;
  normal.zx = yaw * normal.zx;
#ifdef UNIT
  mat2 recline = turn(-RECLINE * cos(pose.w));
  position.yz = recline * position.yz;
#endif
  position += place.xyz;

#ifdef DEPTH
  gl_Position = toShadow * vec4(position, 1.0);
#ifndef SCENERY
  if (state.w == BLUEPRINT || state.w == GLOWING || tint.a < 0.9) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
#else
  bool team = mod(paint.w, 2.0) > 0.5;
  float glow = step(1.5, paint.w);
#ifdef SCENERY
  emit(position, normal, vec4(paint.rgb * tint.rgb, 1.0), glow, knowledgeAt(position.xz).xy);
#else
  vec3 colour = team ? paint.rgb * tint.rgb : paint.rgb;
  float grey = dot(colour, vec3(0.3, 0.55, 0.15));
  glow = max(glow, team ? 0.25 : 0.08);
  if (state.w == BLUEPRINT) {
    colour = mix(colour, tint.rgb * (0.65 + 0.5 * grey), 0.6);
    glow = 0.5;
  } else if (state.w == WEATHERED) {
    // Old stone, block by block, with moss on some of what faces the sky.
    float luck = fract(order * 917.3);
    colour = vec3(0.76, 0.67, 0.55) * (0.15 + 0.8 * grey + 0.3 * luck);
    if (luck < 0.45 && facing.y > 0.9) colour = mix(colour, vec3(0.3, 0.45, 0.2), 0.7);
    glow = 0.0;
  } else if (state.w == GLOWING) {
    glow = 1.0;
  }
  emit(position, normal, vec4(mix(colour, vec3(1.0, 0.9, 0.8), build.w), tint.a), glow, vec2(1.0, state.w == REMEMBERED ? 0.0 : 1.0));
#endif
#endif
}
