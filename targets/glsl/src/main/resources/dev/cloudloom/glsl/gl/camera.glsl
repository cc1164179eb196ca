// Each pixel's ray, for any camera: perspective or orthographic, off centre, scaled, or with the
// oblique near plane of a mirror. Rays come from gl_FragCoord and not from the mesh, since
// rasterisers round a mesh's corners.

//# viewport_place: u_viewport
// This pixel in the viewport, 0..1 from its bottom left.
vec2 viewport_place() {
    return (gl_FragCoord.xy - u_viewport.xy) / u_viewport.zw;
}

//# is_orthographic: u_projection
bool is_orthographic() {
    return u_projection[2].w == 0.0;
}

//# view_ray_start: is_orthographic viewport_place u_projection
// Where this pixel's ray starts, in the camera's space.
vec3 view_ray_start() {
    if (!is_orthographic()) {
        return vec3(0.0);
    }
    vec2 place = viewport_place() * 2.0 - 1.0 - u_projection[3].xy;
    return vec3(place / vec2(u_projection[0].x, u_projection[1].y), 0.0);
}

//# view_ray_step: is_orthographic viewport_place u_projection
// How far it moves for each unit ahead of the camera.
vec3 view_ray_step() {
    vec2 place = viewport_place() * 2.0 - 1.0 + u_projection[2].xy;
    vec2 slope = place / vec2(u_projection[0].x, u_projection[1].y);
    return vec3(is_orthographic() ? vec2(0.0) : slope, -1.0);
}

//# view_to_world: u_view
// An offset in the camera's space as one in the world.
vec3 view_to_world(vec3 offset) {
    return offset * mat3(u_view) / dot(u_view[0].xyz, u_view[0].xyz);
}

//# view_direction: view_ray_step u_view
vec3 view_direction() {
    return normalize(view_ray_step() * mat3(u_view));
}

//# view_origin: is_orthographic view_to_world view_ray_start u_camera
// The camera, or for parallel rays the point beside it that this pixel looks from.
vec3 view_origin() {
    return is_orthographic() ? u_camera + view_to_world(view_ray_start()) : u_camera;
}

//# distance_per_unit_ahead: view_to_world view_ray_step
float distance_per_unit_ahead() {
    return length(view_to_world(view_ray_step()));
}

//# ahead_of_clip_depth: view_ray_start view_ray_step u_projection
// How far ahead of the camera this pixel's ray has a given z / w in clip space.
float ahead_of_clip_depth(float depth) {
    vec4 start = u_projection * vec4(view_ray_start(), 1.0);
    vec4 change = u_projection * vec4(view_ray_step(), 0.0);
    return (depth * start.w - start.z) / (change.z - depth * change.w);
}

//# clip_depth_at: view_ray_start view_ray_step u_projection
// The z / w in clip space of this pixel's ray, so far ahead of the camera.
float clip_depth_at(float ahead) {
    vec4 clip = u_projection * vec4(view_ray_start() + view_ray_step() * ahead, 1.0);
    return clip.z / clip.w;
}

//# at_centre: v_clip u_viewport
// A varying at this pixel's very centre. Some rasterisers round a mesh's corners and so
// interpolate another point nearby. What is divided by w is linear on the screen.
vec3 at_centre(vec3 value) {
    vec4 over_w = vec4(value, 1.0) / v_clip.z;
    vec2 drawn = (v_clip.xy / v_clip.z * 0.5 + 0.5) * u_viewport.zw;
    vec2 steps = gl_FragCoord.xy - u_viewport.xy - drawn;
    mat2 stride = mat2(dFdx(drawn), dFdy(drawn));
    steps = abs(determinant(stride)) > 0.1 ? inverse(stride) * steps : vec2(0.0);
    vec4 change = dFdx(over_w) * steps.x + dFdy(over_w) * steps.y;
    return value + (change.xyz - value * change.w) / (over_w.w + change.w);
}

//# project_volume: is_orthographic u_screen_uv u_projection FAR_CLIP_DEPTH
// A point in the camera's space, in clip space. The cube around the camera must fill the view. An
// orthographic lens would not let it, and a mirror's near plane would cut it: for those it moves
// to the far plane.
vec4 project_volume(vec4 point) {
    vec4 clip = u_projection * point;
    bool oblique = u_projection[0].z != 0.0 || u_projection[1].z != 0.0;
    if (u_screen_uv && (is_orthographic() || oblique)) {
        clip = is_orthographic() ? vec4(point.xy, 0.0, -point.z) : clip;
        clip.z = FAR_CLIP_DEPTH * clip.w;
    }
    return clip;
}

//# volume_position: at_centre v_position is_orthographic u_screen_uv view_origin view_direction u_camera
// Where this pixel's ray meets the mesh.
vec3 volume_position() {
    vec3 point = at_centre(v_position);
    if (u_screen_uv && is_orthographic()) {
        return view_origin() + view_direction() * distance(point, u_camera);
    }
    return point;
}

//# sky_ray: is_orthographic u_projection u_view
// The direction of a corner of the screen. Parallel rays would all see one point of the sky, so
// an orthographic camera sees it through a lens of 60 degrees.
vec3 sky_ray(vec2 corner) {
    vec2 zoom = vec2(u_projection[0].x, u_projection[1].y);
    vec2 slope = is_orthographic()
            ? corner / zoom * abs(zoom.y) * tan(radians(30.0))
            : (corner + u_projection[2].xy) / zoom;
    return vec3(slope, -1.0) * mat3(u_view);
}
