#version 330 core
// matched_shadow, written by hand.

in vec2 uv;
out vec4 color;

uniform float time;
uniform vec2 resolution;
uniform sampler2D sheet;
uniform int clouds;
uniform float speed;
uniform float cloud_opacity;
uniform float sun_angle;
uniform vec4 shadow_color;
uniform float opacity;
uniform float softness;
uniform float squash;
uniform bool backdrop;
uniform vec4 zenith;
uniform vec4 haze;
uniform vec4 daylight;

const float HORIZON = 0.56;
const int TAPS = 12;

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

float fbm(vec2 p, int octaves, uint salted) {
  float total = 0.0;
  float weights = 0.0;
  float strength = 1.0;
  for (int i = 0; i < octaves; i++) {
    total += noise(p, salted) * strength;
    weights += strength;
    p *= 2.0;
    strength *= 0.5;
  }
  return total / weights;
}

vec4 over(vec4 top, vec4 bottom) {
  float under = bottom.a * (1.0 - top.a);
  float alpha = top.a + under;
  return alpha > 0.0 ? vec4((top.rgb * top.a + bottom.rgb * under) / alpha, alpha) : vec4(0.0);
}

vec4 cloud(vec2 at, int item, vec2 base, float width) {
  vec2 offset = vec2(mod(at.x - base.x + 1.4, 2.8) - 1.4, at.y - base.y);
  vec2 local = offset / vec2(width, width * 0.5) + vec2(0.5, 0.82);
  if (any(lessThan(local, vec2(0.0))) || any(greaterThan(local, vec2(1.0)))) {
    return vec4(0.0);
  }
  vec2 p = local * 6.0 + float(item) * vec2(13.7, 27.9) + time * 0.05;
  vec2 push = vec2(noise(p, salt(0.0)), noise(p.yx + 1.7, salt(0.0))) - 0.5;
  local += push * 0.02 * smoothstep(0.0, 0.05, min(local, 1.0 - local));
  vec2 size = 1.0 / vec2(2.0, 3.0);
  vec2 inset = 0.5 / vec2(textureSize(sheet, 0));
  return textureLod(sheet, vec2(item % 2, item / 2 % 3) * size + clamp(local * size, inset, size - inset), 0.0);
}

float below(float line, float y) {
  return smoothstep(-0.002, 0.002, y - line);
}

vec3 valley(vec2 at) {
  vec3 view = vec3(0.0);
  if (at.y < HORIZON + 0.002) {
    view = mix(zenith.rgb, haze.rgb, smoothstep(-0.1, HORIZON, at.y));
    float peaks = HORIZON - 0.15 * fbm(vec2(at.x * 3.0, 0.0), 4, salt(0.0));
    view = mix(view, mix(zenith.rgb, haze.rgb, 0.55), below(peaks, at.y));
    float ridge = HORIZON - 0.05 * noise(vec2(at.x * 4.0, 0.0), salt(2.0));
    view = mix(view, mix(vec3(63, 127, 120) / 255.0 * daylight.rgb, haze.rgb, 0.4), below(ridge, at.y));
  }
  if (at.y > HORIZON - 0.002) {
    vec2 ground = vec2(at.x - 0.5, 1.0) / (at.y + 0.12 - HORIZON);
    float patches = 5.0 * fbm(ground * vec2(0.9, 3.0), 4, salt(5.0));
    float tone = (floor(patches) + smoothstep(0.425, 0.575, fract(patches))) / 5.0;
    vec3 grass = mix(vec3(140, 192, 99), vec3(185, 213, 116), tone) / 255.0 * daylight.rgb;
    float distant = 1.0 - smoothstep(HORIZON - 0.05, HORIZON + 0.25, at.y);
    view = mix(view, mix(grass, haze.rgb, 0.45 * distant), below(HORIZON, at.y));
  }
  return view;
}

void main() {
  vec2 at = vec2((uv.x - 0.5) * resolution.x / resolution.y + 0.5, uv.y);
  float lean = tan(radians(sun_angle));
  vec4 sky = vec4(0.0);
  float shade = 0.0;
  for (int i = 0; i < clouds; i++) {
    float nearness = float(i + 1) / float(clouds);
    vec2 base = vec2(
        fract(float(i) * 0.618034 + 0.1) * 2.8 + time * speed * mix(0.4, 1.0, nearness),
        mix(0.5, 0.3, nearness));
    float width = mix(0.3, 0.8, nearness);
    sky = over(cloud(at, i, base, width), sky);
    if (at.y > HORIZON) {
      float ground = mix(0.61, 0.96, nearness * nearness);
      float y = base.y + (at.y - ground) / squash;
      vec2 through = vec2(at.x + (ground - y) * lean, y);
      float total = 0.0;
      for (int tap = 0; tap < TAPS; tap++) {
        float turn = float(tap) * 2.3999632;
        float reach = softness * sqrt((float(tap) + 0.5) / float(TAPS));
        total += cloud(through + vec2(cos(turn), sin(turn)) * reach, i, base, width).a;
      }
      shade = max(shade, total / float(TAPS));
    }
  }
  shade *= smoothstep(HORIZON, HORIZON + 0.02, at.y) * opacity;
  vec4 land = backdrop ? vec4(valley(at), 1.0) : vec4(0.0);
  land = over(shadow_color * vec4(1.0, 1.0, 1.0, shade), land);
  color = over(sky * daylight * vec4(1.0, 1.0, 1.0, cloud_opacity), land);
}
