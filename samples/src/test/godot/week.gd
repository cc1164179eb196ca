# Measures how evenly each scene in res://clouds moves at 60 frames a second. A step is the mean
# difference between two successive frames. docs/targets/clock.md has the command and the results.
extends SceneTree

const WEEK := 604800.0
const FRAMES := 30

var view := SubViewport.new()


func _initialize() -> void:
	await process_frame
	var camera := Camera3D.new()
	view.add_child(camera)
	root.add_child(view)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.look_at_from_position(Vector3(0, 2, 0), Vector3(0, 600, -1000))
	camera.far = 20000.0
	for file in DirAccess.get_files_at("res://clouds"):
		if file.ends_with(".tscn"):
			await measure(file)
	quit()


func measure(file: String) -> void:
	var clouds: Node = load("res://clouds/" + file).instantiate()
	view.size = clouds.get_rect().size * clouds.scale if clouds is CanvasItem else Vector2(128, 72)
	view.add_child(clouds)
	clouds.paused = true
	clouds.set("quality", 0.0)
	var tick := func(_frame: int) -> void: clouds.advance(1.0 / 60.0)
	clouds.time = 10.0
	var early := await steps(tick)
	clouds.time = WEEK
	var late := await steps(tick)

	# Runs on to the next change of a far part, and then draws the frames around it.
	var far := func() -> Array: return range(1, clouds._driver.parts.size(), 2).map(func(i: int) -> float: return clouds._driver.parts[i])
	var before: Array = far.call()
	while far.call() == before:
		clouds.advance(1.0 / 60.0)
	clouds.advance(-FRAMES / 120.0)
	var change := await steps(tick)

	var material: ShaderMaterial = clouds._driver.material
	material.shader = clouds.DEFAULTS.shader
	material.set_shader_parameter("use_custom_time", true)
	var bare := await steps(func(frame: int) -> void: material.set_shader_parameter("custom_time", WEEK + frame / 60.0))
	print("%s | 10 s: %s | a week: %s | a far part changes: %s | bare, a week: %s" % [file, early, late, change, bare])
	clouds.free()


func steps(advance: Callable) -> String:
	var sizes: Array[float] = []
	var last: Image
	for frame in FRAMES + 1:
		advance.call(frame)
		await RenderingServer.frame_post_draw
		var image := view.get_texture().get_image()
		if last:
			sizes.append(image.compute_image_metrics(last, false).mean)
		last = image
	var mean: float = sizes.reduce(func(sum: float, size: float) -> float: return sum + size) / FRAMES
	return "%d frozen, largest %.1f" % [sizes.count(0.0), sizes.max() / mean]
