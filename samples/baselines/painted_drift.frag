#version 330 core
// painted_drift, written by hand.

in vec2 uv;
out vec4 color;

uniform float time;
uniform sampler2D sprite;
uniform vec4 sprite_region;
uniform vec4 sprite_tint;
uniform float unique_seed;
uniform float variation_distort;
uniform float variation_alpha;
uniform float drift_speed;

uint hash(uint x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

uint salt(float value) {
  return hash(uint(int(round(value * 1024.0))) + 0x9e3779b9u);
}

float corner(uint key) {
  return float(int(key * (key ^ key >> 16))) / 4294967296.0 + 0.5;
}

float noise(vec2 p, uint salted) {
  const uint X = 0xd1b54a33u;
  const uint Y = 0xabc98389u;
  vec2 cell = floor(p);
  vec2 w = smoothstep(0.0, 1.0, p - cell);
  uint key = uint(int(cell.x)) * X + uint(int(cell.y)) * Y + salted;
  return mix(
      mix(corner(key), corner(key + X), w.x), mix(corner(key + Y), corner(key + X + Y), w.x), w.y);
}

void main() {
  uint plain = salt(0.0);
  vec2 drift = vec2(1.0, 0.6) * time * drift_speed;
  vec2 p = uv * 6.0 + unique_seed * vec2(13.7, 27.9) + drift;
  vec2 push = vec2(noise(p, plain), noise(p.yx + 1.7, plain)) - 0.5;
  vec2 calm = smoothstep(0.0, variation_distort * 2.0 + 0.01, min(uv, 1.0 - uv));
  vec2 bent = uv + push * variation_distort * calm;

  vec2 inset = 0.5 / vec2(textureSize(sprite, 0));
  vec2 at = sprite_region.xy + clamp(bent * sprite_region.zw, inset, sprite_region.zw - inset);
  color = texture(sprite, at) * sprite_tint;

  float patches = noise(uv * 3.0 + unique_seed * vec2(7.1, 19.3) + drift * 0.5, plain);
  color.a *= 1.0 - variation_alpha * (1.0 - patches);
}
