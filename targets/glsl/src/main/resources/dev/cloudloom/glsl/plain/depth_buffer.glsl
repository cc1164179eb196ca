// OpenGL's depth buffer: its default, or reversed, with or without glClipControl.

//# FAR_DEPTH: u_reversed_depth
#define FAR_DEPTH (u_reversed_depth ? 0.0 : 1.0)

//# FAR_CLIP_DEPTH: u_reversed_depth u_zero_to_one_depth
#define FAR_CLIP_DEPTH (!u_reversed_depth ? 1.0 : u_zero_to_one_depth ? 0.0 : -1.0)

//# ahead_of_depth: ahead_of_clip_depth u_zero_to_one_depth
// How far ahead of the camera a value of the depth buffer lies.
float ahead_of_depth(float depth) {
    return ahead_of_clip_depth(u_zero_to_one_depth ? depth : depth * 2.0 - 1.0);
}

//# depth_at: clip_depth_at u_zero_to_one_depth
// The value of the depth buffer so far ahead of the camera.
float depth_at(float ahead) {
    float depth = clip_depth_at(ahead);
    return u_zero_to_one_depth ? depth : depth * 0.5 + 0.5;
}
