# Canvas graphs beside plain rectangles and sprites.
extends "suite.gd"

const GREY := Color8(128, 128, 128)
## The stripes of stripes.cloud. Its rows have these alphas.
const STRIPES: Array[Color] = [Color("#e04020"), Color("#30a060"), Color("#4060d0"), Color("#c0b030"), Color("#806090")]
const ALPHAS: Array[float] = [1.0, 0.5, 0.0]
const RECT := Rect2(8, 4, 40, 24)
const FADE := Color(1, 1, 1, 0.25)
const TINT := Color(0.5, 0.8, 1.0, 0.6)

## Each takes the viewport, the parent, and the node under test.
var settings := {
	plain = func(_view, _parent, _node): pass,
	modulate = func(_view, _parent, node): node.modulate = TINT,
	self_modulate = func(_view, _parent, node): node.self_modulate = TINT,
	parent_fades = func(_view, parent, _node): parent.modulate = FADE,
	canvas_modulate = func(view, _parent, _node): add(view, CanvasModulate.new(), {color = Color(0.6, 0.7, 1.0)}),
	light = func(view, _parent, _node): add(view, DirectionalLight2D.new(), {color = Color(0.4, 0.2, 0.1)}),
	group = func(view, _parent, node): node.reparent(add(view, CanvasGroup.new(), {self_modulate = TINT})),
	clipped = func(view, _parent, node): node.reparent(add(view, Control.new(), {size = Vector2(30, 20), clip_contents = true})),
	masked = func(view, _parent, node): node.reparent(add(view, ColorRect.new(), {size = Vector2(30, 20), clip_children = CanvasItem.CLIP_CHILDREN_ONLY})),
	mirrored = func(_view, parent, _node): parent.transform = Transform2D(Vector2(-1, 0), Vector2(0, -1), Vector2(SIZE)),
	turned = func(_view, parent, _node): parent.transform = Transform2D(Vector2(0, 1), Vector2(-1, 0), Vector2(40, -10)),
	stretched = func(view, _parent, _node): with(view, {size_2d_override = Vector2i(32, 24), size_2d_override_stretch = true}),
	zoomed = func(view, _parent, _node): add(view, Camera2D.new(), {position = Vector2(24, 14), zoom = Vector2(2, 2)}),
	hdr = func(view, _parent, _node): view.use_hdr_2d = true,
	hdr_fades = func(view, parent, _node): with(view, {use_hdr_2d = true}); parent.modulate = FADE,
	see_through = func(view, _parent, _node): with(view, {transparent_bg = true}).get_child(0).hide(),
	paused = func(_view, parent, _node): parent.process_mode = Node.PROCESS_MODE_DISABLED,
}


func run() -> void:
	for setting: String in settings:
		await check("stripes", setting, stripes)
		await check("photo", setting, photo)
	for setting: String in ["modulate", "parent_fades", "hdr_fades"]:
		for graph: String in ["photo_tinted", "photo_colored", "photo_faded"]:
			await check(graph, setting, photo)
	for setting: String in ["plain", "modulate", "parent_fades", "canvas_modulate", "light", "hdr"]:
		for blend: String in ["add", "multiply", "opaque"]:
			await check("stripes_" + blend, setting, stripes)
	await compare("canvas_hdr_tinted", func(view, ours): stage(view, stripes("stripes", ours)).modulate = TINT; view.use_hdr_2d = true)
	await compare("canvas_bare_material_hdr", bare_material)
	await compare("canvas_wide", wide)
	await compare("canvas_regions", regions)
	await compare("canvas_crowd", crowd)
	await compare("canvas_duplicates", duplicates)


func check(graph: String, setting: String, make: Callable) -> void:
	await compare("canvas_%s_%s" % [graph, setting], func(view: SubViewport, ours: bool) -> void:
		var node: CanvasItem = make.call(graph, ours)
		settings[setting].call(view, stage(view, node), node))


## Puts a node over grey, and returns its parent.
func stage(view: SubViewport, node: CanvasItem) -> Node2D:
	# Compatibility has no back buffer, and so no groups or masks, in a smaller viewport.
	view.size = Vector2i(64, 48)
	add(view, ColorRect.new(), {color = GREY, size = Vector2(view.size)})
	var parent: Node2D = add(view, Node2D.new())
	add(parent, node, {position = RECT.position})
	return parent


func stripes(graph: String, ours: bool) -> Control:
	if ours:
		return with(exported(graph), {size = RECT.size})
	var node: Control = with(Control.new(), {size = RECT.size})
	var blend := graph.trim_prefix("stripes_")
	if blend == "add":
		node.material = with(CanvasItemMaterial.new(), {blend_mode = CanvasItemMaterial.BLEND_MODE_ADD})
	elif blend == "multiply":
		# What lies behind has been lit already.
		node.material = with(CanvasItemMaterial.new(), {blend_mode = CanvasItemMaterial.BLEND_MODE_MUL, light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED})
	node.draw.connect(func() -> void:
		var tint: Color = node.modulate * node.get_parent().get("modulate")
		for x in STRIPES.size():
			for y in ALPHAS.size():
				var color := Color(STRIPES[x], 1.0 if blend == "opaque" else ALPHAS[y])
				if blend == "multiply":
					# Godot's own multiply ignores alpha, so the colour is mixed here, and Godot's tint undone.
					color = Color(Color.WHITE.lerp(color * tint, color.a * tint.a), 1.0) / tint
				node.draw_rect(Rect2(8 * x, 8 * y, 8, 8), color))
	return node


func sheet(width: int, height: int) -> Texture2D:
	var image := Image.create_empty(width, height, false, Image.FORMAT_RGBA8)
	for x in width:
		for y in height:
			image.set_pixel(x, y, Color(STRIPES[x % 5], ALPHAS[y % 2]))
	return ImageTexture.create_from_image(image)


func photo(graph: String, ours: bool) -> Sprite2D:
	var node: Sprite2D = exported(graph) if ours else Sprite2D.new()
	return with(node, {texture = sheet(5, 3), centered = false, scale = Vector2(8, 8), texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST})


func bare_material(view: SubViewport, ours: bool) -> void:
	view.use_hdr_2d = true
	stage(view, with(ColorRect.new(), {size = RECT.size, material = load("res://clouds/stripes.tres")}) if ours else stripes("", false)).modulate = FADE


## What ruler.cloud should draw: green where it is told its true size, and red in odd columns.
func ruler(parent: Node, rect: Rect2, reversed := false) -> void:
	var image := Image.create_empty(int(rect.size.x), 1, false, Image.FORMAT_RGBA8)
	for x in image.get_width():
		image.set_pixel(x, 0, Color(x % 2, 1, 0))
	add(parent, TextureRect.new(), {texture = ImageTexture.create_from_image(image), position = rect.position, size = rect.size, flip_h = reversed})


func wide(view: SubViewport, ours: bool) -> void:
	var rects: Array[Rect2] = [Rect2(0, 0, 3840, 4), Rect2(0, 4, 5120, 4), Rect2(1279, 8, 3841, 4), Rect2(-2560, 12, 7680, 4)]
	view.size = Vector2i(5120, 20)
	for rect in rects:
		if ours:
			add(view, exported("ruler"), {position = rect.position, size = rect.size}).set_parameter("size", rect.size)
		else:
			ruler(view, rect)
	var flipped := Rect2(100, 16, 4999, 4)
	if ours:
		ruled_sprite(view, flipped, {texture = sheet(5, 2), flip_h = true})
	else:
		ruler(view, flipped, true)


## Parts of a sheet whose sides are no powers of two.
func regions(view: SubViewport, ours: bool) -> void:
	view.size = Vector2i(1500, 8)
	for row in 2:
		var rect := Rect2(0, 4 * row, 1500, 4)
		if ours:
			ruled_sprite(view, rect, {texture = sheet(999, 3), region_enabled = true, region_rect = Rect2(701, 1, 250, 2), region_filter_clip_enabled = row == 1})
		else:
			ruler(view, rect)


func ruled_sprite(view: SubViewport, rect: Rect2, properties: Dictionary) -> void:
	var sprite: Sprite2D = add(view, Sprite2D.new(), properties)
	with(sprite, {material = load("res://clouds/ruler.tres"), position = rect.get_center(), scale = rect.size / sprite.get_rect().size})
	sprite.set_instance_shader_parameter("size", rect.size)


func tile(ours: bool, place: int) -> Control:
	return with(exported("tile") if ours else ColorRect.new(), {position = Vector2(place % 30, floori(place / 30.0)) * 2, size = Vector2(2, 2)})


## More nodes than Compatibility has instance uniforms for, set in each way that there is. They wait
## for a frame outside the tree, as in a pool.
func crowd(view: SubViewport, ours: bool) -> void:
	var parent := Node2D.new()
	for i in 300:
		parent.add_child(tile(ours, i))
		if ours and i % 4 == 0:
			parent.get_child(i).set("instance_shader_parameters/shade", i / 300.0)
	await frames(1)
	view.add_child(parent)
	await frames(1)
	for i in 300:
		var node := parent.get_child(i)
		if not ours:
			node.color = Color(1.0 if i % 4 == 3 else i / 300.0, 0.5, 0.25)
		elif i % 4 == 1:
			node.set_parameter("shade", i / 300.0)
		elif i % 4 == 2:
			node.set_instance_shader_parameter("shade", i / 300.0)
	if ours:
		parent.get_child(0).blend_to("bright")
		parent.get_child(1).material.set_shader_parameter("blue", 0.25)


## A copy keeps the values that are the original's own, and follows presets in the rest.
func duplicates(view: SubViewport, ours: bool) -> void:
	view.size = Vector2i(8, 2)
	for i in 2:
		var original := add(view, tile(ours, i))
		if ours and i == 0:
			original.set_parameter("shade", 0.5)
		elif not ours:
			original.color = Color(0.5 if i == 0 else 1.0, 0.5, 1.0)
		await frames(1)
		add(view, original.duplicate(), {position = Vector2(4 + 2 * i, 0)})
	if ours:
		view.get_child(0).blend_to("bright")
