// Ripples, with every kind of uniform.
shader_type canvas_item;
render_mode blend_add, unshaded;

#define RINGS 3 // how many overlap

group_uniforms Look;
/** The colour of a crest. */
uniform vec3 tint : source_color = vec3(0.2, 0.6, 1.0);
uniform float speed : hint_range(0, 4, 0.1) = 1; // turns a second
uniform sampler2D grain : hint_default_black, filter_nearest, repeat_enable;
group_uniforms Look.Edge;
uniform int style : hint_enum("Soft", "Hard") = 1;
group_uniforms;
instance uniform vec2 centre = vec2(0.5);
global uniform float wind;

const float SPACING = 0.25;
varying vec2 ground;

struct Wave {
	float height;
	vec2 slope;
};

// One ring's wave.
Wave ring(vec2 at, float phase, inout float energy) {
	float reach = length(at - centre) / SPACING;
	energy += pow(reach, 2.0);
	return Wave(sin(reach * TAU - phase), at);
}

void vertex() {
	ground = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy * 0.01;
}

void fragment() {
	float total = 0.0;
	float energy = wind;
	for (int i = 0; i < RINGS; i++) {
		// Each ring lags the last.
		Wave wave = ring(UV + ground, TIME * speed - float(i) * SPACING, energy);
		if (wave.height < 0.0) continue;
		total += wave.height;
		if (energy > 9.0) break;
	}
	switch (style) {
		case 0: total = smoothstep(0.0, 1.0, total); break;
		default: total = step(0.5, total);
	}
	if (total < 0.01) discard;
	COLOR.rgb = tint * total + texture(grain, UV).rgb;
}
