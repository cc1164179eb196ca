## Draws a sky's costly per-frame values into a row of texels, whenever what they depend on changes.
extends "${cache}"

var _drawn_for := []


func cut() -> void:
	_drawn_for = []


func resize(_view: Vector2i, _quality: float) -> bool:
	if _images:
		return true
	# Godot does not draw a viewport that is one pixel wide or high.
	var size := Vector2i(maxi(int(_plan.density), 2), 2)
	_images.append(KeyframeImage.new(_canvas, size))
	_material.set_shader_parameter(_plan.drawn_size, Vector4(size.x, size.y, 0, 0))
	RenderingServer.canvas_item_add_rect(_tiles, Rect2(Vector2.ZERO, size), Color.WHITE)
	return _can_draw_images()


func advance(driver: Driver, scene: Dictionary) -> void:
	var uniforms := {}
	for watched: Dictionary in _plan.watched:
		uniforms[watched.uniform] = _value(watched, driver, scene)
		# The sky compares these with its own camera and sun.
		if watched.has("scene"):
			driver.send(watched.uniform, uniforms[watched.uniform])
	for uniform: String in _plan.textures:
		uniforms[uniform] = driver.get_parameter(_plan.textures[uniform])
	var motions := driver.motions_at(driver.time)
	for i in motions.size():
		uniforms[_plan.motions[i]] = motions[i]
	driver.send(_plan.newer.image, _images[0])
	# A texture's pixels can change while it stays the same texture.
	if uniforms.values() != _drawn_for or _plan.textures or not _drawn_for:
		_drawn_for = uniforms.values()
		for uniform: String in uniforms:
			_material.set_shader_parameter(uniform, uniforms[uniform])
		_images[0].update_before(scene.viewport.get_viewport_rid())
