in vec2 spot;
flat in vec4 ink;
flat in vec3 form;
out vec4 pixel;

float inside(float distance) {
  return clamp(0.5 - distance / max(fwidth(distance), 1e-4), 0.0, 1.0);
}

void main() {
  float shape = form.x;
  float size = form.y;
  float radius = length(spot);
  float square = length(max(abs(spot) - 0.8, 0.0)) + 0.8;
  pixel = ink;
  if (shape < 0.5) {
    pixel.a *= 1.0 - smoothstep(0.55, 1.0, radius);
  } else if (shape < 1.5) {
    pixel.a *= 1.0 - smoothstep(0.8, 1.0, square);
  } else if (shape < 3.5) {
    float edge = (1.0 - (shape < 2.5 ? radius : min(square, max(abs(spot.x), abs(spot.y)) + max(square - 0.8, 0.0)))) * size;
    pixel.a *= inside(0.02 - edge) * max(inside(edge - 0.02 - form.z), 0.12);
  } else if (shape < 4.5) {
    pixel.a *= mix(0.5, 1.0, inside(0.84 - max(abs(spot.x), abs(spot.y))));
  } else if (shape < 5.5) {
    pixel.a *= inside(abs(spot.y) - 0.8);
  } else if (shape < 6.5) {
    float head = length((spot - vec2(0.0, 0.62)) * vec2(1.0, 1.55)) - 0.58;
    float body = length(max(abs(spot - vec2(0.0, -0.3)) * vec2(1.0, 1.55) - vec2(0.35, 0.5), 0.0)) - 0.45;
    float outline = min(head, body);
    pixel = vec4(mix(vec3(1.0), ink.rgb, inside(outline + 0.16)), ink.a * inside(outline));
  } else {
    vec2 margin = (1.0 - abs(spot)) / fwidth(spot);
    bool filled = min(margin.x, margin.y) > 1.0 && spot.x * 0.5 + 0.5 <= form.z;
    pixel = filled ? ink : vec4(0.06, 0.07, 0.1, 0.8);
  }
}
