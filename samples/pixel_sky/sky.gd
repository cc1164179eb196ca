## Thirty clouds on one material, from day to night. The arrow keys move the camera.
extends Node2D

const Cloud := preload("clouds/pixel_clouds.tscn")
const Backdrop := preload("clouds/backdrop.tscn")

## Each cloud's rectangle, in art pixels.
const CLOUD_SIZE := Vector2(208, 56)
## Each layer is a ring of this length, so a cloud wraps around out of sight.
const LANE := 840.0
const WIND := 14.0

## From far to near: how many clouds, their size and opacity, where their bases lie, and their pace.
const LAYERS := [
	{count = 10, radius = 7.0, alpha = 0.5, top = 168.0, bottom = 204.0, pace = 0.15},
	{count = 8, radius = 10.0, alpha = 0.7, top = 136.0, bottom = 178.0, pace = 0.3},
	{count = 6, radius = 14.0, alpha = 0.88, top = 98.0, bottom = 150.0, pace = 0.5},
	{count = 4, radius = 20.0, alpha = 1.0, top = 58.0, bottom = 120.0, pace = 0.75},
	{count = 2, radius = 28.0, alpha = 1.0, top = 52.0, bottom = 92.0, pace = 1.0},
]

## The backdrop's preset, and the clouds' colours: outline, shadow, middle and highlight.
const HOURS := [
	{preset = "default", colors = ["8fa9dc", "a9c1ea", "d9e7f8", "ffffff"]},
	{preset = "sunset", colors = ["8a4778", "b8607a", "f0a080", "ffe8c0"]},
	{preset = "night", colors = ["161c40", "252c52", "414f7e", "8093c0"]},
]
const STAY_SECONDS := 6.0
const BLEND_SECONDS := 6.0

var _cloud: ColorRect
var _backdrop: ColorRect
var _colors := Image.create_empty(4, 1, false, Image.FORMAT_RGBA8)
var _palette := ImageTexture.create_from_image(_colors)


func _ready() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 11
	_add_backdrop($Heavens, 0)
	for i in LAYERS.size():
		_add_clouds($Clouds.get_child(i), LAYERS[i], dice)
	for ridge: int in [1, 2, 3]:
		_add_backdrop($Land, ridge)

	# These belong to the material, so setting them on one cloud sets them for all.
	_cloud.set_parameter("rect_size", CLOUD_SIZE)
	_cloud.set_parameter("fit", true)
	_cloud.set_parameter("shade_offset", 0.37)
	_cloud.set_parameter("palette", _palette)
	_paint(0.0, HOURS[0], HOURS[0])

	var days := create_tween().set_loops()
	for i in HOURS.size():
		var next: Dictionary = HOURS[(i + 1) % HOURS.size()]
		days.tween_interval(STAY_SECONDS)
		days.tween_callback(_backdrop.blend_to.bind(next.preset, BLEND_SECONDS))
		days.tween_method(_paint.bind(HOURS[i], next), 0.0, 1.0, BLEND_SECONDS)


func _process(delta: float) -> void:
	$Camera2D.position.x += Input.get_axis("ui_left", "ui_right") * 120.0 * delta


func _add_backdrop(parent: Node, layer: int) -> void:
	_backdrop = Backdrop.instantiate()
	_backdrop.size = get_viewport_rect().size
	_backdrop.set_parameter("layer", layer)
	parent.add_child(_backdrop)


func _add_clouds(parallax: Parallax2D, layer: Dictionary, dice: RandomNumberGenerator) -> void:
	parallax.scroll_scale = Vector2(layer.pace, 0.0)
	parallax.autoscroll.x = -WIND * layer.pace
	parallax.repeat_size.x = LANE
	parallax.repeat_times = 3
	for i: int in layer.count:
		_cloud = Cloud.instantiate()
		_cloud.size = CLOUD_SIZE
		var across: float = (i + dice.randf() * 0.7) / layer.count * LANE
		var base := lerpf(layer.top, layer.bottom, fposmod(i * 0.618 + dice.randf() * 0.2, 1.0))
		_cloud.position = (Vector2(across, base) - CLOUD_SIZE * Vector2(0.5, 1.0)).round()
		_cloud.set_parameter("seed", dice.randi_range(1, 1000))
		_cloud.set_parameter("avg_radius", layer.radius * dice.randf_range(0.85, 1.2))
		_cloud.set_parameter("puffs", dice.randi_range(4, 7))
		# Far clouds are seen more from the side, and so look flatter.
		_cloud.set_parameter("stretch", lerpf(1.5, 1.0, layer.pace) * dice.randf_range(0.9, 1.15))
		_cloud.set_parameter("alpha", layer.alpha)
		parallax.add_child(_cloud)


## A palette is a texture with a pixel for each colour, so a game can paint its own.
func _paint(progress: float, from: Dictionary, to: Dictionary) -> void:
	for i in _colors.get_width():
		var color := Color(from.colors[i]).lerp(Color(to.colors[i]), smoothstep(0.0, 1.0, progress))
		_colors.set_pixel(i, 0, color)
	_palette.update(_colors)
