## The game's directional lights and viewports, which a surface or a cache cannot see for itself.
extends RefCounted

# Each in the order in which they entered the tree, which is the order in which a sky sees lights.
var _lights: Array[DirectionalLight3D] = []
var _viewports: Array[Viewport] = []


## The one that all graphs of an export folder share. Another folder's script is another type.
static func of(tree: SceneTree) -> RefCounted:
	var world := new()
	var key := "cloudloom_world_%d" % absi(world.get_script().get_instance_id())
	if not tree.has_meta(key):
		world._watch(tree)
		tree.set_meta(key, world)
	return tree.get_meta(key)


func _watch(tree: SceneTree) -> void:
	_add(tree.root)
	for node in tree.root.find_children("*", "", true, false):
		_add(node)
	tree.node_added.connect(_add)
	tree.node_removed.connect(_remove)


## The light that a sky would be given in a viewport, or null.
func first_light(viewport: Viewport) -> DirectionalLight3D:
	var camera := viewport.get_camera_3d()
	for light in _lights:
		if light.is_visible_in_tree() and light.get_world_3d() == viewport.find_world_3d():
			if light.sky_mode != DirectionalLight3D.SKY_MODE_LIGHT_ONLY and (not camera or light.layers & camera.cull_mask):
				return light
	return null


## A light's linear colour, as a sky would be given it in a viewport.
func shine(light: DirectionalLight3D, viewport: Viewport) -> Vector3:
	var color := light.light_color.srgb_to_linear() * light.light_energy * (-1.0 if light.light_negative else 1.0)
	var physical: bool = ProjectSettings.get_setting("rendering/lights_and_shadows/use_physical_light_units")
	if physical:
		color *= light.get_correlated_color().srgb_to_linear() * light.light_intensity_lux
	var camera := viewport.get_camera_3d()
	var attributes := camera.attributes if camera and camera.attributes else viewport.find_world_3d().camera_attributes
	if attributes:
		color *= attributes.exposure_multiplier * (_physical_exposure(attributes) if physical else 1.0)
	return Vector3(color.r, color.g, color.b)


## The viewport whose camera a cache follows: a node's own, or else the first one with a camera in
## the same world. Null if there is none.
func main_viewport(node: Node) -> Viewport:
	if Engine.is_editor_hint():
		var editor: Viewport = Engine.get_singleton("EditorInterface").get_editor_viewport_3d(0)
		return editor if editor.get_parent().is_visible_in_tree() else null
	var own := node.get_viewport()
	if own.get_camera_3d() and not own.disable_3d:
		return own
	for viewport in _viewports:
		if viewport.get_camera_3d() and not viewport.disable_3d and viewport.find_world_3d() == own.find_world_3d():
			return viewport
	return null


func has_msaa(world: World3D) -> bool:
	for viewport in _viewports:
		if viewport.msaa_3d != Viewport.MSAA_DISABLED and viewport.find_world_3d() == world:
			return true
	return false


## The usual photographic exposure. Practical attributes stand for f/16 at 1/100 s.
func _physical_exposure(attributes: CameraAttributes) -> float:
	var lens := attributes as CameraAttributesPhysical
	var stopped := lens.exposure_aperture ** 2 * lens.exposure_shutter_speed if lens else 16.0 ** 2 * 100.0
	return attributes.exposure_sensitivity / (120.0 * stopped)


func _add(node: Node) -> void:
	if node is DirectionalLight3D and node not in _lights:
		_lights.append(node)
	elif node is Viewport and node not in _viewports:
		_viewports.append(node)


func _remove(node: Node) -> void:
	if node is DirectionalLight3D:
		_lights.erase(node)
	elif node is Viewport:
		_viewports.erase(node)
