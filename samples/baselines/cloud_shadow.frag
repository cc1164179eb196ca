#version 330 core
// cloud_shadow, written by hand.

in vec2 uv;
out vec4 color;

uniform float time;
uniform float seed;
uniform vec4 shadow_color;
uniform float opacity;
uniform float bumps_amount;
uniform float feather;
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
  vec2 p = uv - vec2(cos(radians(15.0)), -sin(radians(15.0))) * drift_speed * time;
  float turn = radians(27.0);
  p = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (p - 0.5) + 0.5;
  float bumps = 0.7 * (noise(p * 2.3, salt(seed)) - 0.5)
      + (noise(p * 5.1, salt(seed + 0.25)) - 0.5)
      + 0.35 * (noise(p * 12.7, salt(seed + 0.5)) - 0.5);

  // Eased into 0.1..0.47.
  float excess = 0.4 + bumps * bumps_amount - 0.285;
  float radius = 0.285 + excess * 0.185 / length(vec2(excess, 0.185));
  float blob = 1.0 - smoothstep(radius - feather, radius, distance(uv, vec2(0.5)));
  color = vec4(shadow_color.rgb, shadow_color.a * blob * opacity);
}
