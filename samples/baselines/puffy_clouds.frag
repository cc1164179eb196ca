#version 330 core
// puffy_clouds, written by hand.

in vec2 uv;
out vec4 color;

uniform float time;
uniform vec2 resolution;
uniform vec2 camera_2d;
uniform vec2 rect_size;
uniform sampler2D palette;
uniform int palette_idx;
uniform float seed;
uniform int clouds;
uniform int circles;
uniform float radius;
uniform float speed;
uniform float bob;
uniform float bob_rate;

uint hash(uint x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

uint salt(float value) {
  return hash(uint(int(round(value * 1024.0))) + 0x9e3779b9u);
}

float random(int item, int which, uint salted) {
  return float(hash(uint(item * 4 + which) * 0x9e3779b1u + salted) >> 8) / 16777216.0;
}

// The last coat of paint that covers a pixel, or -1.
int coat(vec2 place, float size, uint salted) {
  int best = -1;
  for (int i = 0; i < circles && best < 2; i++) {
    float side = (float(i) + 0.5) / float(circles) * 2.0 - 1.0;
    float r = max(size * (1.0 - 0.55 * side * side) * (0.7 + 0.5 * random(i, 0, salted)), 3.0);
    float swing = cos(6.2831853 * fract(random(i + 100, 0, salted) + time * bob_rate));
    float x = (side * 2.3 + (random(i, 1, salted) - 0.5) * 0.4) * size;
    float y = -r * (0.3 + 0.7 * random(i, 2, salted))
        + (1.0 + 3.0 * random(i + 100, 1, salted)) * bob * swing;
    vec2 offset = place - floor(vec2(x, y));
    for (int pass = 0; pass < 3; pass++) {
      if (length(offset + vec2(0.0, pass)) < floor(r) + 0.5 - float(pass)) {
        best = max(best, pass);
      }
    }
  }
  return best;
}

void main() {
  vec2 art = floor(uv * rect_size + 1.0 / 1024.0);
  uint salted = salt(seed);
  int column = -1;
  // From the nearest cloud back, until one covers the pixel.
  for (int i = clouds - 1; i >= 0 && column < 0; i--) {
    float nearness = mix(0.4, 1.0, float(i + 1) / float(clouds));
    float size = radius * nearness;
    float reach = size * 3.5 + 12.0;
    float lane = floor(rect_size.x + 2.0 * reach);
    vec2 home = vec2(
        fract(float(i) * 0.618034 + random(i + 200, 0, salted) * 0.2) * lane + time * speed * nearness,
        (1.3 - nearness + (random(i + 200, 1, salted) - 0.5) * 0.2) * rect_size.y);
    vec2 place = art - floor(home - camera_2d * rect_size / resolution * nearness);
    place.x -= lane * floor((place.x + floor(reach) + 0.5) / lane);
    if (abs(place.x) < reach && abs(place.y) < size * 2.4 + 15.0) {
      column = coat(place, size, salt(seed + float(i) / 16.0));
    }
  }
  color = texelFetch(palette, ivec2(column < 0 ? 3 : column, palette_idx), 0);
}
