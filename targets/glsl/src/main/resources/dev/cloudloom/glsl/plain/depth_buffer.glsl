// OpenGL's default depth buffer.

//# FAR_PLANE:
const float FAR_PLANE = 1.0;

//# ahead_of_depth: ahead_of_clip_depth
// How far ahead of the camera a value of the depth buffer lies.
float ahead_of_depth(float depth) {
    return ahead_of_clip_depth(depth * 2.0 - 1.0);
}

//# depth_at: clip_depth_at
// The value of the depth buffer so far ahead of the camera.
float depth_at(float ahead) {
    return clip_depth_at(ahead) * 0.5 + 0.5;
}
