/* A ball in fog.
 * Free to use. */
#define FAR 20.0
#define SQUARE(x) ((x) * (x))

float glow = 0.0;

float field(vec3 p) {
  float d = length(p) - 1.0;
  glow += 0.01 / (0.1 + SQUARE(d)); // brightest at the surface
  return d;
}

float field(vec2 p) { return field(vec3(p, 0)); }

// How far a ray gets, or FAR if it hits nothing.
float march(vec3 from, vec3 along) {
  float t = 0.0;
  for (float i = 0.0; i < 64.0 && t < FAR; i++) {
    float d = field(from + t * along);
    if (d < 1e-3) return t;
    t += d;
  }
  return FAR;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 ray = normalize(vec3(uv, 2));
  ray.xz *= mat2(cos(iTime), sin(iTime), -sin(iTime), cos(iTime));
  float t = march(vec3(0, 0, -4), ray);
  float shades[3] = float[](0.2, 0.5, 0.8);
  shades[int(t) / 7] = field(uv);
  vec3 col = vec3(glow);
  if (t < FAR) {
    col += reflect(ray, vec3(0, 1, 0)) * shades[1];
  }
  fragColor = vec4(col, 0.0);
}
