# Draws each shot in shots.json as a game would, and saves its RGBA bytes.
extends SceneTree


func _initialize() -> void:
	print("renderer ", RenderingServer.get_current_rendering_method())
	for shot: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://shots.json")):
		print("shot ", shot.name)
		await capture(shot)
	quit()


func capture(shot: Dictionary) -> void:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(shot.width, shot.height)
	viewport.own_world_3d = true
	viewport.positional_shadow_atlas_size = 0
	root.add_child(viewport)

	var stem := "res://%s/%s" % [shot.folder, shot.graph]
	var node: Node = load(stem + ".tscn").instantiate() if shot.scenes else null
	var material: ShaderMaterial = null if node else load(stem + ("." + shot.preset if shot.has("preset") else "") + ".tres")
	node = stage_2d(viewport, shot, node, material) if shot.kind == "canvas" else stage_3d(viewport, shot, node, material)
	if shot.scenes:
		node.paused = true
		# The exact picture, if the graph has a cache.
		node.set("quality", 0.0)
		node.blend_to(shot.get("preset", node.DEFAULTS))
		node.time = shot.time
		material = node.material_override if shot.kind == "surface" else null
	else:
		material.set_shader_parameter("use_custom_time", true)
		material.set_shader_parameter("custom_time", shot.time)
		# A material holds neither of these, so a game that uses a preset sets them itself.
		for uniform: String in shot.instance:
			node.set_instance_shader_parameter(uniform, str_to_var(shot.instance[uniform]))
		for uniform: String in shot.global:
			RenderingServer.global_shader_parameter_set_override(uniform, str_to_var(shot.global[uniform]))

	await save(viewport, shot.file)
	if shot.kind == "surface":
		material.set_shader_parameter("capture_alpha", true)
		await save(viewport, shot.file + ".alpha")
		material.set_shader_parameter("capture_alpha", false)

	for uniform: String in shot.global:
		RenderingServer.global_shader_parameter_set_override(uniform, null)
	viewport.queue_free()


func save(viewport: SubViewport, file: String) -> void:
	# Nodes take their places in one frame, and are drawn there in the next.
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await RenderingServer.frame_post_draw
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open("res://" + file, FileAccess.WRITE).store_buffer(image.get_data())


func stage_2d(viewport: SubViewport, shot: Dictionary, scene: Node, material: ShaderMaterial) -> CanvasItem:
	viewport.transparent_bg = true
	viewport.disable_3d = true
	viewport.gui_snap_controls_to_pixels = false
	var camera := Camera2D.new()
	viewport.add_child(camera)
	camera.position = Vector2(shot.scene.camera_2d[0], shot.scene.camera_2d[1])

	var size := Vector2(shot.rectangle[2], shot.rectangle[3])
	var item: CanvasItem = scene
	if scene is Sprite2D:
		item.scale = size / item.get_rect().size
	elif scene:
		item.size = size
	elif shot.has("sprite"):
		item = Sprite2D.new()
		var bytes := Marshalls.base64_to_raw(shot.sprite.rgba)
		var image := Image.create_from_data(shot.sprite.width, shot.sprite.height, false, Image.FORMAT_RGBA8, bytes)
		var region: Array = shot.scene.sprite_region
		var sheet := Vector2(image.get_size())
		item.texture = ImageTexture.create_from_image(image)
		item.centered = false
		item.region_enabled = true
		item.region_rect = Rect2(Vector2(region[0], region[1]) * sheet, Vector2(region[2], region[3]) * sheet)
		item.scale = size / item.region_rect.size
	else:
		item = ColorRect.new()
		item.size = size
	if not scene:
		var tint: Array = shot.scene.sprite_tint
		item.modulate = Color(tint[0], tint[1], tint[2], tint[3])
		item.material = material
	item.position = Vector2(shot.rectangle[0], shot.rectangle[1])
	viewport.add_child(item)
	return item


func stage_3d(viewport: SubViewport, shot: Dictionary, scene: Node, material: ShaderMaterial) -> Node:
	var camera := Camera3D.new()
	viewport.add_child(camera)
	camera.look_at_from_position(vector(shot.scene.camera), vector(shot.scene.look_at))
	camera.fov = shot.scene.fov[0]
	camera.near = shot.near
	camera.far = shot.far
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.BLACK
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED

	if shot.has("mountain"):
		viewport.add_child(mountain(shot.mountain))
	if scene:
		if shot.kind == "sky":
			camera.environment = null
		viewport.add_child(scene)
		return scene

	if shot.kind == "sky":
		camera.environment.background_mode = Environment.BG_SKY
		camera.environment.sky = Sky.new()
		camera.environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
		camera.environment.sky.process_mode = Sky.PROCESS_MODE_INCREMENTAL
		camera.environment.sky.sky_material = material
		return camera

	var instance := MeshInstance3D.new()
	var side: float = shot.scene.mesh_size[0]
	if shot.mesh == "plane":
		instance.mesh = PlaneMesh.new()
		instance.mesh.size = Vector2.ONE * side
		instance.position.y = shot.scene.mesh_height[0]
	else:
		instance.mesh = BoxMesh.new()
		material.set_shader_parameter("use_screen_uv", true)
		instance.mesh.size = Vector3.ONE * side
		instance.position = camera.position
	instance.material_override = material
	viewport.add_child(instance)
	return instance


func mountain(corners: Array) -> MeshInstance3D:
	var rock := StandardMaterial3D.new()
	rock.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	rock.cull_mode = BaseMaterial3D.CULL_DISABLED
	rock.albedo_color = Color.BLACK
	var triangles := SurfaceTool.new()
	triangles.begin(Mesh.PRIMITIVE_TRIANGLES)
	for corner: Array in corners:
		triangles.add_vertex(vector(corner))
	var instance := MeshInstance3D.new()
	instance.mesh = triangles.commit()
	instance.material_override = rock
	return instance


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
