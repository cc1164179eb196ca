
## Keeps the mesh around the camera, with uv spanning the screen, as a volume needs.
@export var follow_camera := ${volume}

## The light that gives the sun's direction and colour. If none is set, the scene's first.
@export var sun: DirectionalLight3D

var _seeks_sun := true


func _follow_scene(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_seeks_sun = true
		get_tree().node_added.connect(_on_node_added)
		# Just before drawing, so that it does not matter what moves the camera, or when.
		RenderingServer.frame_pre_draw.connect(_follow)
	elif what == NOTIFICATION_EXIT_TREE:
		get_tree().node_added.disconnect(_on_node_added)
		RenderingServer.frame_pre_draw.disconnect(_follow)


func _on_node_added(node: Node) -> void:
	_seeks_sun = _seeks_sun or node is DirectionalLight3D


func _follow() -> void:
	var driver := _attached()
	var camera := get_viewport().get_camera_3d()
	driver.send("use_screen_uv", follow_camera)
	if follow_camera and camera:
		# Its corners must stay within the far plane.
		var shrink := minf(1.0, 1.9 * camera.far / get_aabb().size.length())
		global_transform = Transform3D(Basis.from_scale(Vector3.ONE * shrink), camera.get_camera_transform().origin)
		force_update_transform()
	if _seeks_sun and not is_instance_valid(sun):
		_seeks_sun = false
		for light: DirectionalLight3D in get_tree().root.find_children("", "DirectionalLight3D", true, false):
			if light.is_visible_in_tree() and light.get_world_3d() == get_world_3d():
				sun = light
				break
	if is_instance_valid(sun) and sun.is_inside_tree():
		var shine := sun.light_color.srgb_to_linear() * sun.light_energy
		driver.send("${sun_direction}", sun.global_basis.z)
		driver.send("${sun_color}", Vector3(shine.r, shine.g, shine.b))

