// Put before every shader. frame.ts fills the block in this order.
precision highp float;
precision highp sampler2DShadow;

layout(std140) uniform Frame {
  mat4 toClip;
  mat4 toShadow;
  vec3 eye;
  float elevation;
  vec2 screen;     // CSS pixels
  vec2 halfView;   // tangents of half the field of view
  vec2 pitch;      // sine, cosine
  float time;      // stands still under reduced motion
  float mapSize;
  vec3 sun;
  float shadowTexel;
  vec3 mistColour;
  float shadowReach; // a texel of the shadow map, in cells
};

// At each corner of a cell: how well it is known, how well it is seen, and which way its fluid runs.
uniform sampler2D knowledge;
uniform sampler2D noise;
