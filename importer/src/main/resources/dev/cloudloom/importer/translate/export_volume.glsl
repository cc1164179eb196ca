
// An exported volume writes its cloud's depth. That is no part of the graph, so it is ignored.

float DEPTH;
const bool cloudloom_hides_beyond = false, cloudloom_msaa = false;

float unchanged_depth(vec2 screen_uv) { return 0.0; }
float depth_along(vec3 start, vec3 heading, float along, mat4 projection, float far_depth) { return 0.0; }
