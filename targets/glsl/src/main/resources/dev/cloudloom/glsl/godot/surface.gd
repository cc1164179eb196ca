
const World := preload("${world}")
const READS_SUN := ${reads_sun}
const WRITES_CLOUD_DEPTH := ${writes_cloud_depth}
## The volumes that write depth.
const VOLUMES := &"_cloudloom_volumes"
## Bounds that no camera culls.
const EVERYWHERE := AABB(-1e8 * Vector3.ONE, 2e8 * Vector3.ONE)

## Draws the mesh around each camera that sees it, with uv spanning the screen, as a volume needs.
@export var follow_camera := ${volume}

## The light that gives the sun's direction and colour. While none is set, or it is hidden, that is
## the light that a sky would use.
@export var sun: DirectionalLight3D

# The material that was last set up to follow the camera, or null.
var _following: ShaderMaterial
var _lit := false


func _shown() -> Material:
	return material_override


func _show(shared: ShaderMaterial) -> void:
	material_override = shared


func _follow_scene(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		if WRITES_CLOUD_DEPTH:
			add_to_group(VOLUMES)
		# Just before drawing, so that it does not matter what changes the scene, or when.
		RenderingServer.frame_pre_draw.connect(_follow)
	elif what == NOTIFICATION_EXIT_TREE:
		RenderingServer.frame_pre_draw.disconnect(_follow)


func _follow() -> void:
	var driver := _attached()
	if not driver.is_behind(material_override):
		return
	var world: World = World.of(get_tree())
	_follow_camera(driver)
	driver.send("cloudloom_hdr_2d", get_viewport().use_hdr_2d)
	if READS_SUN:
		_follow_sun(driver, world)
	if WRITES_CLOUD_DEPTH:
		driver.send("cloudloom_msaa", world.has_msaa(get_world_3d()))
		driver.send("cloudloom_hides_beyond", not get_tree().get_nodes_in_group(VOLUMES).any(_is_drawn_later))


func _follow_camera(driver: Driver) -> void:
	var shared := driver.material
	driver.send("use_screen_uv", follow_camera)
	driver.send("cloudloom_around_camera", follow_camera)
	if _following != (shared if follow_camera else null):
		_following = shared if follow_camera else null
		RenderingServer.instance_set_custom_aabb(get_instance(), EVERYWHERE if follow_camera else custom_aabb)
		# Godot sorts transparent things by their centres, and would take this for the nearest.
		if not follow_camera:
			shared.render_priority = driver.source.render_priority
		elif shared.render_priority == 0:
			shared.render_priority = Material.RENDER_PRIORITY_MIN
	# A changed copy of the shader may be unable to place the mesh.
	var camera := get_viewport().get_camera_3d()
	if follow_camera and camera and not driver.has_uniform("cloudloom_around_camera") and not Engine.is_editor_hint():
		var shrink := minf(1.0, 1.9 * camera.far / get_aabb().size.length())
		global_transform = Transform3D(Basis.from_scale(Vector3.ONE * shrink), camera.get_camera_transform().origin)
		force_update_transform()


func _follow_sun(driver: Driver, world: World) -> void:
	var chosen: DirectionalLight3D = sun if is_instance_valid(sun) and sun.is_inside_tree() else null
	var light := chosen if chosen and chosen.is_visible_in_tree() else world.first_light(get_viewport())
	light = light if light else chosen
	if light:
		driver.send("${sun_direction}", light.global_basis.z)
		driver.send("${sun_color}", world.shine(light, get_viewport()))
	elif _lit:
		for uniform: String in ["${sun_direction}", "${sun_color}"]:
			driver.send(uniform, driver.source.get_shader_parameter(uniform))
	_lit = light != null


## A later volume's thin cloud would fail the depth test wherever this one is solid.
func _is_drawn_later(other: GeometryInstance3D) -> bool:
	if not other.is_visible_in_tree() or other.get_world_3d() != get_world_3d() or not other.material_override:
		return false
	return other.material_override.render_priority > material_override.render_priority

