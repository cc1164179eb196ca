// How a graph meets the host's depth buffer. Each host defines the far plane's value in that buffer
// and in clip space, FAR_DEPTH and FAR_CLIP_DEPTH, and the two functions between a value of the
// buffer and a length ahead of the camera, ahead_of_depth and depth_at.

//# scene_depth: u_has_scene_depth u_scene_depth viewport_place FAR_DEPTH
// The opaque scene's value of the depth buffer.
float scene_depth() {
    return u_has_scene_depth ? textureLod(u_scene_depth, viewport_place(), 0.0).r : FAR_DEPTH;
}

//# distance_to_scene: scene_depth ahead_of_depth distance_per_unit_ahead FAR_DEPTH
// Along this pixel's ray, to the opaque scene.
float distance_to_scene() {
    float depth = scene_depth();
    return depth == FAR_DEPTH ? 1e9 : ahead_of_depth(depth) * distance_per_unit_ahead();
}

//# depth_with_cloud: SOLID_ALPHA scene_depth distance_to_scene depth_at distance_per_unit_ahead FAR_DEPTH
// The depth of solid cloud, which then hides the transparent things beyond it. Elsewhere it is the
// scene's again, rounded away from the camera so that decals on the scene still show.
float depth_with_cloud(float to_cloud, float alpha) {
    // A march that met nothing gives 0, though something else may have made the pixel solid.
    if (alpha >= SOLID_ALPHA && to_cloud > 0.0 && to_cloud < distance_to_scene()) {
        return clamp(depth_at(to_cloud / distance_per_unit_ahead()), 0.0, 1.0);
    }
    return clamp(scene_depth() + (FAR_DEPTH - 0.5) * 2.4e-7, 0.0, 1.0);
}
