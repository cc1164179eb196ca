// How a graph meets the host's depth buffer. Each host defines FAR_PLANE, and the two functions
// between a value of its buffer and a length ahead of the camera: ahead_of_depth and depth_at.

//# scene_depth: u_has_scene_depth u_scene_depth viewport_place FAR_PLANE
// The opaque scene's value of the depth buffer.
float scene_depth() {
    return u_has_scene_depth ? textureLod(u_scene_depth, viewport_place(), 0.0).r : FAR_PLANE;
}

//# distance_to_scene: scene_depth ahead_of_depth distance_per_unit_ahead FAR_PLANE
// Along this pixel's ray, to the opaque scene.
float distance_to_scene() {
    float depth = scene_depth();
    return depth == FAR_PLANE ? 1e9 : ahead_of_depth(depth) * distance_per_unit_ahead();
}

//# depth_with_cloud: SOLID_ALPHA scene_depth distance_to_scene depth_at distance_per_unit_ahead FAR_PLANE
// The depth of solid cloud, which then hides the transparent things beyond it. Elsewhere it is the
// scene's again, rounded away from the camera so that decals on the scene still show.
float depth_with_cloud(float to_cloud, float alpha) {
    if (alpha >= SOLID_ALPHA && to_cloud < distance_to_scene()) {
        return clamp(depth_at(max(to_cloud / distance_per_unit_ahead(), 1e-6)), 0.0, 1.0);
    }
    return clamp(scene_depth() + (FAR_PLANE - 0.5) * 2.4e-7, 0.0, 1.0);
}
