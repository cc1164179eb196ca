// The built-ins of all Godot's shaders, as Forward+ has them. Prelude.java explains the notation.

attribute float graph_time, graph_pi, graph_tau;
attribute vec2 graph_screen_pixel;

const float TIME = graph_time, PI = graph_pi, TAU = graph_tau, E = 2.7182817;

in vec2 FRAGCOORD_zw; // is the depth of the pixel, which a graph does not have
const vec4 FRAGCOORD = vec4(graph_screen_pixel, FRAGCOORD_zw);

