
// What the helpers of an exported canvas mean. CanvasStages.java writes them.

attribute vec2 graph_pixel;

vec4 drawn_region(vec4 rect, vec2 texel) { return graph_sprite_region; }
vec2 corner_on_screen(vec2 corner, mat4 to_screen) { return vec2(0.0); }
vec2 size_on_screen(vec4 at, vec4 region, vec2 flips) { return graph_resolution; }
vec2 pixel_within(vec4 at, vec4 region, vec2 flips) { return graph_pixel; }

// A canvas graph's colours are always in sRGB.

const vec3 cloudloom_grey = vec3(0.5);

bool is_hdr_2d() { return false; }
vec4 from_canvas(vec4 color) { return color; }
vec4 to_canvas(vec4 color) { return color; }
vec4 srgb_color(vec4 color) { return color; }
