in vec4 stream;
in vec4 surface;
in vec4 veil;
in float spilt; // a flood foams, and spilt lava crusts over
out vec4 pixel;

// Two copies of the noise are carried downstream, and each fades out before it jumps back.
float ripples(float pace, float scale) {
  float phase = fract(time * pace);
  vec2 place = stream.xy * scale + time * 0.004;
  float first = texture(noise, place - stream.zw * phase * scale * 1.8).r;
  float second = texture(noise, place - stream.zw * fract(phase + 0.5) * scale * 1.8 + 0.37).r;
  float share = abs(phase * 2.0 - 1.0);
  return 0.5 + (mix(first, second, share) - 0.5) * inversesqrt(share * share + (1.0 - share) * (1.0 - share));
}

void main() {
  float shore = surface.x;
  bool lava = surface.y > 0.5;
  float wave = ripples(lava ? 0.16 : 0.55, 0.075);
  vec3 colour;
  if (lava) {
    float heat = wave - shore * shore * 0.3 - spilt * 0.14;
    colour = mix(vec3(0.93, 0.24, 0.05), vec3(1.0, 0.56, 0.08), smoothstep(0.3, 0.55, heat));
    colour = mix(colour, vec3(1.0, 0.88, 0.4), smoothstep(0.62, 0.74, heat));
    colour = mix(vec3(0.36, 0.1, 0.08), colour, smoothstep(0.14, 0.22, heat));
  } else {
    colour = mix(vec3(0.17, 0.55, 0.8), vec3(0.11, 0.38, 0.68), surface.z);
    colour = mix(colour, vec3(0.36, 0.76, 0.86), shore * 0.7) + 0.06 * smoothstep(0.5, 0.54, wave);
    float foam = smoothstep(0.76, 0.8, wave) * 0.55 + smoothstep(0.9, 1.0, shore * 0.72 + wave * 0.55);
    foam += spilt * (0.08 + 0.6 * smoothstep(0.6, 0.66, wave + shore * 0.14));
    colour = mix(colour, vec3(0.9, 0.97, 1.0), min(foam, 0.85));
  }
  colour *= mix(lava ? vec3(0.72, 0.62, 0.7) : vec3(0.7, 0.66, 0.72), vec3(1.0), surface.w);
  pixel = vec4(mix(colour, veil.rgb, veil.a), 1.0);
}
