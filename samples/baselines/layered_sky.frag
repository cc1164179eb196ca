#version 330 core
// layered_sky, written by hand.

in vec2 uv;
out vec4 color;

uniform float time;
uniform vec2 resolution;
uniform vec2 camera_2d;
uniform sampler2D blue_noise;
uniform int layer_count;
uniform vec2 global_scale;
uniform float scale;
uniform float seed;
uniform float threshold;
uniform float blur;
uniform float scroll_direction;
uniform float scroll_speed;
uniform vec4 cloud_color;
uniform vec4 shadow_color;
uniform vec4 sky_color;
uniform float shadow_angle;
uniform float shadow_distance;

// The hash of seed 0.
const uint SALT = 0x01fce552u;

float corner(uint key, vec2 offset) {
  uint bits = key * (key ^ key >> 16);
  return dot(vec2(int(bits), int(bits << 8)), offset) / 2147483648.0;
}

float noise(vec2 p) {
  const uint X = 0xd1b54a33u;
  const uint Y = 0xabc98389u;
  vec2 cell = floor(p);
  vec2 f = p - cell;
  vec2 w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
  uint key = uint(int(cell.x)) * X + uint(int(cell.y)) * Y + SALT;
  float top = mix(corner(key, f), corner(key + X, f - vec2(1.0, 0.0)), w.x);
  float bottom = mix(corner(key + Y, f - vec2(0.0, 1.0)), corner(key + X + Y, f - 1.0), w.x);
  return clamp(mix(top, bottom, w.y) + 0.5, 0.0, 1.0);
}

vec2 heading(float angle) {
  return vec2(cos(radians(angle)), -sin(radians(angle)));
}

float cover(vec2 p, vec2 wind) {
  float total = 0.0;
  float strength = 1.0;
  for (int i = 0; i < layer_count; i++) {
    total += noise((p + wind * strength) * scale) * strength;
    p *= 2.0;
    strength *= 0.5;
  }
  return clamp((total - threshold) / max(blur, 1e-12), 0.0, 1.0);
}

vec4 over(vec4 top, vec4 bottom) {
  float under = bottom.a * (1.0 - top.a);
  float alpha = top.a + under;
  return alpha > 0.0 ? vec4((top.rgb * top.a + bottom.rgb * under) / alpha, alpha) : vec4(0.0);
}

void main() {
  vec2 place = (camera_2d + (uv - 0.5) * resolution) * global_scale + seed;
  vec2 wind = heading(scroll_direction) * scroll_speed * time;
  float grain = (texelFetch(blue_noise, ivec2(uv * resolution) & 63, 0).r * 255.0 + 0.5) / 256.0;
  vec4 paint = vec4(0.0);
  if (cover(place, wind) > grain) {
    bool lit = cover(place + heading(shadow_angle) * shadow_distance, wind) > grain;
    paint = lit ? cloud_color : shadow_color;
  }
  color = over(paint, sky_color);
}
