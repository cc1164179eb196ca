#version 330 core
// pixel_clouds, written by hand.

in vec2 uv;
out vec4 color;

uniform float time;
uniform vec2 rect_size;
uniform bool fit;
uniform sampler2D palette;
uniform int num_colors;
uniform int palette_idx;
uniform bool dither;
uniform bool draw_outline;
uniform float shade_offset;
uniform float shade_contrast;
uniform float anim_fps;
uniform float anim_amount;
uniform float seed;
uniform float avg_radius;
uniform int puffs;
uniform float stretch;
uniform float alpha;

const float PI = 3.14159265;
const float BAYER[16] = float[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

uint hash(uint x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

float random(int item, uint salt) {
  return float(hash(uint(item) * 4u * 0x9e3779b1u + salt) >> 8) / 16777216.0;
}

struct Cloud {
  float gap;
  vec2 outward;
  float light;
};

void addCircle(inout Cloud cloud, vec2 place, vec2 center, float radius) {
  vec2 offset = place - center;
  float gap = length(offset) - radius;
  if (gap < cloud.gap) {
    cloud.gap = gap;
    cloud.outward = offset;
  }
  cloud.light = max(cloud.light, 1.0 - length(offset + vec2(0.35, 0.4) * radius) / (1.45 * radius));
}

void main() {
  vec2 art = floor(uv * rect_size + 1.0 / 1024.0) + 0.5;
  vec2 place = (art - vec2(rect_size.x / 2.0, rect_size.y - 1.0)) / vec2(stretch, 1.0);
  float clock = anim_fps > 0.0 ? floor(time * anim_fps) / anim_fps : time;
  uint salt = hash(uint(int(round(seed * 1024.0))) + 0x9e3779b9u);
  float count = float(puffs);

  float size = avg_radius * (0.75 + 0.3 * random(1000, salt));
  if (fit) {
    float largest = 1.2 * (1.0 + abs(anim_amount));
    float tallest = largest * (0.4 + 0.6 * sin(PI * (float(puffs / 2) + 0.5) / count));
    float overhang = max(0.6, largest * (0.4 + 0.6 * sin(0.5 * PI / count)) - 0.275);
    vec2 room = (rect_size - 2.0) / vec2(stretch, 1.0);
    size = min(size, min(room.x / (0.85 * count + 2.0 * overhang), room.y / (1.9 * tallest)));
  }
  float span = 0.85 * size * count;

  Cloud cloud = Cloud(1e9, vec2(0.0, 1.0), 0.0);
  for (int i = 0; i < puffs; i++) {
    float along = (float(i) + 0.5) / count;
    float swing = sin(clock * (0.6 + 0.8 * random(i + 600, salt)) + 2.0 * PI * random(i + 500, salt));
    float radius = size * (0.4 + 0.6 * sin(PI * along)) * (0.8 + 0.4 * random(i + 200, salt))
        * (1.0 + anim_amount * swing);
    float x = (along - 0.5) * span + (random(i + 300, salt) - 0.5) * 0.3 * size;
    addCircle(cloud, place, vec2(x, -radius * (0.45 + 0.45 * random(i + 400, salt))), radius);
  }
  for (int i = 0; i <= puffs; i++) {
    addCircle(cloud, place, vec2((float(i) / count - 0.5) * span, -0.3 * size), 0.6 * size);
  }

  vec2 outward = cloud.outward + 1e-6;
  float edge = max(cloud.gap * length(outward) / length(outward / vec2(stretch, 1.0)), place.y);
  if (edge < 0.0) {
    float light = cloud.light - 0.12 * max(place.y + 3.0, 0.0);
    float shade = clamp((light - shade_offset) * shade_contrast, 0.0, 1.0);
    ivec2 cell = ivec2(art) & 3;
    float threshold = dither ? (BAYER[cell.y * 4 + cell.x] + 0.5) / 16.0 : 0.5;
    int column = 1 + int(shade * float(num_colors - 2) + threshold);
    color = vec4(texelFetch(palette, ivec2(column, palette_idx), 0).rgb, 1.0);
  } else if (draw_outline && edge < 1.0) {
    color = texelFetch(palette, ivec2(0, palette_idx), 0);
  } else {
    color = vec4(0.0);
  }
  color.a = min(color.a, alpha);
}
